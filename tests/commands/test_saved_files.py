"""Files as people type and save them read like clean ones, or are refused with the cause."""

import datetime
import unicodedata

import openpyxl
import pytest

from swissopt.formats.folder.store import Folder
from swissopt.models.rounds import Result


def load(path):
    return Folder(path, print).load()


def book(path, *sheets):
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for rows in sheets:
        sheet = workbook.create_sheet()
        for row in rows:
            sheet.append(row)
    workbook.save(path)
    return path


@pytest.fixture
def start(run, tmp_path):
    def from_text(text, code=0):
        (tmp_path / "list.csv").write_bytes(text.encode())
        return run("init", "new", "--players", "list.csv", code=code).stderr

    return from_text


@pytest.mark.parametrize(
    "text",
    [
        "Name (Last, First);Rating (FIDE)\nLee, Ann;1500\n",
        "Timestamp;Your name;Your FIDE rating\n9:00;Lee, Ann;1500\n",
        "Last name(s),First name(s),Elo\nLee,Ann,1500\n",
        "Επώνυμο παίκτη,Όνομα παίκτη,Βαθμοί ΕΛΟ\nLee,Ann,1500\n",
        "\ufeffONOMATEΠΩNYMO;EΛO\nLee, Ann;1500\n",  # Latin capitals where Greek ones look the same
        "# ;Name;Rating\n1;Lee, Ann;1500\n",
        "sep=;\nname;rating\n\x1b[32mLee, Ann\x1b[0m;\u200e1500\n",
        "```\nname;rating\n-----;-----\nLee, Ann;1500\n```\n",
    ],
)
def test_usual_lists(start, tmp_path, text):
    start(text)
    assert [(player.name, player.rating) for player in load(tmp_path / "new").players] == [("Lee, Ann", 1500)]


@pytest.mark.parametrize("footer", ["Total;2900", "TOTAL: 2 players", "Σύνολο;2", "Μέσος όρος;1450,5"])
def test_a_total_is_no_player(start, tmp_path, footer):
    assert "line 4" in start(f"name;rating\nSum Li;1500\nTotal, Bo;1400\n{footer}\n")
    assert [player.name for player in load(tmp_path / "new").players] == ["Sum Li", "Total, Bo"]


def test_a_total_stays_in_the_folders_own_list(run, club):
    (club / "players.csv").write_text("name,rating\nAnn,1500\nTotal,1500\n")
    run("add-player", club, "Bo")
    assert (club / "players.csv").read_text() == "name,rating,id\nAnn,1500,1\nBo,,2\nTotal,1500,\n"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name,club\nAnn,X\n\nGroup B\nName,Club\nBo,Y\n", "line 5: the header is repeated"),
        ("name\nAnn\n#NAME?\n", "line 3: '#NAME?' is a spreadsheet's error"),
        ("name,rating\n#REF!,1500\n", "line 2: '#REF!' is a spreadsheet's error"),
        ("name,fide_id\nAnn,4.21E+07\n", "has rounded it"),
    ],
)
def test_damaged_lists(start, text, cause):
    assert cause in start(text, code=3)


def test_letters_lost_in_saving_are_pointed_out(start):
    assert "line 2: '????? ????' has lost letters" in start("name\n????? ????\n")


def test_a_new_id_differs_from_ids_with_empty_decimals(start, tmp_path):
    start("id,name\n1.0,Ann\n2.0,Bo\n,Cy\n")
    assert load(tmp_path / "new").players[2].id == "3"


def test_a_workbook_with_a_cover_sheet_titles_numbers_and_dates(run, tmp_path):
    table = [["Open"], [], [None, "Name", "Elo", "Born"], [None, "Ann", 1500.0, datetime.date(2001, 2, 3)]]
    run("init", "new", "--players", book(tmp_path / "list.xlsx", [["Players"], ["40 so far"]], table))
    (player,) = load(tmp_path / "new").players
    assert (player.name, player.rating, player.birth_date) == ("Ann", 1500, "2001-02-03")


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("1.0-0.0", Result.WHITE_WINS),
        ("0,0 - 1,0", Result.BLACK_WINS),
        ('="1-0"', Result.WHITE_WINS),
        ("1-0\u200e", Result.WHITE_WINS),
        ("1-0 ff", Result.WHITE_WINS_BY_FORFEIT),
        ("0-1 (F)", Result.BLACK_WINS_BY_FORFEIT),
    ],
)
def test_results_from_other_programs(club, text, result):
    (club / "rounds").mkdir()
    (club / "rounds/01.csv").write_text(f"white;black;result\n1;2;{text}\n", "utf-8")
    assert load(club).rounds[0].games[0].result is result


def test_a_result_in_a_date_cell_is_named_as_such(run, club):
    (club / "rounds").mkdir()
    book(club / "rounds/01.xlsx", [["white", "black", "result"], [1, 2, datetime.date(2026, 1, 1)]])
    assert "line 2: Alpha against Beta: '2026-01-01' is a date" in run("standings", club, code=3).stderr


def test_a_round_without_boards_is_pointed_out(run, club):
    (club / "rounds").mkdir()
    (club / "rounds/01.csv").write_text("white,black,result\n")
    assert "01.csv has no boards" in run("standings", club).stderr


def test_a_trf_with_accents_saved_apart(run, start, tmp_path):
    start('name,rating\n"Müller, Jörg",2310\nZoë,\n')
    report = run("export-trf", "new", "--keep-unicode").stdout
    (tmp_path / "a.trf").write_text(unicodedata.normalize("NFD", report), "utf-8")
    run("import-trf", "a.trf", "again")
    assert load(tmp_path / "again").players == load(tmp_path / "new").players


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        *((text, "2001/03/25") for text in ("2001-3-25", "25/03/2001", "3/25/2001", "25 Mar 2001")),
        ("02.03.2001", "2001/03/02"),
        ("2001", "2001"),
        ("02/03/2001", ""),
        ("36975", ""),  # a spreadsheet's day number
    ],
)
def test_birth_dates_are_reported_year_first_or_not_at_all(run, start, typed, written):
    start(f"name,born\nAnn,{typed}\n")
    outcome = run("export-trf", "new")
    line = next(line for line in outcome.stdout.splitlines() if line.startswith("001"))
    assert line[69:79].strip() == written
    assert ("is unclear" in outcome.stderr) == (not written)


def test_settings_typed_in_a_word_processor(run, club):
    text = (
        'name = "The “Big” One"  # Bo’s\nrounds\xa0=\xa04\ntiebreaks = [“BH”, ‘SB’]\nfirst_color = «white»\n'
    )
    (club / "tournament.toml").write_text(text, "utf-8")
    run("fix", club, "Alpha", "Beta")  # rewrites the file
    settings = load(club).settings
    assert (settings.name, settings.rounds, settings.tiebreaks) == ("The “Big” One", 4, ("BH", "SB"))
    assert "# Bo’s" in (club / "tournament.toml").read_text("utf-8")


def test_a_curled_apostrophe_names_the_same_player(start, tmp_path):
    start("name\nO'Neil\nD’Arcy\n")
    (tmp_path / "new/rounds").mkdir()
    (tmp_path / "new/rounds/01.csv").write_text(
        "white,black,black_name,result\nO’Neil,2,D'Arcy,1-0\n", "utf-8"
    )
    (game,) = load(tmp_path / "new").rounds[0].games
    assert (game.white, game.black) == ("1", "2")
