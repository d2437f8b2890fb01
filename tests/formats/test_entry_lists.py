import csv
import io

import openpyxl
import pytest

from swissopt.formats.sheets.entry_list import parse_entry_list
from swissopt.models.errors import InputError, LimitError
from swissopt.models.players import Player
from swissopt.models.rounds import PlayerOutcome

CLEAN = (Player("1", "Παπάς, Νίκος", 1850), Player("2", "Δήμου, Άννα"))
TABLES = [
    [["name", "rating"], ["Παπάς, Νίκος", 1850], ["Δήμου, Άννα", ""]],
    [["Open, 2026; list"], [], [" NAME ", "Elo"], ["Παπάς,  Νίκος ", "1850,0"], ["", ""], ["Δήμου, Άννα", 0]],
    [
        ["ΕΠΩΝΥΜΟ", "Όνομα", "ΕΛΟ"],
        ["Παπάς", "Νίκος", "1.850"],
        ["# paid, both"],
        ["Δήμου", "Άννα", "Unrated"],
    ],
    [
        ["Player"],
        ["", "First Name", "Last Name", "Rtg"],
        ["", "Νίκος", "Παπάς", 1850.0],
        ["", "Άννα", "Δήμου"],
    ],
]


def read(text, warn=pytest.fail):
    return parse_entry_list(text if isinstance(text, bytes) else text.encode(), "list", warn).players


@pytest.mark.parametrize("rows", TABLES)
def test_a_list_reads_the_same_however_it_was_saved(rows):
    for separator in ",;\t|":
        for newline in ("\n", "\r\n", "\r"):
            out = io.StringIO()
            csv.writer(out, delimiter=separator, lineterminator=newline).writerows(rows)
            for encoding in ("utf-8", "utf-8-sig", "utf-16"):
                assert read(out.getvalue().encode(encoding)) == CLEAN
            for encoding in ("utf-16-le", "cp1253"):
                data = out.getvalue().encode(encoding)
                assert parse_entry_list(data, "list", pytest.fail, encoding).players == CLEAN
    book, saved = openpyxl.Workbook(), io.BytesIO()
    sheet = book.create_sheet("Entries")
    for row in rows:
        sheet.append(row)
    book.save(saved)
    assert read(saved.getvalue()) == CLEAN


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("name\nSmith, Ann\nLee, Bo", ["Smith, Ann", "Lee, Bo"]),
        ("name\nAnn\nPlayer\nBo\n", ["Ann", "Player", "Bo"]),
        ("name\nAnn\nName\nBo\n", ["Ann", "Name", "Bo"]),
        ("sep=;\nname;rating\nAnn;1\n", ["Ann"]),
        ("name,surname\nAnn Lee,Lee\n", ["Ann Lee"]),
        ("#,name\n1,A\x1b[2Jnn\n", ["A[2Jnn"]),
        ('name,rating\n# the 6" board, or not\nAnn,1\nBo,2\n', ["Ann", "Bo"]),
        ("Players\nOpen 2026\nName\nAnn\n", ["Ann"]),
    ],
)
def test_unusual_but_clear_lists(text, names):
    assert [player.name for player in read(text)] == names


def test_missing_ids_follow_the_highest():
    assert [player.id for player in read("id,name\n,A\n7,B\nx,C\n,D\n")] == ["8", "7", "x", "9"]


@pytest.mark.parametrize(
    ("text", "byes"),
    [
        ("2 4", {2: PlayerOutcome.HALF_BYE, 4: PlayerOutcome.HALF_BYE}),
        ("3:1, 2:0, 4:0,5", {2: PlayerOutcome.ABSENT, 3: PlayerOutcome.FULL_BYE, 4: PlayerOutcome.HALF_BYE}),
        ("02:00:00", {2: PlayerOutcome.ABSENT}),
        ("2:01", {2: PlayerOutcome.FULL_BYE}),
    ],
)
def test_requested_byes(text, byes):
    assert dict(read(f"name;byes\nA;{text}\n")[0].byes) == byes


def test_every_problem_is_reported_at_once_with_its_line():
    with pytest.raises(InputError) as caught:
        read("id,name,rating,late\n1,Ann,12090,\n\n,ann,,\n1,Bo,,perhaps\n4,,1500,\n")
    for part in (
        "line 2: Ann cannot have rating '12090'",
        "line 4: ann is also on line 2",
        "line 5: Bo has the id 1",
        "line 5: Bo cannot have late",
        "line 6: the name is missing",
    ):
        assert part in str(caught.value)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ann,1500\nBo,1400\n", "no header row"),
        ("", "no header row"),
        ("name,rating\nLee, Ann,1500\n", "line 2: the row has more cells"),
        ("name\nAnn,1500\n", "line 2: the row has more cells"),
        ('name,rating\n"Ann,1500\nBo,1400\n', "line 2: a quote"),
        ('name,rating\n"Ann,1500\nBo",1400\n', "stray quote"),
        ('name,rating\n# a, "b\nAnn,1\n# c"\n', "stray quote"),
        ("name,elo,rtg\nAnn,1,2\n", "could each be the rating"),
        (b"PK\x03\x04 broken", "damaged"),
        (b"\xd0\xcf\x11\xe0", "damaged, has a password"),
    ],
)
def test_an_ambiguous_list_names_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("id,name\n1,Ann\n2,Ann\n", "two players are named Ann"),
        ('name,note\nAnn,"paid\nBo,owes"\n', "stray quote"),
        ("name,Rapid Elo\nA,1\n", "everyone is unrated"),
    ],
)
def test_suspect_lists_warn(text, warning):
    warnings = []
    assert read(text, warnings.append)
    assert warning in str(warnings[0])


def test_the_player_limit():
    text = "name\n" + "".join(f"P{n}\n" for n in range(9_999))
    assert len(read(text)) == 9_999
    with pytest.raises(LimitError):
        read(text + "One more\n")
