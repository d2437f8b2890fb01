"""Answers stay true where something besides the plain rules shaped the round."""

import json
import sys
from pathlib import Path

import pytest
from support.desk import RULES, Desk


def ask(run, *words):
    """Return the rules that an answer cites, and its sentences joined."""
    answer = json.loads(run("explain", ".", *words, "--json").stdout)
    reasons = [*answer["reasons"], *([answer["why_not"]] if "why_not" in answer else [])]
    return [reason["rule"] for reason in reasons], " ".join(reason["text"] for reason in reasons)


def under_rules_file(run, size, text):
    desk = Desk(run, size, "rules.toml")
    Path("rules.toml").write_text(text)
    return desk


@pytest.mark.parametrize("rules", [*RULES, "us-chess"])
def test_virtual_points_are_not_passed_off_as_real(run, rules):
    Desk(run, 8, rules, settings='acceleration = "baku"').pair()
    _, text = ask(run, "Alpha")
    assert "For 4 players, the scores given here include virtual points" in text
    assert "Alpha really has 0 points" in text
    assert "really" not in ask(run, "Theta")[1]


def test_a_group_says_whom_a_fixed_board_took_out_of_it(run):
    desk = Desk(run, 6, played=["1,4,1-0 5,2,0-1 3,6,1-0"])
    run("fix", "Beta", "Alpha")
    desk.pair()
    assert "leave out Beta and Alpha" in ask(run, "Gamma")[1]


def test_a_waived_rule_is_named(run):
    Desk(run, 2, played=["1,2,1-0"]).pair("--allow", "no-rematch")
    _, text = ask(run, "Alpha")
    assert "No legal round existed" in text
    assert "already played, in round 1" in text
    assert "natural one" not in run("explain").stdout


def test_a_bye_given_by_hand_is_not_mistaken_for_an_even_field(run):
    desk = Desk(run, 5)
    run("bye", "Beta", "--kind", "allocated")
    desk.pair()
    assert "The bye for Beta was given by hand" in ask(run, "Alpha", "--why-not", "bye")[1]


def test_a_rematch_is_named_even_where_no_round_was_legal(run):
    Desk(run, 2, played=["1,2,1-0", "2,1,"])
    assert "no-rematch" in ask(run, "Alpha")[0]


def test_a_proposal_cites_the_rule_that_it_breaks(run):
    Desk(run, 4, played=["1,3,1-0 4,2,0-1"]).pair()
    Path("mine.csv").write_text("white,black,result\n3,1,\n2,4,\n")
    (section,) = json.loads(run("explain", "--proposal", "mine.csv", "--json").stdout)["sections"]
    assert (section["verdict"], section["rule"]) == ("illegal", "no-rematch")


def test_the_bye_is_not_spoken_of_as_a_player(run):
    Desk(run, 3, settings='[[keep_apart]]\nplayers = ["1", "2", "3"]')
    assert "can play nobody. Even with the bye, one is left over." in run("solve-round", code=1).stderr


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('base = "matching-monrad"', "neighbors in rank"),
        ('base = "matching-dutch"\npattern = "fold"', "in reverse order"),
        ('base = "matching-random"', "by lot"),
        ('base = "matching-random"\nlevels = ["score-difference", "burstein-pattern"]', "in reverse order"),
    ],
)
def test_the_overview_names_the_pattern_in_force(run, text, words):
    under_rules_file(run, 8, text).pair()
    assert words in " ".join(run("explain").stdout.split())


def test_rules_without_a_level_can_be_explained(run):
    _, (bye,) = under_rules_file(run, 3, "levels = []").pair()
    assert "odd number" in ask(run, bye)[1]


def test_the_order_may_be_listed_as_the_last_level(run):
    boards, _ = under_rules_file(run, 4, 'levels = ["score-groups", "half-split", "natural-order"]').pair()
    assert boards == [("1", "3"), ("4", "2")]


@pytest.mark.parametrize(
    ("arguments", "refusal"),
    [
        ("pair_cost=lambda a, b: a.rating", "Add 'rating' to its `reads`"),
        ("pair_cost=lambda a, b: 1 // 0", "ZeroDivisionError"),
        ("pair_cost=lambda a, b: 2**70", "whole number from 0 to"),
        ("pair_cost=lambda a, b: 0.5", "whole number from 0 to"),
        ("pair_cost=lambda a, b: 0, pair_fault='{x}'", "cannot fill in"),
        ("reads=('score',), pair_cost=lambda a, b: 2 * abs(a.score - b.score)", None),
    ],
)
def test_a_slip_in_a_users_criterion_is_a_message(run, monkeypatch, tmp_path, arguments, refusal):
    Path("slips.py").write_text(f"import swissopt\nMINE = swissopt.Criterion('mine', '', '', {arguments})\n")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "slips", raising=False)
    # The name keeps one case's rule set from being remembered for the next.
    desk = under_rules_file(run, 4, f'name = "{tmp_path.name}"\nlevels = ["slips:MINE"]')
    if refusal:
        assert refusal in desk.refused("solve-round")
    else:
        assert len(desk.pair()[0]) == 2
