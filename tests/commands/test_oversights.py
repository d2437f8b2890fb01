"""Files that are nearly right, which must never be paired or scored wrongly in silence."""

import json
import tomllib
from pathlib import Path

import openpyxl
import pytest
from openpyxl.comments import Comment
from support.desk import Desk, rows_of

FOUR = ["Ann,1500", "Bo,1800", "Cy,1700", "Di,1600"]


def write(name, *lines):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text("\n".join(lines) + "\n", encoding="utf-8")


def scores(run):
    return {p["name"]: p["score"] for p in json.loads(run("standings", "--json").stdout)["players"]}


@pytest.mark.parametrize("heading", ["USCF", "Grade", "Ratng", "Βαθμός"])
def test_ratings_under_an_unknown_heading_are_pointed_out(run, heading):
    write("players.csv", f"name,{heading}", *FOUR)
    said = run("solve-round", "--dry-run").stderr
    assert f"If {heading!r} holds the ratings" in said
    assert "Nobody has a rating" in said


def test_ages_are_not_taken_for_ratings(run):
    write("players.csv", "name,age,year", "Ann,9,2017", "Bo,71,1955")
    assert "holds the ratings" not in run("status").stderr


@pytest.mark.parametrize(("heading", "warns"), [("Team", True), ("Club", False)])
def test_a_ban_by_a_column_that_nobody_has_is_pointed_out(run, heading, warns):
    Desk(run, 4, settings='[[keep_apart]]\ncolumn = "club"', **{heading: "ABAB"})
    assert ("name another column: 'Team'" in run("solve-round").stderr) == warns


@pytest.mark.parametrize(("result", "winner"), [("0F-1F", "2"), ("1-0", "1")])
def test_withdrawing_in_the_final_round_costs_the_prize_unless_the_game_is_played(run, result, winner):
    played = ["1,3,1-0 4,2,0-1", "2,1,0-1 3,4,1-0", "1,4, 3,2,0-1"]
    desk = Desk(run, 4, rounds=3, settings="[[prize]]\namount = 50", played=played)
    run("withdraw", "Alpha")
    run("result", 1, result)
    assert desk.standings()["1"].get("withdrawn", False) == (winner == "2")
    assert json.loads(run("prizes", "--json").stdout)["cash"] == {winner: 50}


def test_a_result_leaves_a_game_unrated(run):
    Desk(run, 2)
    write("rounds/01.csv", "white,black,result,rated", "1,2,,no")
    for result, code in (("1-0", "w W"), ("1F-0F", "w +")):
        run("result", 1, result)
        assert rows_of("rounds/01.csv")[0]["rated"] == "no"
        assert code in run("export-trf").stdout


def test_init_keeps_the_settings_that_were_announced(run):
    write("entries.csv", "name,rating", *FOUR)
    write(
        "open/tournament.toml",
        "# as announced",
        'rules = "fide-dutch"',
        "rounds = 2",
        "[[prize]]\namount = 5",
    )
    run("announce", "open")
    run("init", "open", "--players", "entries.csv", "--rounds", 3)
    text = Path("open/tournament.toml").read_text()
    saved = tomllib.loads(text)
    assert (saved["rules"], saved["rounds"], saved["prize"]) == ("fide-dutch", 3, [{"amount": 5}])
    assert "# as announced" in text
    assert json.loads(run("solve-round", "open", "--json").stdout)["rules"] == "fide-dutch"
    run("init", "open", "--players", "entries.csv", code=3)


def test_a_repair_gives_no_point_to_somebody_alone_in_a_section(run):
    desk = Desk(run, 5, section="AAAAB")
    desk.pair()
    run("repair", "--absent", "Alpha", "--yes")
    assert desk.standings()["5"]["score"] == 0
    assert "nobody to play" in desk.refused("repair", "--arrive", "Epsilon", "--yes")
    assert "nobody to play" in run("explain", "Epsilon").stdout


def test_init_replaces_no_rules_file(run):
    write("entries.csv", "name,rating", *FOUR)
    write("open/rules.toml", 'pattern = "fold"')
    write("other.toml", 'pattern = "adjacent"')
    run("init", "open", "--players", "entries.csv", "--rules", "other.toml", code=3)
    assert "fold" in Path("open/rules.toml").read_text()


