"""Rounds that a director wrote or changed by hand, which must lead to the round that they expect."""

import json
from pathlib import Path

import pytest
from support.desk import SWISS_RULES, Desk, meetings, rows_of


def findings(run):
    return [finding["text"] for finding in json.loads(run("check", "--json").stdout)["findings"]]


@pytest.mark.parametrize("by_hand", [False, True])
def test_players_who_sat_the_wrong_way_round_do_not_redraw_a_round_robin(run, by_hand):
    desk = Desk(run, 6, "round-robin")
    if not by_hand:
        desk.pair()
    Path("rounds/01.csv").write_text("white,black,result\n6,1,1-0\n2,5,1-0\n3,4,1-0\n")
    assert desk.pair()[0] == [("6", "4"), ("5", "3"), ("1", "2")]


def test_check_finds_a_missing_game_and_a_free_point_in_a_round_robin(run):
    Desk(run, 5, "round-robin", played=["2,5,1-0 1,,bye", "5,3,1-0 1,2,1-0"])
    told = " ".join(findings(run))
    assert "lacks the game Gamma - Delta" in told
    assert "Alpha scores for a bye" in told


@pytest.mark.parametrize(
    ("size", "first_round"),
    [
        (8, "1,8,1-0 4,5,1-0 2,7,1-0 3,6,1-0"),
        (6, "4,5,1-0 6,3,0-1 2,,bye 1,,bye"),
        (6, "4,5,1-0 3,6,1-0"),
    ],
)
def test_a_knockouts_first_round_may_be_written_in_any_order(run, size, first_round):
    desk = Desk(run, size, "knockout", rounds=3, played=[first_round])
    boards, _ = desk.play()
    assert meetings(boards) == meetings([("1", "4"), ("2", "3")])
    entries = Path("players.csv")
    entries.write_text(entries.read_text().replace("1750", "2500"))
    assert meetings(desk.pair()[0]) == meetings([[white for white, _ in boards]])
    run("check")


@pytest.mark.parametrize(("size", "first_round"), [(3, "3,2,1-0"), (4, "1,4,1-0 3,2,1-0")])
def test_a_return_game_reverses_the_colors_that_were_played(run, size, first_round):
    desk = Desk(run, size, "double-round-robin", played=[first_round])
    later = [desk.play()[0] for _ in range(5)]
    assert ("2", "3") in later[2]
    assert later[1][-1] == ("1", "2")
    run("check")


def test_a_newcomer_does_not_inherit_a_game_written_under_a_like_name(run):
    Path("players.csv").write_text('id,name\n1,"Li, Wei"\n2,Bo\n')
    Path("rounds").mkdir()
    Path("rounds/01.csv").write_text("white,black,result\nWei Li,Bo,1-0\n")
    run("add-player", "Wei Li")
    assert json.loads(run("standings", "--json").stdout)["players"][0]["id"] == "1"


def test_advancing_from_an_edited_result_keeps_the_edit_in_the_trail(run):
    desk = Desk(run, 4, "knockout", rounds=2, played=["1,4,1-0 2,3,1-0"])
    desk.pair()
    first = Path("rounds/01.csv")
    first.write_text(first.read_text().replace("1-0", "draw", 1))
    run("advance", "Alpha", "--round", 1)
    assert [(row["was"], row["is"]) for row in rows_of("corrections.csv")] == [
        ("1-0", "draw"),
        ("draw", "draw"),
    ]


@pytest.mark.parametrize("rules", SWISS_RULES)
def test_a_round_of_nothing_but_byes_counts(run, rules):
    desk = Desk(run, 4, rules, played=["1,,full-bye 2,,half-bye 3,,full-bye 4,,half-bye"])
    assert meetings(desk.pair()[0]) == meetings([("1", "3"), ("2", "4")])
    assert not any("no games" in text for text in findings(run))


def test_a_round_that_was_only_begun_does_not(run):
    assert "no games" in Desk(run, 4, played=["1,,half-bye 2,,half-bye"]).refused("solve-round")


@pytest.mark.parametrize("rules", ["round-robin", "knockout"])
def test_a_table_or_a_bracket_ends_without_being_told_its_length(run, rules):
    Desk(run, 2, played=["1,2,1-0"])
    Path("tournament.toml").write_text(f'rules = "{rules}"\n[[prize]]\namount = 5\n')
    assert "The tournament is over" in run("standings").stdout
    assert not json.loads(run("prizes", "--json").stdout)["provisional"]
    run("report")
    assert "Final, after round 1" in Path("report.html").read_text(encoding="utf-8")
