"""`report`, its refresh by other commands, and the files for spreadsheets."""

import csv
import json
import re
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import openpyxl
import pytest
from support.desk import Desk, rows_of
from support.walls import GREEK, PRIVATE, played

from swissopt.models.messages import ENGLISH
from swissopt.models.prizes import Prize
from swissopt.models.rounds import Game, Result, Round
from swissopt.reports.exports.tables import export_crosstable, export_standings
from swissopt.reports.pages.report import Report, write_report
from swissopt.reports.pages.wall import wall_of
from swissopt.systems.event.ranking import standings_of

# Alpha has 2, Gamma 1½, Epsilon 1, Beta ½ and Delta 0.
ROUNDS = ["1,4,1-0 2,3,draw 5,,bye", "5,1,0F-1F 3,4,1-0 2,,absent"]


def table_in(part, path="report.html"):
    section = re.search(f'<section id="{part}">(.*?)</section>', Path(path).read_text("utf-8"), re.S)[1]
    lines = [line.split("<td")[1:] for line in section.splitlines() if line.startswith("<tr>")]
    return [[re.sub(r"<.*?>", "", f"<{cell}").strip() for cell in line] for line in lines]


def test_the_crosstable_marks_unplayed_games_as_unrated(run):
    Desk(run, 5, played=ROUNDS)
    run("report", "--crosstable", "cross.csv")
    expected = [
        ["1", "Alpha", "5w1", "3b+ (unrated)", "2"],
        ["2", "Gamma", "4b½", "5w1", "1.5"],
        ["3", "Epsilon", "bye 1 (unrated)", "1w- (unrated)", "1"],
        ["4", "Beta", "2w½", "absent (unrated)", "0.5"],
        ["5", "Delta", "1b0", "2b0", "0"],
    ]
    columns = ("no", "name", "round 1", "round 2", "score")
    assert [[row[column] for column in columns] for row in rows_of("cross.csv")] == expected
    assert table_in("crosstable")[1] == ["2", "Gamma", "1900", "4b½", "5w1", "1½"]
    run("report", "--crosstable", "cross.XLSX")
    _, _, second, *_ = openpyxl.load_workbook("cross.XLSX").active.values
    assert second == (2, 2, "3", "Gamma", 1900, "4b½", "5w1", 1.5)


def test_a_game_that_ended_before_both_had_moved_is_unrated(tmp_path):
    game = Game(1, "1", "2", Result.WHITE_WINS, rated=False)
    tournament = replace(played(["A", "B"], 1), rounds=(Round(1, (game,)),))
    export_crosstable(wall_of(tournament), tmp_path / "c.csv", ENGLISH)
    assert [row["round 1"] for row in rows_of(tmp_path / "c.csv")] == ["2w1 (unrated)", "1b0 (unrated)"]


