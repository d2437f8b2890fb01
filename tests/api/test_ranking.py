"""Standings, their working and the prizes through the library, in memory and on a folder."""

import json
from fractions import Fraction
from pathlib import Path

import pytest
from support.desk import Desk, files_in, rows_of

from swissopt import InputError, OutOfTurnError, open_tournament
from swissopt.api.event.core import event_over
from swissopt.formats.folder.store import Folder
from swissopt.formats.store import MemoryStore, State

# Gamma has 2, Alpha 1, and Delta and Beta ½. Delta met players with 2½ points in all, and Beta with 1½.
ROUNDS = ["1,2,1-0 3,4,1-0", "1,3,0-1 4,2,draw"]
SETTINGS = """\
tiebreaks = ["BH", "SB"]
[[prize]]
name = "First"
amount = 90
trophy = true
[[prize]]
name = "Second"
amount = 50
[[prize]]
name = "Third"
amount = 25
"""


@pytest.fixture(params=["folder", "memory"])
def event(request, run):
    Desk(run, 4, rounds=2, settings=SETTINGS, played=ROUNDS)
    folder = Folder(Path.cwd(), print)
    return event_over(folder if request.param == "folder" else MemoryStore(State(folder.load())), print)


def test_standings_are_exact_and_best_first(event):
    table = event.standings()
    assert list(table) == ["rank", "id", "name", "score", "BH", "SB"]
    assert list(table["name"]) == ["Gamma", "Alpha", "Delta", "Beta"]
    assert list(table["BH"]) == [Fraction(3, 2), Fraction(5, 2), Fraction(5, 2), Fraction(3, 2)]
    assert {type(value) for value in table["score"]} == {Fraction}


def test_standings_can_be_narrowed_to_a_round_and_a_rating_class(event):
    table = event.standings("WIN,BH", round=1, max_rating=1950)
    assert list(table)[4:] == ["WIN", "BH"]
    assert list(zip(table["rank"], table["id"], strict=True)) == [(1, "3"), (2, "2"), (2, "4")]
    assert set(event.standings(round=0)["score"]) == {0}


def test_the_working_gives_each_term_as_the_command_does(event, run):
    working = event.tiebreak_working(4)
    assert [player["name"] for player in working["players"]] == ["Delta", "Beta"]
    assert [(line["opponent"], line["term"]) for line in working["working"]["BH"]] == [("3", 2), ("2", 0.5)]
    assert repr(working) == repr(json.loads(run("standings", "--player", "Delta", "--json").stdout))


def test_prizes_are_plain_objects_as_the_command_prints_them(event, run):
    prizes = event.prizes()
    assert prizes["cash"] == {"3": 90, "1": 50, "4": 12.5, "2": 12.5}
    assert (prizes["trophies"], prizes["provisional"]) == ({"3": "First"}, False)
    assert repr(prizes) == repr(json.loads(run("prizes", "--json").stdout))


def test_exported_standings_equal_the_commands(event, run):
    event.export_standings("mine.csv", ["SB"], round=1)
    run("standings", "--tiebreaks", "SB", "--round", 1, "--output", "its.csv")
    assert [row["name"] for row in rows_of("mine.csv")] == ["Alpha", "Gamma", "Beta", "Delta"]
    assert Path("mine.csv").read_bytes() == Path("its.csv").read_bytes()


def test_the_history_has_a_row_for_each_player_in_each_round(event):
    history = event.history()
    assert len(history) == 8
    assert list(history[history["player"] == "4"]["points"]) == [0, Fraction(1, 2)]


def test_features_are_those_from_which_a_round_is_paired(event):
    table = event.features(round=2)
    assert table[["id", "score", "colors", "opponents"]].to_numpy().tolist() == [
        ["1", 1, "W", ["2"]],
        ["3", 1, "W", ["4"]],
        ["2", 0, "B", ["1"]],
        ["4", 0, "B", ["3"]],
    ]
    assert list(event.features()["colors"]) == ["WB", "WW", "BB", "BW"]


def test_features_stay_with_the_round_in_play_and_ignore_a_later_correction(run):
    Desk(run, 4, played=ROUNDS[:1])
    event = open_tournament(warn=print)
    coming = event.features()
    event.pair()
    Path("rounds/01.csv").write_text("white,black,result\n1,2,0-1\n3,4,1-0\n")
    assert event.features().equals(coming)
    with pytest.raises(OutOfTurnError, match="round 2 has all its results"):
        event.features(round=3)


def test_each_section_has_its_own_pairing_numbers(run):
    Desk(run, 5, section=["A", "B", "A", "B", "B"])
    event = open_tournament(warn=print)
    rows = event.features()[["section", "id", "pairing_number"]].to_numpy().tolist()
    assert rows == [["A", "1", 1], ["A", "3", 2], ["B", "2", 1], ["B", "4", 2], ["B", "5", 3]]
    assert list(event.features(section="A")["id"]) == ["1", "3"]


@pytest.mark.parametrize(
    ("method", "given", "named"),
    [
        ("standings", {"tiebreaks": 5}, "tiebreaks"),
        ("standings", {"tiebreaks": ["BH", None]}, "tiebreaks"),
        ("standings", {"tiebreaks": ["Bucholz?"]}, "Bucholz"),
        ("standings", {"round": 1.5}, "round"),
        ("standings", {"round": True}, "round"),
        ("standings", {"round": 3}, "round 3"),
        ("standings", {"section": 1}, "section"),
        ("standings", {"min_rating": "high"}, "min_rating"),
        ("standings", {"min_rating": 2000, "max_rating": 1000}, "2000"),
        ("features", {"round": 0}, "round"),
        ("features", {"round": 4}, "Round 4"),
        ("features", {"section": "Masters"}, "section"),
        ("tiebreak_working", {"player": None}, "player"),
        ("tiebreak_working", {"player": "Omega"}, "Omega"),
        ("export_standings", {"path": None}, "path"),
        ("export_standings", {"path": "table.pdf"}, "table.pdf"),
        ("export_standings", {"path": "players.csv"}, "own data"),
    ],
)
def test_a_bad_argument_is_named_and_changes_nothing(event, method, given, named):
    before = files_in(Path())
    with pytest.raises(InputError, match=named) as refusal:
        getattr(event, method)(**given)
    assert "--" not in str(refusal.value)
    assert files_in(Path()) == before
