import random
import subprocess
import sys
import tomllib
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

import openpyxl
import pytest

from swissopt.formats.folder.store import Folder
from swissopt.models.errors import InputError, LimitError, SwissoptError
from swissopt.models.players import Player
from swissopt.models.rounds import Bye, Color, Game, PlayerOutcome, Result, Round
from swissopt.models.settings import KeepApart, Points, Settings, VirtualPoints
from swissopt.models.tournament import Tournament

PLAYERS = "id,name\n1,Ann\n2,Bo\n3,Cy\n4,Di\n"
NAMES = ["=1+1", "'=x", "@home", "-Al", "+Bo", "# Cy", 'Say "hi", Di', "Νίκος; Π", "bye", "7", "Name"]
FULL = Tournament(
    Settings(
        name='Ανοιχτό "Α"',
        rounds=7,
        rules="fide-dutch",
        first_color=Color.BLACK,
        tiebreaks=("BH/C1", "SB"),
        points=Points(win=Fraction(3), draw=Fraction(11, 10), bye=Fraction(1, 3), half_bye=Fraction(0)),
        keep_apart=(KeepApart(("1", "2"), last_round=3), KeepApart(column="Phone", strict=False)),
        acceleration="baku",
        virtual_points=(VirtualPoints(("1",), Fraction(1, 2), 1, 2),),
    ),
    (
        Player(
            *("x", "Full", 2500, "GM", "GRE", "0042", "f", "2000/01/02", "Club", "A", ("under 12",), 3, 2, 5),
            late=True,
            house=True,
            byes=((2, PlayerOutcome.HALF_BYE), (3, PlayerOutcome.ABSENT), (4, PlayerOutcome.FULL_BYE)),
            other=(("Phone", "+30 210 123"),),
        ),
        *(Player(str(number), name) for number, name in enumerate(NAMES, start=1)),
    ),
    tuple(
        Round(
            n,
            (Game(1, "1", "9", result, n % 2 == 0), Game(5, "6", "10")),
            (Bye("2"), Bye("x", PlayerOutcome.ABSENT)),
        )
        for n, result in enumerate(Result, start=1)
    ),
)


