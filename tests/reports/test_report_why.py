"""The report's reasons and its diagram of score groups, and the same reasons through the Python API."""

import html
import json
import re
from pathlib import Path

import pytest
from support.desk import RULES, Desk

import swissopt
from swissopt.models.errors import InputError, UnprovenError
from swissopt.reports.pages import report
from swissopt.systems.swiss.explainer import SwissExplainer

# Alpha has 2, Gamma 1½, Epsilon 1, Beta ½ and Delta 0.
ROUNDS = ["1,4,1-0 2,3,draw 5,,bye", "5,1,0F-1F 3,4,1-0 2,,absent"]


def page():
    return Path("report.html").read_text("utf-8")


def found(pattern):
    return [html.unescape(re.sub("<.*?>", "", text)) for text in re.findall(pattern, page(), re.S)]


def whys():
    return found('<div class="why alone">.*?</div>')


def during_why(monkeypatch, action):
    why = SwissExplainer.why
    monkeypatch.setattr(SwissExplainer, "why", lambda *given: (action(), why(*given))[1])


@pytest.mark.parametrize("rules", RULES)
def test_each_card_has_its_players_reasons(run, rules):
    Desk(run, 5, rules, played=ROUNDS).pair()
    run("report")
    for player in "12345":
        (card,) = found(f'id="player-{player}">(.*?)</article>')
        steps = [reason["text"] for reason in json.loads(run("explain", player, "--json").stdout)["reasons"]]
        assert steps
        assert [step for step in steps if step not in card] == []


def test_the_page_written_again_with_its_reasons_is_the_page_rendered_afresh(run, monkeypatch):
    Desk(run, 5, played=ROUNDS).pair()
    run("report")
    from_kept_pieces = page()
    monkeypatch.setattr(report, "_once", lambda *_: lambda *key, caller: caller())
    run("report")
    assert whys()
    assert page() == from_kept_pieces


def test_pairing_draws_the_groups_and_asks_for_no_reason(run, monkeypatch):
    monkeypatch.setattr(SwissExplainer, "why", lambda *_: 1 / 0)
    Desk(run, 5, played=ROUNDS).pair()
    assert ("<code>" in page(), whys()) == (False, [])
    assert found('class="score".*?>(.*?)</text>') == ["2", "1½", "1", "½", "0"]


def test_the_diagram_shows_the_floats_that_were_published(run):
    Desk(run, 7, played=["1,4,1-0 2,5,1-0 3,6,draw 7,,bye", "1,5, 7,2, 3,4, 6,,bye"])
    run("report", "--no-why")
    groups = re.findall('<g class="group">.*?</g>', page(), re.S)
    marks = [re.findall('<(circle)|<path class="(.*?)"', group) for group in groups]
    assert [["".join(mark) for mark in row] for row in marks] == [
        ["down", "circle", "circle"],
        ["down", "out"],
        ["up", "up"],
    ]
    assert sorted(found('<g class="tag">.*?</g>')) == ["1", "3"]
    assert found("<li>(<b>B.*?)\n") == [
        "Board 1: Alpha (1) moves down to meet Epsilon (0).",
        "Board 3: Gamma (½) moves down to meet Delta (0).",
        "Bye: Zeta",
    ]


def test_each_section_has_its_diagram_and_reasons(run):
    Desk(run, 7, section=["Open"] * 4 + ["<U12>"] * 3).pair()
    run("report")
    assert sorted(found("<h2>Score groups · (.*?)</h2>")) == ["<U12>", "Open"]
    assert len(whys()) == 7


def test_a_large_round_is_explained_only_if_asked(run, monkeypatch):
    Desk(run, 5, played=ROUNDS).pair()
    for most, options, count in [(5, (), 5), (5, ("--no-why",), 0), (4, ("--why",), 5), (4, (), 0)]:
        monkeypatch.setattr("swissopt.reports.pages.report._MOST_EXPLAINED", most)
        run("report", *options)
        assert len(whys()) == count
    assert "swissopt report" not in page()


def test_the_page_is_there_before_the_first_reason(run, monkeypatch):
    Desk(run, 5, played=ROUNDS)
    seen = []
    during_why(monkeypatch, lambda: seen.append("Result slips" in page() and not whys()))
    run("report")
    assert set(seen) == {True}


def test_slow_reasons_do_not_replace_a_newer_page(run, monkeypatch):
    Desk(run, 5, played=ROUNDS)
    during_why(monkeypatch, lambda: (Path("new").write_text("newer"), Path("new").replace("report.html")))
    assert "changed meanwhile" in run("report").stderr
    assert page() == "newer"


@pytest.mark.parametrize("error", [InputError, UnprovenError])
def test_reasons_that_cannot_be_had_are_left_out(run, monkeypatch, error):
    def refuse():
        raise error("No.")

    Desk(run, 5, played=ROUNDS)
    during_why(monkeypatch, refuse)
    assert "without the reasons" in run("report").stderr
    assert ("Result slips" in page(), whys()) == (True, [])


def test_rules_that_cannot_be_loaded_are_named_as_the_cause(run):
    Desk(run, 5, "no-such-rules", played=ROUNDS)
    heard = []
    swissopt.open_tournament(".", warn=heard.append).report()
    for said in (run("report").stderr, " ".join(heard)):
        assert "without the reasons" in said and "no-such-rules" in said.partition("without the reasons")[2]
    assert "without the reasons" not in run("report", "--no-why").stderr


def test_the_demo_has_its_reasons(run):
    run("demo", "d")
    assert Path("d/report.html").read_text("utf-8").count('class="why ') == 13


def test_the_api_returns_what_the_command_prints(run):
    Desk(run, 5, played=ROUNDS).pair()
    event = swissopt.open_tournament(warn=print)
    for keywords, options in [
        ({}, ()),
        ({"round": 1}, ("--round", 1)),
        ({"why_not": "Delta"}, ("--why-not", "Delta")),
        ({"why_not": "bye"}, ("--why-not", "bye")),
    ]:
        printed = json.loads(run("explain", "alpha", "--json", *options).stdout)
        assert repr(event.explain("alpha", **keywords)) == repr(printed)
    assert event.explain("1", why_not="4")["why_not"]["verdict"] == "illegal"
    with pytest.raises(InputError, match="No player"):
        event.explain("Nobody")
