"""The round file of a team event: its columns, spreadsheets and faulty hand edits."""

import csv
from dataclasses import replace

import pytest
from openpyxl import Workbook
from support.desk import rows_of
from support.spreadsheets import as_csv, loaded, save_in_excel
from support.team_events import team_state

from swissopt import InputError, open_tournament
from swissopt.director.audit.check import check_state
from swissopt.director.audit.corrections import Ledger
from swissopt.formats.folder.store import Folder

THIRD = "3,1,3,Aspen,A3,Aspen 3,,D3,Dogwood 3,Dogwood"  # on line 4


@pytest.fixture
def paired(tmp_path):
    state = team_state(paired=True)
    Folder.create(tmp_path / "e", state.tournament, print, extra=state.archive)
    return tmp_path / "e"


@pytest.mark.parametrize(
    ("row", "text"),
    [
        ("3,1,3,,B5,,,D3,,", "Birch 5 (id B5) is in neither team of match 1. Put in the right player"),
        ("3,1,3,,D5,,,D3,,", "both play for Dogwood"),
        ("3,,,,A3,,,D3,,", "Aspen 3 against Dogwood 3 is in no match. Fill in"),
        ("3,,3,,A3,,,D3,,", "is in no match"),
        ("3,1,2,,A3,,,D3,,", "Match 1 has board 2 twice"),
        ("3,1,5,,A3,,,D3,,", "a match ends with board 4. Correct the number"),
        ("3,3,3,,A3,,,D3,,", "Aspen is in match 1 and in match 3"),
        ("3,1,3,,D3,,,A3,,", "Aspen has White on this board. Swap"),
        ("3,1,3,,A3,,1-0,,,", "write forfeit-win"),
        ("3,1,3,,A3,,0F-1F,,,", "Aspen 3 has no opponent. Fill in black or"),
        ("3,1,3,,,,1F-0F,D3,,", "Dogwood 3 has no opponent. Fill in white or"),
        (",,,,A3,,forfeit-win,,,", "for an empty board of a team match, match and match_board"),
        ("3,1,3,,A3,,full-bye,,,", "cannot have a bye on a board"),
        (",,,,A3,,bye,,,", "Aspen 3 has the bye, but Aspen plays in match 1"),
        (",1,3,,B5,,forfeit-win,,,", "is in neither team of match 1"),
    ],
)
def test_a_faulty_row_is_refused_with_its_line(paired, row, text):
    file = paired / "rounds" / "01.csv"
    file.write_text(file.read_text("utf-8-sig").replace(THIRD, row), "utf-8")
    with pytest.raises(InputError) as raised:
        loaded(paired)
    (fault,) = str(raised.value).splitlines()
    assert fault.startswith(f"{file}, line 4: ")
    assert text in fault


@pytest.mark.parametrize(
    ("row", "points"),
    [("3,1,3,,A3,,1F-0F,,,", (1, 0)), ("3,1,3,,,,-/+,D3,,", (0, 1)), ("3,1,3,,,,forfeit-win,D3,,", (0, 1))],
)
def test_a_player_whose_cells_are_cleared_leaves_an_empty_board(paired, row, points):
    file = paired / "rounds" / "01.csv"
    file.write_text(file.read_text("utf-8-sig").replace(THIRD, row), "utf-8")
    event = open_tournament(paired, warn=print)
    event.record(5, "draw")  # which writes the file again
    assert tuple(event.matches().loc[0, ["white_points", "black_points"]]) == points


def test_a_deleted_win_on_an_empty_board_is_noticed(paired):
    event, file = open_tournament(paired, warn=print), paired / "rounds" / "01.csv"
    event.lineup("Dogwood", ["D1", "D2", "D3", None])
    rows = file.read_text("utf-8-sig").splitlines(keepends=True)
    file.write_text("".join(row for row in rows if "forfeit-win" not in row), "utf-8")
    (edit,) = Ledger(Folder(paired, print).read()).hand_edits
    assert (edit.white, edit.was, edit.now) == ("A4", "forfeit-win", "not paired")


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_sorted_rounds_are_the_same_rounds(tmp_path, suffix):
    state = team_state(5, played=2, paired=True, forfeits=0.2, rules="fide-team", rounds=4)
    Folder.create(tmp_path / "e", state.tournament, print, extra=state.archive)
    event = open_tournament(tmp_path / "e", warn=print)
    before = event.standings()
    for file in list(tmp_path.glob("e/rounds/*.csv")):
        header, *rows = csv.reader(file.read_text("utf-8-sig").splitlines())
        file.unlink()
        _save(file.with_suffix(suffix), [header, *sorted(rows, key=lambda row: row[5], reverse=True)])
    assert event.standings().equals(before)
    team = event.matches()["white_name"][0]
    line_up = [f"{team[0]}{number}" for number in (2, 3, 5)]
    event.lineup(team, line_up)
    assert list(event.lineup(team)["player"].dropna()) == line_up
    audit = check_state(Folder(tmp_path / "e", print).read())
    assert (audit.errors, audit.reproduced) == (0, [1, 2, 3])
    assert (tmp_path / "e" / "rounds" / f"03{suffix}").exists()


def _save(file, rows):
    if file.suffix == ".csv":
        file.write_text(as_csv(rows, ";"), "utf-8-sig", newline="")
        return
    book = Workbook()
    for row in rows:
        book.active.append([int(cell) if cell.isdecimal() else cell or None for cell in row])
    book.save(file)


def test_a_match_needs_a_game(paired):
    (paired / "rounds" / "01.csv").write_text(
        "white,black,result,match,match_board\nA1,,forfeit-win,1,1\n", "utf-8"
    )
    with pytest.raises(InputError, match="line 2: Match 1 has no game"):
        loaded(paired)


def test_a_change_that_the_rounds_would_not_fit_is_not_saved(paired, contents):
    store, before = Folder(paired, print), contents(paired)
    event = store.load()
    fewer = replace(event.settings, teams=replace(event.settings.teams, boards=3))
    with pytest.raises(InputError, match="round 1 would not fit"):
        store.save(replace(event, settings=fewer))
    assert contents(paired) == before


def test_the_file_shows_the_teams_and_survives_a_spreadsheet(paired):
    event, file = open_tournament(paired, warn=print), paired / "rounds" / "01.csv"
    event.lineup("Dogwood", ["D1", "-", "D3", "D5"])
    event.record(1, "1-0")
    before = loaded(paired)[0]
    save_in_excel(file, ",", "Jan-00")
    assert loaded(paired)[0] == before
    event.lineup("Dogwood", ["D1", "D2", "D3", "D5"])
    rows = rows_of(file)
    assert file.read_text("utf-8-sig").count("white_team") == 1
    assert [(row["board"], row["white_team"], row["result"], row["black_team"]) for row in rows[:2]] == [
        ("1", "Aspen", "1-0", "Dogwood"),
        ("2", "Dogwood", "", "Aspen"),
    ]
