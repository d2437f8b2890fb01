from pathlib import Path

import pytest
from support.desk import Desk, meetings, rows_of


@pytest.fixture
def desk(run):
    """Four players after round 1: Alpha drew with Delta, and Gamma beat Beta."""
    desk = Desk(run, 4, "knockout", rounds=2)
    desk.pair()
    run("result", typed="draw\n1-0\n")
    return desk


def write_first_round(result, advances):
    Path("rounds/01.csv").write_text(f"white,black,result,advances\n1,4,{result},{advances}\n3,2,1-0,\n")


def test_advance_sends_a_player_on_and_keeps_the_draw(desk):
    assert "advance" in desk.refused("solve-round")
    assert "Delta advances" in desk.run("advance", "delta").stdout
    row = rows_of("rounds/01.csv")[0]
    assert (row["result"], row["advances"], row["white_seed"]) == ("draw", "4", "1")
    assert meetings(desk.play("draw")[0]) == meetings([("3", "4")])
    desk.run("advance", "4")
    assert {i: p["rank"] for i, p in desk.standings().items()} == {"4": 1, "3": 2, "1": 3, "2": 3}
    desk.run("check")


def test_a_changed_result_clears_it(desk):
    desk.run("advance", "4")
    desk.run("result", "1", "1-0")
    desk.run("result", "1", "draw")
    assert [(row["advances"], row["white_seed"]) for row in rows_of("rounds/01.csv")] == [
        ("", "1"),
        ("", "3"),
    ]


@pytest.mark.parametrize("text", ["4", "delta", "Black"])
def test_the_column_can_be_filled_in_by_hand(desk, text):
    write_first_round("draw", text)
    assert meetings(desk.pair()[0]) == meetings([("3", "4")])


def test_a_wrong_cell_is_named(desk):
    write_first_round("draw", "Beta")
    assert "line 2" in desk.refused("solve-round")
    write_first_round("1-0", "Delta")
    assert "advances does not count" in desk.run("solve-round").stderr


def test_only_a_draw_takes_it(desk):
    assert "ended 1-0" in desk.refused("advance", "Beta")
    desk.run("advance", "4")
    desk.pair()
    assert "no result" in desk.refused("advance", "4")
    assert "no game in round 2" in desk.refused("advance", "1")


def test_a_late_change_is_reported(desk):
    desk.run("advance", "4")
    desk.pair()
    assert "Delta is paired but did not advance; Alpha did" in desk.run("advance", "1", "--round", "1").stderr


def test_a_swiss_refuses_it(run):
    assert "only in a knockout" in Desk(run, 4, played=["1,4,draw 3,2,1-0"]).refused("advance", "1")


def test_the_report_has_a_bracket_and_no_scores(desk):
    desk.run("advance", "4")
    desk.run("report")
    page = Path("report.html").read_text(encoding="utf-8")
    assert 'id="bracket"' in page
    assert "On tiebreak" in page
    assert "Out in the semifinals" in page
    assert ">Score" not in page
    assert 'id="crosstable"' not in page