def make(path, files):
    for name, text in {"players.csv": PLAYERS, **files}.items():
        (path / name).parent.mkdir(exist_ok=True)
        (path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return Folder(path, print)


def write_book(path, rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.create_sheet("Notes")["A1"] = "keep me"
    book.save(path)


def test_everything_reads_back_and_no_text_is_a_formula(tmp_path):
    Folder.create(tmp_path, FULL, pytest.fail)
    assert Folder(tmp_path, pytest.fail).load() == FULL
    text = (tmp_path / "players.csv").read_text("utf-8")
    assert text.startswith("\ufeff") and ",'=1+1," in text and ",'@home," in text and ",+30 210 123" in text


def test_everything_reads_back_from_xlsx(tmp_path):
    (tmp_path / "rounds").mkdir()
    write_book(tmp_path / "players.xlsx", [["name"], ["Old"]])
    write_book(tmp_path / "rounds/01.xlsx", [["white", "black", "result"], ["Old", "", "bye"]])
    folder = Folder(tmp_path, pytest.fail)
    folder.load()
    folder.save(FULL)
    assert folder.load() == FULL
    assert folder.round_path(1).name == "01.xlsx" and not (tmp_path / "players.csv").exists()
    book = openpyxl.load_workbook(folder.players_path)
    assert book["Notes"]["A1"].value == "keep me"
    assert not [cell for row in book.active for cell in row if cell.data_type == "f"]


def test_a_workbook_keeps_its_notes_when_a_player_leaves(tmp_path):
    rows = [["Open"], ["id", "name", "fee"], [1, "Ann", 5], [2, "Bo", 7.5], [3, "Cy", "=1+1"]]
    write_book(tmp_path / "players.xlsx", rows)
    warnings = []
    folder = Folder(tmp_path, warnings.append)
    tournament = folder.load()
    assert "no values for its formulas, such as 'Sheet!C5'" in str(warnings[0])
    folder.save(replace(tournament, players=tournament.players[1:]))
    kept = list(openpyxl.load_workbook(folder.players_path).active.values)
    assert kept[:4] == [("Open", None, None), ("id", "name", "fee"), (2, "Bo", 7.5), (3, "Cy", "=1+1")]
    assert [player.name for player in folder.load().players] == ["Bo", "Cy"]


def test_rewriting_keeps_what_the_director_added(tmp_path):
    folder = make(
        tmp_path,
        {
            "players.csv": "Open 2026\r\nΕπώνυμο;Όνομα;Phone\r\nLee;Ann;+30 1\r\n# late\r\nWu;Bo;\r\n",
            "rounds/1.csv": "Round 1\nWhite\tBlack\tResult\tNote\nLee, Ann\t2\t\tclock 4\n",
            "rounds/01.known.json": "{}",
            "tournament.toml": '# mine\nRounds = 5 # agreed\n\n[[prize]]\nname = "First"\n',
        },
    )
    old = folder.load()
    new = Tournament(
        replace(old.settings, rounds=6, first_color=Color.WHITE),
        (*old.players, Player("3", "Ng, Cy", 1500)),
        (Round(1, (Game(1, "1", "2", Result.DRAW),)),),
    )
    folder.save(new)
    assert folder.players_path.read_bytes().decode("utf-8-sig") == (
        "Open 2026\r\nΕπώνυμο;Όνομα;Phone;id;rating\r\n"
        "Lee;Ann;+30 1;1;\r\n# late\r\nWu;Bo;;2;\r\nNg;Cy;;3;1500\r\n"
    )
    assert folder.round_path(1).read_text().startswith("Round 1\nWhite\tBlack\tResult\tNote")
    assert "Lee, Ann\t2\tdraw\tclock 4" in folder.round_path(1).read_text()
    text = folder.settings_path.read_text()
    assert "# mine\nRounds = 6 # agreed" in text and tomllib.loads(text)["prize"] == [{"name": "First"}]
    assert folder.load() == new


def test_only_what_differs_is_written(tmp_path):
    folder = Folder.create(tmp_path, FULL, print)

    def inodes():
        return {path.name: path.stat().st_ino for path in tmp_path.rglob("*.*") if path.is_file()}

    before = inodes()
    folder.save(replace(folder.load(), rounds=FULL.rounds[:-1]), {"rounds/note.txt": b"x"})
    after = inodes()
    assert after.pop("note.txt") and before.pop(f"{len(FULL.rounds):02}.csv") and after == before


def test_a_renamed_player_is_renamed_in_the_rounds(tmp_path):
    folder = make(tmp_path, {"rounds/01.csv": "white,black,result\nAnn,Bo,1-0\n"})
    old = folder.load()
    new = replace(old, players=(Player("1", "Anna"), *old.players[1:]))
    folder.save(new)
    assert folder.load() == new


def test_a_tournament_that_would_not_load_is_not_saved(tmp_path):
    folder = make(tmp_path, {})
    with pytest.raises(InputError, match="12090"):
        folder.save(replace(folder.load(), players=(Player("1", "Ann", 12090),)))
    assert folder.players_path.read_text() == PLAYERS


def test_create_accepts_its_own_entry_list_and_nothing_more(tmp_path):
    tournament = make(tmp_path, {"players.csv": "Club list\nname\nAnn\n"}).load()
    with pytest.raises(InputError, match="already holds"):
        Folder.create(tmp_path, tournament, print)
    folder = Folder.create(tmp_path, tournament, print, tmp_path / "players.csv")
    assert folder.players_path.read_text() == "Club list\nname,id\nAnn,1\n"
    assert "\nformat = 1\n" in folder.settings_path.read_text()
    with pytest.raises(InputError, match="already holds"):
        Folder.create(tmp_path, tournament, print, tmp_path / "players.csv")


def test_a_csv_and_its_workbook_must_agree_and_stay_in_step(tmp_path):
    folder = make(tmp_path, {"players.csv": "name\nAnn\n"})
    write_book(tmp_path / "players.xlsx", [["name"], ["Ann"]])
    folder.save(replace(folder.load(), players=(Player("1", "Bo"),)))
    assert folder.load().players == (Player("1", "Bo"),)
    write_book(tmp_path / "players.xlsx", [["name"], ["Cy"]])
    with pytest.raises(InputError, match="differ"):
        folder.load()


def test_boards_default_to_row_order_around_the_byes(tmp_path):
    players = PLAYERS + "005,Ed\n"
    text = "white,black,result\n5,,Half Bye\ncy,4,=\n1,2,\n"
    (round_,) = make(tmp_path, {"players.csv": players, "rounds/01.csv": text}).load().rounds
    assert round_ == Round(
        1, (Game(1, "3", "4", Result.DRAW), Game(2, "1", "2")), (Bye("005", PlayerOutcome.HALF_BYE),)
    )


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("1,1,2,1-1,", "01.csv, line 2: Ann against Bo: .*both players cannot win"),
        ("1,1,2,Feb-00,", "line 2: Ann against Bo: 'Feb-00' is a date"),
        ("1,1,2,1F-0F,\n,1,,bye,", "line 3: Ann is also on line 2"),
        ("1,1,2,,\n2,3,2,,", "line 3: Bo is also on line 2"),
        ("1,1,1,,", "both sides"),
        ("1,1,2,,\n1,3,4,,", "line 3: Cy against Di is on board 1"),
        ("1,1,9,,", "'9' is not in the entry list"),
        ("1,1,,1-0,", "Ann has no opponent"),
        ("1,1,2,bye,", "without an opponent"),
        ("1,1,2,,Cy", "white is 1, who is Ann, but white_name says Cy"),
    ],
)
def test_an_impossible_round_is_refused(tmp_path, rows, cause):
    with pytest.raises(InputError, match=cause):
        make(tmp_path, {"rounds/01.csv": f"board,white,black,result,white_name\n{rows}\n"}).load()