@pytest.mark.parametrize(
    "export",
    [
        lambda tournament, path: export_standings(tournament, standings_of(tournament), path, ENGLISH),
        lambda tournament, path: export_crosstable(wall_of(tournament), path, ENGLISH),
    ],
)
def test_no_text_becomes_a_formula(tmp_path, export):
    names = ["=1+1", "+A1", "-A1", "@SUM(A1)", "\t=A1", "x;=A1", "#N/A", "Ίκαρος\x01"]
    tournament = played(names, 2, sections=("=B1", "Open"))
    for name in ("out.csv", "out.xlsx"):
        export(tournament, tmp_path / name)
    text = (tmp_path / "out.csv").read_text("utf-8-sig")
    assert "'=1+1" in text
    for delimiter in ",;":
        cells = [cell for row in csv.reader(text.splitlines(), delimiter=delimiter) for cell in row]
        assert not [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@"))]
    cells = [cell for row in openpyxl.load_workbook(tmp_path / "out.xlsx").active for cell in row]
    assert {cell.data_type for cell in cells} == {"s", "n"}
    assert {"=1+1", "#N/A", "=B1"} <= {cell.value for cell in cells}


def test_contact_details_and_birth_dates_are_never_published(tmp_path):
    tournament = played(GREEK, 3, prizes=(Prize("First", Fraction(50)),))
    write_report(Report(wall_of(tournament)), tmp_path / "report.html", ENGLISH)
    export_standings(tournament, standings_of(tournament), tmp_path / "standings.csv", ENGLISH)
    export_crosstable(wall_of(tournament), tmp_path / "crosstable.csv", ENGLISH)
    for path in tmp_path.iterdir():
        text = path.read_text("utf-8")
        assert GREEK[0] in text
        assert not [secret for secret in PRIVATE if secret in text]


def test_the_deciding_tiebreak_is_marked(run):
    # Delta and Beta have ½ each. Delta met players with 2½ points in all, and Beta with 1½.
    Desk(run, 4, settings='tiebreaks = ["BH", "SB"]', played=["1,2,1-0 3,4,1-0", "1,3,0-1 4,2,draw"])
    run("report")
    page = Path("report.html").read_text("utf-8")
    assert [(row[1], row[3]) for row in table_in("standings")] == [
        ("Gamma", "2"),
        ("Alpha", "1"),
        ("Delta", "½"),
        ("Beta", "½"),
    ]
    assert re.findall("<mark>(.*?)</mark>", page) == ["2.5", "1.5"]
    assert "Buchholz (BH), Sonneborn-Berger (SB)." in page


def test_tied_winners_share_the_prizes(tmp_path):
    prizes = (Prize("First", Fraction(200)), Prize("Second", Fraction(100)))
    draw = Round(1, (Game(1, "1", "2", Result.DRAW),))
    tournament = replace(played(["A", "B"], 1, prizes=prizes, currency="€"), rounds=(draw,))
    write_report(Report(wall_of(tournament)), tmp_path / "r.html", ENGLISH)
    assert [row[:3] for row in table_in("prizes", tmp_path / "r.html")] == [[n, "½", "€150"] for n in "AB"]


def test_an_earlier_round_is_shown_as_it_ended(run):
    desk = Desk(run, 5, played=ROUNDS)
    run("report", "--round", 1, "--output", "first.html")
    assert table_in("boards", "first.html")[1] == ["2", "Beta 1950", "0", "½–½", "Gamma 1900", "0"]
    assert sorted(row[3] for row in table_in("standings", "first.html")) == ["0", "1", "1", "½", "½"]
    assert not Path("report.html").exists()
    assert "The latest is round 2" in desk.refused("report", "--round", 3)


def test_before_round_one_the_report_lists_the_players(run):
    Desk(run, 2)
    run("report")
    assert table_in("standings") == [["–", "Alpha", "2000", "0"], ["–", "Beta", "1950", "0"]]


@pytest.mark.parametrize(
    "words",
    [
        ("--output", "players.csv"),
        ("--crosstable", "cross.txt"),
        ("--crosstable", "players.csv"),
        ("--crosstable", "Players.xlsx"),
        ("--crosstable", "corrections.csv"),
        ("--crosstable", "rounds/03.csv"),
    ],
)
def test_no_file_of_the_tournament_is_replaced(run, words):
    assert Path(words[1]).name in Desk(run, 5, played=ROUNDS).refused("report", *words)


def test_pairing_refreshes_the_report_and_a_dry_run_does_not(run):
    Desk(run, 5, played=ROUNDS)
    run("solve-round", "--dry-run")
    assert not Path("report.html").exists()
    outcome = run("solve-round", "--json")
    assert str(Path("report.html").resolve()) in outcome.stderr
    assert len(table_in("boards")) == len(json.loads(outcome.stdout)["boards"]) == 2
    # The new round's bye does not count until a game of that round has ended.
    assert [row[3] for row in table_in("standings")] == ["2", "1½", "1", "½", "0"]


@pytest.mark.parametrize("obstacle", [Path.mkdir, lambda path: path.write_text("<p>The club's own page")])
def test_a_report_that_cannot_be_written_does_not_fail_the_pairing(run, obstacle):
    desk = Desk(run, 4)
    obstacle(Path("report.html"))
    assert "Warning: The change is saved, but the report" in run("solve-round").stderr
    assert Path("rounds/01.csv").exists()
    assert "report.html" in desk.refused("report", code=5)


def test_refreshing_the_report_repeats_no_warning_about_the_files(run):
    Desk(run, 4)
    Path("players.csv").write_text("id,name\n1,Ann\n2,Ann\n3,Bo\n4,Cy\n")
    assert run("solve-round").stderr.count("two players are named Ann") == 1
    assert Path("report.html").exists()


def test_a_fault_midway_keeps_the_earlier_report(run, monkeypatch):
    Desk(run, 5, played=ROUNDS)
    run("report")
    before = Path("report.html").read_bytes()
    monkeypatch.setattr("swissopt.reports.pages.card_views.cards", lambda *_: 1 / 0)
    assert "ZeroDivisionError" in run("solve-round").stderr
    assert Path("report.html").read_bytes() == before
    assert not list(Path().glob("*.tmp"))


def test_the_demo_ends_with_its_report(run):
    assert run("demo", "d").stdout.rstrip().endswith(str(Path("d/report.html").resolve()))
    assert len(table_in("standings", "d/report.html")) == 13