def test_a_bye_for_a_round_that_was_missed_says_how_to_grant_it(run):
    desk = Desk(run, 5, played=["1,3,1-0 4,2,0-1"], byes=["", "", "", "", "1"])
    how = "5 --round 1 --kind half"
    assert how in run("status").output
    run("bye", 5, "--round", 1, "--kind", "half")
    assert how not in run("status").output
    assert desk.standings()["5"]["score"] == 0.5


def test_numbers_that_may_mean_either_of_two_numberings_are_refused(run):
    rows = ["2,Ann", "1,Bo"]
    write("players.csv", "No,name", *rows)
    write("rounds/01.csv", "white,black,result", "1,2,1-0")
    assert "under 'No'" in run("standings", code=3).stderr
    assert "not the column 'No'" in run("init", "other", "--players", "players.csv").stderr
    write("players.csv", "id,name", *rows)
    assert scores(run) == {"Ann": 0, "Bo": 1}
    write("players.csv", "No,name", "1,Ann", "2,Bo")
    assert scores(run) == {"Ann": 1, "Bo": 0}


def test_the_exported_crosstable_scores_the_round_that_it_ranks(run):
    Desk(run, 5).pair()
    run("report", "--crosstable", "table.csv")
    assert {row["score"] for row in rows_of("table.csv")} == {"0"}


def test_a_round_file_may_give_the_first_name_first(run):
    write("players.csv", "first name,last name", "Ann,Lee", "Bo,Wu")
    write("rounds/01.csv", "white,black,result", "Ann Lee,Wu Bo,1-0")
    assert scores(run) == {"Lee, Ann": 1, "Wu, Bo": 0}


@pytest.mark.parametrize("name", ["rounds/01.csv.txt", "rounds/1.ods", "Round/01.csv", "tournament.toml.txt"])
def test_a_file_under_nearly_the_right_name_is_pointed_out(run, name):
    write("players.csv", "name,rating", *FOUR)
    assert "is not read" not in run("status").stderr
    write(name, "")
    assert "is not read" in run("status").stderr


def test_tiebreaks_may_begin_with_the_score(run):
    desk = Desk(run, 4, played=["1,3,1-0 4,2,0-1"])
    assert desk.standings("--tiebreaks", "PTS,BH") == desk.standings("--tiebreaks", "BH")


@pytest.mark.parametrize("text", ["-", "none", "No", "0"])
def test_a_word_for_no_byes_books_none(run, text):
    boards, _ = Desk(run, 2, byes=[text, ""]).pair()
    assert boards == [("1", "2")]


def test_a_cells_note_moves_with_its_row(run):
    book = openpyxl.Workbook()
    for row in (["name", "fee"], ["Ann", 5], ["Bo", 5], ["Total", 10]):
        book.active.append(row)
    book.active["B2"].comment, book.active["B4"].comment = Comment("paid", ""), Comment("counted", "")
    book.save("players.xlsx")
    run("add-player", "Cy")
    rows = openpyxl.load_workbook("players.xlsx").active.iter_rows()
    notes = {row[0].value: row[1].comment.text for row in rows if row[1].comment}
    assert notes == {"Ann": "paid", "Total": "counted"}


def test_tiebreaks_may_be_given_by_their_full_names(run):
    desk = Desk(run, 4, played=["1,3,1-0 4,2,0-1"])
    named = desk.standings("--tiebreaks", "Modified Median, buchholz,cumulative-of-opposition,SB WIN")
    assert list(named["1"]["tiebreaks"]) == ["modified-median", "BH", "opposition-cumulative", "SB", "WIN"]


def test_export_takes_a_lone_file_name_inside_the_folder(run):
    Desk(run, 4)
    run("export-trf", "event.trf")
    assert "Alpha" in Path("event.trf").read_text()


def test_a_prize_that_no_section_can_win_is_pointed_out_before_and_after(run):
    Desk(run, 4, rounds=1, settings="[[prize]]\namount = 5", played=["1,2,1-0 3,4,1-0"], section="AABB")
    assert "names no section" in run("announce").stderr
    run("report")
    assert "Not every award is final" in Path("report.html").read_text(encoding="utf-8")