def test_a_shared_name_cannot_stand_for_a_player(tmp_path):
    files = {"players.csv": PLAYERS + "5,Ann\n", "rounds/01.csv": "white,black,result\nAnn,2,\n"}
    with pytest.raises(InputError, match="1 or 5"):
        make(tmp_path, files).load()


def test_a_gap_in_the_rounds_is_refused(tmp_path):
    with pytest.raises(InputError, match="no round 1"):
        make(tmp_path, {"rounds/02.csv": "white,black,result\n"}).load()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_settings_as_people_write_them(tmp_path, encoding):
    text = (
        'Name = "Ανοιχτό"\r\nFirst_Colour = "Black"\r\nrules = "Club"\r\n'
        '[Points]\r\nbye = "0,5"\r\nwin = 1.1\r\n'
        '[[keep-apart]]\r\nplayers = [1, "2", "Cy"]\r\nstrict = False\r\n'
    )
    assert make(tmp_path, {"tournament.toml": text.encode(encoding)}).load().settings == Settings(
        name="Ανοιχτό",
        first_color=Color.BLACK,
        points=Points(win=Fraction(11, 10), bye=Fraction(1, 2)),
        keep_apart=(KeepApart(("1", "2", "3"), strict=False),),
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\nruonds = 5", "line 2: 'ruonds' is not a setting. Did you mean 'rounds'"),
        ("format = 2\nnovelty = 1", "format 2.*upgrade"),
        ("[points]\nbye = 0,5", "line 2.*decimals with a point"),
        ("[points]\nbye = nan", "line 2: 'bye' in .points."),
        ("[points]\nrounds = 5", "belongs above"),
        ("rounds = true", "whole number"),
        (
            "[[keep_apart]]\nplayers = [1, 2]\n[[keep_apart]]\nplayers = [1, 9]",
            "line 4.*'9' is not in the entry",
        ),
        ("[[keep_apart]]\ncolumn = 'clb'", "no column 'clb'.*'club'"),
        ("[[keep_apart]]\nplayers = [1]", "two or more"),
        ("[[virtual_points]]\nplayers = [1]", "needs last_round and points"),
    ],
)
def test_wrong_settings_name_the_line_and_the_remedy(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        make(tmp_path, {"tournament.toml": text}).load()


def test_the_round_limit(tmp_path):
    with pytest.raises(LimitError):
        make(tmp_path, {"tournament.toml": "rounds = 100"}).load()


def test_a_mutated_folder_is_refused_or_survives_a_save(tmp_path, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _: None)
    Folder.create(tmp_path, replace(FULL, rounds=FULL.rounds[:1]), print)
    originals = {
        path: path.read_bytes() for path in sorted([*tmp_path.rglob("*.csv"), *tmp_path.glob("*.toml")])
    }
    rng, loaded = random.Random(1), 0
    for _ in range(300):
        victim = rng.choice(list(originals))
        for path, data in originals.items():
            if path == victim:
                place = rng.randrange(len(data))
                junk = rng.choice(
                    [*(bytes([byte]) for byte in b"\",;\n\r#'=[]0 9:\0\xe9"), b"", "²".encode()]
                )
                data = data[:place] + junk + data[place + rng.choice([0, 1, 9]) :]
            path.write_bytes(data)
        folder, old = Folder(tmp_path, lambda _: None), None
        with suppress(SwissoptError):
            old = folder.load()
        if old:
            loaded += 1
            rounds = tuple(replace(round_, byes=()) for round_ in old.rounds)
            new = Tournament(replace(old.settings, rounds=9), (*old.players, Player("new", "New")), rounds)
            folder.save(new)
            assert folder.load() == new
    assert 30 < loaded < 270


def test_loading_imports_nothing_heavy(tmp_path):
    make(tmp_path, {})
    code = (
        "import sys, pathlib; from swissopt.formats.folder.store import Folder;"
        "Folder(pathlib.Path(), print).load();"
        "print(*{'pandas', 'ortools', 'openpyxl', 'tomlkit'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True).strip() == ""
