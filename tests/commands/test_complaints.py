"""The complaints that a director hears most, in positions small enough to work out on paper."""

import json

import pytest
from support.desk import RULES, Desk

pytestmark = pytest.mark.parametrize("rules", RULES)


def ask(run, *words):
    """Return the JSON answer, with its sentences joined under `text`."""
    answer = json.loads(run("explain", ".", *words, "--json").stdout)
    return {**answer, "text": " ".join(reason["text"] for reason in answer["reasons"])}


def test_the_top_seed_meets_the_middle_seed(run, rules):
    Desk(run, 8, rules).pair()
    answer = ask(run, "Alpha", "--why-not", "Theta")
    assert answer["opponent"] == "5"
    assert (
        "top half meets the bottom half in order, which gives Epsilon (5th). So Alpha meets" in answer["text"]
    )
    assert answer["why_not"]["verdict"] == "later"
    assert "Epsilon is seeded higher than Theta, and so goes to Alpha first." in answer["why_not"]["text"]


def test_a_repeated_color_names_the_rule_that_decided(run, rules):
    Desk(run, 4, rules, played=["1,3,1-0 2,4,1-0"]).pair()
    answer = ask(run, "Beta")
    assert (answer["opponent"], answer["color"]) == ("1", "white")
    assert "But Alpha is due Black too." in answer["text"]
    assert "Alpha is seeded higher. So Beta has White again." in answer["text"]


def test_a_bye_gave_no_color(run, rules):
    Desk(run, 5, rules, played=["1,3,1-0 4,2,0-1 5,,bye"]).pair()
    assert (
        "Epsilon has not played a game yet. The bye in round 1 gave no color." in ask(run, "Epsilon")["text"]
    )


def test_a_forfeit_does_not_break_a_run_of_whites(run, rules):
    played = [
        "1,5,1-0 6,2,0-1 3,7,1-0 8,4,0-1",
        "3,1,0F-1F 2,4,1-0 5,8,1-0 7,6,1-0",
        "1,2,1-0 4,3,1-0 7,5,1-0 6,8,1-0",
    ]
    Desk(run, 8, rules, played=played).pair()
    answer = ask(run, "Alpha")
    assert answer["color"] == "black"
    assert "and so must have Black. The forfeit in round 2 gave no color." in answer["text"]


TWO_WHITES_EACH = ["1,3,1-0 2,4,1-0 5,6,draw", "1,5,1-0 2,6,1-0 4,3,draw"]


def test_a_leader_may_reach_three_in_the_final_round(run, rules):
    Desk(run, 6, rules, rounds=3, played=TWO_WHITES_EACH).pair()
    answer = ask(run, "Beta")
    assert (answer["opponent"], answer["color"]) == ("1", "white")
    assert "only in the final round, when one has over half of the possible points" in answer["text"]


def test_the_same_leaders_may_not_meet_before_the_final_round(run, rules):
    Desk(run, 6, rules, rounds=4, played=TWO_WHITES_EACH).pair()
    answer = ask(run, "Beta", "--why-not", "Alpha")
    assert (answer["why_not"]["verdict"], answer["why_not"]["rule"]) == ("illegal", "absolute-color")
    assert "Alpha and Beta must both have Black" in answer["text"]
    assert "final round" not in answer["text"]


def test_a_withdrawal_that_was_never_recorded(run, rules):
    Desk(run, 4, rules, played=["1,3,1-0 4,2,0F-1F"]).pair()
    answer = ask(run, "Gamma")
    assert answer["opponent"] == "4"
    assert "Delta forfeited round 1, but no withdrawal had been recorded" in answer["text"]
    assert "Delta forfeited this game, but no withdrawal" in ask(run, "Beta", "--round", 1)["text"]
    assert "withdrawal" not in ask(run, "Alpha")["text"]


def test_the_only_one_left_in_the_score_group(run, rules):
    played = ["1,2,draw 3,4,draw 5,6,1-0 7,8,1-0", "2,4,draw 6,7,0-1 8,5,0-1 1,,half-bye 3,,half-bye"]
    # Alpha to Delta have 1 point, and Beta has met Alpha and Delta.
    Desk(run, 8, rules, played=played).pair()
    answer = ask(run, "Alpha", "--why-not", "Gamma")
    assert answer["opponent"] == "4"
    assert "which gives Gamma" in answer["text"]
    assert "Gamma is the only one left in the group whom Beta has not played" in answer["why_not"]["text"]
    assert answer["why_not"]["verdict"] == "worse"


def test_the_only_one_left_in_the_field(run, rules):
    Desk(run, 4, rules, played=["1,2,draw 3,4,draw", "4,2,draw 1,,half-bye 3,,half-bye"]).pair()
    answer = ask(run, "Alpha", "--why-not", "Gamma")["why_not"]
    assert answer["verdict"] == "illegal"
    assert "Beta and Delta already played in round 2." in answer["facts"]
    assert "is the only one left whom" in answer["text"]


def test_different_scores_are_said_to_be_the_fault(run, rules):
    Desk(run, 4, rules, played=["1,3,1-0 4,2,0-1"]).pair()
    answer = ask(run, "Alpha", "--why-not", "Delta")["why_not"]
    assert answer["verdict"] == "worse"
    assert "Alpha has 1 point and Delta has 0 points" in answer["text"]


def test_a_round_that_the_rules_would_not_give(run, rules):
    Desk(run, 4, rules, played=["1,2,1-0 3,4,1-0"])
    text = ask(run, "Alpha")["text"]
    assert f"Round 1 is not the round that the {rules} rules give" in text
    assert "By the rules, Alpha would meet Gamma. Meeting Beta is allowed, but" in text


def test_a_cause_on_another_board_is_followed(run, rules):
    Desk(run, 6, rules, played=["1,4,draw 2,,half-bye 3,,half-bye 5,,half-bye 6,,half-bye"]).pair()
    answer = ask(run, "Beta")
    assert answer["opponent"] == "4"
    assert "Delta would normally meet Alpha" in answer["text"]
    assert "Alpha and Delta already played in round 1" in answer["text"]
