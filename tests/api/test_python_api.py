"""The public API, used as its page describes."""

import re
from fractions import Fraction
from pathlib import Path

import pytest

import swissopt
from swissopt.director.preparation.defaults import suggested_rounds


def test_every_exported_name_exists_and_no_other():
    assert all(getattr(swissopt, name).__name__ == name for name in swissopt.__all__)
    assert not hasattr(swissopt, "pair_next_round")


def test_pair_record_and_rank(club):
    event = swissopt.open_tournament(club)
    paired = event.pair()
    assert list(paired["white_name"]) == ["Alpha", "Delta", "Epsilon"]
    assert list(paired["result"]) == ["", "", "bye"]
    event.record(1, "0-1")
    with pytest.raises(swissopt.OutOfTurnError, match="board 2, Delta - Beta"):
        event.pair()
    event.record(2, "1/2-1/2")
    assert list(event.pairings(1)["result"]) == ["0-1", "draw", "bye"]
    history = event.history().set_index("player")
    assert list(history.loc["2", ["opponent", "color", "points"]]) == ["4", "black", Fraction(1, 2)]
    scores = event.standings(["SB"])["score"]
    assert list(scores) == [1, 1, Fraction(1, 2), Fraction(1, 2), 0]
    assert {type(score) for score in scores} == {Fraction}


def test_an_event_sees_what_a_command_did_meanwhile(club, run):
    event = swissopt.open_tournament(club)
    preview = event.pair(dry_run=True)
    run("solve-round", club)
    assert event.pairings().equals(preview)


def test_assumptions_become_python_warnings(tmp_path):
    (tmp_path / "players.csv").write_text("name\nAlpha\nBeta\n")
    with pytest.warns(UserWarning) as caught:
        swissopt.open_tournament(tmp_path).pair()
    assert any("drawn by lot" in str(warning.message) for warning in caught)


def test_a_folder_without_a_tournament_is_refused_on_opening(tmp_path):
    with pytest.raises(swissopt.SwissoptError, match=r"players\.csv"):
        swissopt.open_tournament(tmp_path)


def test_the_documented_example_runs(club):
    page = (Path(__file__).parents[2] / "docs" / "python-api.md").read_text(encoding="utf-8")
    example = re.search(r"```python\n(.*?)```", page, re.DOTALL).group(1)
    exec(example, {})
    assert list(swissopt.open_tournament(club).pairings()["result"]) == ["draw", "draw", "bye"]


@pytest.mark.parametrize(("players", "rounds"), [(2, 1), (4, 2), (8, 3), (13, 5), (32, 5), (33, 7)])
def test_suggested_rounds(players, rounds):
    assert suggested_rounds(players) == rounds
