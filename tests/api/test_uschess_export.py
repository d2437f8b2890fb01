"""The US Chess rating report, read back with dbfread."""

import random
import re
from pathlib import Path

import pytest
from dbfread import DBF

import swissopt
from swissopt.formats.folder.store import Folder
from swissopt.formats.uschess.requirements import missing_for_us_chess
from swissopt.models.errors import InputError, OutOfTurnError

SETTINGS = {
    "name": "Prairie Open",
    "date": "2027-03-06",
    "end_date": "2027-03-07",
    "time_control": "G/60 d5",
    "city": "Peoria",
    "state": "il",
    "zip_code": "01602",
    "first_color": "white",
    "uscf_affiliate_id": "A7654321",
    "uscf_td_id": "11112222",
}
FILES = ["THEXPORT.DBF", "TSEXPORT.DBF", "TDEXPORT.DBF"]
# White's letter and Black's, by the result.
LETTERS = {"1-0": "WL", "0-1": "LW", "draw": "DD", "1F-0F": "XF", "0F-1F": "FX", "0F-0F": "FF"}
WORTH = {"W": 1, "X": 1, "B": 1, "D": 0.5, "H": 0.5, "L": 0, "F": 0, "U": 0}


@pytest.fixture(autouse=True)
def _in_an_empty_folder(run):
    pass


def people(count, first=1, **columns):
    return [
        {"id": n, "name": f"Player, No{n}", "rating": 2100 - 10 * n, "uscf_id": f"{30000000 + n}", **columns}
        for n in range(first, first + count)
    ]


def event_of(players, *rounds, heard=None, **settings):
    """Each round is a text such as "1,2,1-0 3,,bye"."""
    games = [
        dict(zip(("round", "white", "black", "result", "rated"), (number, *row.split(",")), strict=False))
        for number, text in enumerate(rounds, start=1)
        for row in text.split()
    ]
    told = [] if heard is None else heard
    given = {key: value for key, value in (SETTINGS | settings).items() if value is not None}
    event = swissopt.new_tournament(players, games, warn=told.append, **given)
    told.clear()
    return event


def exported(event, **options):
    event.export_uschess("upload", **options)
    return [list(DBF(Path("upload", name), encoding="ascii")) for name in FILES]


def cells(record):
    return [value for field, value in record.items() if field.startswith("D_RND")]


def play(event, result, **options):
    """Pair a round, and return its games as (white, black, result)."""
    games = []
    for row in event.pair(**options).dropna(subset=["board", "black"]).to_dict("records"):
        games.append((str(row["white"]), str(row["black"]), result()))
        event.record(row["board"], games[-1][2])
    return games


def test_every_field_of_a_small_event_has_its_value():
    players = people(5)
    players[1]["name"], players[4]["rating"] = "Παπαδάκη, Ζωή", None
    event = event_of(players, "1,3,1-0 4,2,draw 5,,bye", "2,1,0F-1F 5,4,0-1 3,,half-bye", rounds=2)
    (header,), (section,), rows = exported(event)
    assert list(header.values()) == [
        *("2C", "swissopt", "", "Prairie Open", "1", "20270306", "20270307", "A7654321"),
        *("Peoria", "IL", "01602", "USA", "N", "11112222", "", ""),
    ]
    assert list(section.values()) == [
        *("", "1", "Main", "D", "G/60;d5", "11112222", "", "S", "2", "5", "20270306", "20270307"),
        *("N", "N", "0", "N"),
    ]
    assert [list(row.values())[1:] for row in rows] == [
        ["1", "1", "30000001", "Player, No1", "", "2090", "W3W", "X0"],
        ["1", "2", "30000002", "Papadaki, Zoi", "", "2080", "D4B", "F0"],
        ["1", "3", "30000003", "Player, No3", "", "2070", "L1B", "H0"],
        ["1", "4", "30000004", "Player, No4", "", "2060", "D2W", "W5B"],
        ["1", "5", "30000005", "Player, No5", "", "0", "B0", "L4W"],
    ]


def test_the_container_has_the_formats_widths_and_its_own_length():
    files = event_of(people(2), "1,2,1-0").export_uschess("upload")
    widths = [
        [5, 10, 12, 35, 2, 8, 8, 8, 21, 2, 10, 21, 1, 8, 8, 254],
        [12, 2, 30, 1, 40, 8, 8, 1, 2, 4, 8, 8, 1, 1, 3, 1],
        [12, 2, 4, 8, 30, 2, 4, 7],
    ]
    for name, expected in zip(FILES, widths, strict=True):
        table, data = DBF(Path("upload", name)), Path("upload", name).read_bytes()
        assert [(field.type, field.length) for field in table.fields] == [("C", width) for width in expected]
        assert data == files[name] and (data[0], data[-1]) == (3, 0x1A)
        assert len(data) == table.header.headerlen + table.header.numrecords * table.header.recordlen + 1


@pytest.mark.parametrize("seed", range(3))
def test_the_crosstable_of_a_swiss_and_a_round_robin_is_rebuilt_from_the_files(seed):
    """The Swiss has a requested bye, a late entry and a withdrawal. The odd round robin runs longer."""
    lot, swiss = random.Random(seed), people(11, section="Open")
    swiss[6]["first_round"] = 2
    own = {"rules": "round-robin", "rounds": 5, "time_control": "G/15+10", "end_date": "2027-03-09"}
    entries = swiss + people(5, 21, section="Masters")
    event = event_of(entries, rules="us-chess", rounds=3, sections={"Masters": own})
    event.bye(4, round=2, kind="half")
    expected = {}
    for name, length in (("Open", 3), ("Masters", 5)):
        for number in range(1, length + 1):
            games = play(event, lambda: lot.choice([*LETTERS, *["1-0", "0-1"] * 3]), section=name)
            for white, black, result in games:
                first, second = LETTERS[result]
                expected[white, number] = (first, black, "W") if first in "WDL" else (first, None, "")
                expected[black, number] = (second, white, "B") if first in "WDL" else (second, None, "")
            if (name, number) == ("Open", 2):
                event.withdraw(2)
    (header,), sections, rows = exported(event)
    assert (header["H_TOT_SECT"], header["H_END_DATE"]) == ("2", "20270309")
    assert [(s["S_SEC_NAME"], s["S_TOT_RNDS"], s["S_LST_PAIR"], s["S_R_SYSTEM"]) for s in sections] == [
        ("Open", "3", "11", "D"),
        ("Masters", "5", "5", "Q"),
    ]
    ids = {(row["D_SEC_NUM"], row["D_PAIR_NUM"]): str(int(row["D_MEM_ID"]) - 30000000) for row in rows}
    found, scores = {}, {}
    for player, row in zip(ids.values(), rows, strict=True):
        scores[player] = sum(WORTH[cell[0]] for cell in cells(row))
        for number, cell in enumerate(cells(row), start=1):
            letter, opponent, color = re.fullmatch(r"([A-Z])([0-9]+)([WB]?)", cell).groups()
            found[player, number] = letter, ids.get((row["D_SEC_NUM"], opponent)), color
    assert {key: cell for key, cell in found.items() if cell[0] not in "BHU"} == expected
    assert [found[key][0] for key in (("4", 2), ("7", 1), ("2", 3), ("1", 5))] == ["H", "U", "U", "U"]
    assert scores == {row["id"]: row["score"] for row in event.standings().to_dict("records")}


@pytest.mark.parametrize(("mover", "target"), [(1, "B"), (3, "B"), (5, "A"), (7, "A")])
def test_a_player_who_changed_sections_is_in_both_and_each_game_stays_where_it_was_played(mover, target):
    event = event_of(people(4, section="A") + people(4, 5, section="B"), rounds=2).save("open")
    play(event, lambda: "1-0")
    entries = Path("open/players.csv")
    edited = re.sub(rf"(?m)^({mover},.*,)[AB]\b", rf"\g<1>{target}", entries.read_text(encoding="utf-8"))
    entries.write_text(edited, encoding="utf-8")
    play(event, lambda: "draw")
    _, sections, rows = exported(event)
    names = {section["S_SEC_NUM"]: section["S_SEC_NAME"] for section in sections}
    entered = sorted((names[row["D_SEC_NUM"]], int(row["D_MEM_ID"][-1]), cells(row)[0]) for row in rows)
    first = [(name, player) for name, player, cell in entered if cell != "U0"]
    assert first == list(zip("AAAABBBB", range(1, 9), strict=True))
    assert [name for name, player, _ in entered if player == mover] == ["A", "B"]


@pytest.mark.parametrize(
    ("control", "written", "system"),
    [
        ("G/61 d5", "G/61;d5", "R"),
        ("G/25+5", "G/25;+5", "D"),
        ("G/29", "G/29;d0", "Q"),
        ("G/3+2", "G/3;+2", "Q"),
        ("40/90 SD/30 d5", "40/90,SD/30;d5", "R"),
    ],
)
def test_the_time_control_decides_the_rating_system(control, written, system):
    (section,) = exported(event_of(people(2), "1,2,1-0", time_control=control, rated="USCF and FIDE"))[1]
    assert (section["S_TIMECTL"], section["S_R_SYSTEM"], section["S_FIDE"]) == (written, system, "Y")


def test_all_faults_are_named_at_once_and_nothing_is_written():
    players = people(6)
    for player, member in zip(players, ["", "1234567", "00000000", "30000005"], strict=False):
        player["uscf_id"] = member
    wrong = {"city": None, "state": "Illinois", "zip_code": 1602, "uscf_affiliate_id": "7654321"}
    wrong |= {"uscf_td_id": None, "uscf_assistant_td_id": "x", "date": "3/6/2027", "time_control": "G/2+1"}
    with pytest.raises(InputError) as refusal:
        event_of(players, "1,2,1-0 3,4,draw 5,6,0-1", "6,1,", **wrong).export_uschess("upload")
    text = str(refusal.value)
    assert [key for key in wrong if f"`{key}`" not in text] == []
    assert "No1 (id 1) has no US Chess id" in text and "No2 (id 2) has '1234567'" in text
    assert (
        "No3 (id 3) has no US Chess id" in text and "No4 (id 4) and Player, No5 (id 5) have the same" in text
    )
    assert "Round 2, board 1, Player, No6 - Player, No1 has no result" in text
    assert not Path("upload").exists()


def test_a_player_whose_first_game_is_still_open_is_asked_for_an_id():
    with pytest.raises(
        InputError, match=r"(?s)`city` is missing.*No2 \(id 2\) has no US Chess id.*no result"
    ):
        event_of(people(1) + people(1, 2, uscf_id=""), "1,2,", city=None).export_uschess()


def test_a_fault_of_one_section_names_it():
    players = people(2, section="A") + people(2, 3, section="B")
    event = event_of(players, "1,2,1-0 3,4,1-0", sections={"B": {"date": "2027-04-01"}})
    with pytest.raises(InputError, match="Section B: Play ends on 2027-03-07, before it starts"):
        event.export_uschess()


def test_one_id_may_enter_twice_but_not_play_twice_in_a_round():
    players = people(4)
    players[3] |= {"name": "Player, No1 (2)", "uscf_id": players[0]["uscf_id"]}
    assert len(exported(event_of(players, "1,2,0-1 3,,bye", "4,3,1-0 2,,bye"))[2]) == 4
    with pytest.raises(InputError, match="same US Chess id, 30000001"):
        event_of(players, "1,2,0-1 4,3,1-0").export_uschess()


@pytest.mark.parametrize("result", ["", "postponed"])
def test_it_waits_for_a_game_or_says_that_it_is_provisional(result):
    heard = []
    event = event_of(people(4), "1,3,1-0 4,2,0-1", f"2,1,{result} 3,4,draw", heard=heard, rounds=3)
    with pytest.raises(OutOfTurnError, match=r"(?s)Player, No2 - Player, No1.*provisional=True"):
        event.export_uschess("upload")
    assert [cells(row)[1] for row in exported(event, provisional=True)[2]] == ["U0", "U0", "D4W", "D3B"]
    assert "provisional: it ends with round 2 of 3" in heard[0] and "No2 - Player, No1" in heard[1]


def test_what_cannot_be_rated_is_left_out_and_told():
    """The unrated section has no ids and an open game, and the no-show has no id. Neither is in the way."""
    players, heard = people(8, section="A") + people(2, 9, section="Fun", uscf_id=""), []
    players[1]["uscf_id"], players[0]["name"] = "", "Wolfeschlegelsteinhausen, Hubertus"
    games = "1,2,1F-0F 3,4,draw,no 5,6,0L-0L 7,8,1-0,no 9,10,"
    rows = exported(event_of(players, games, heard=heard, rounds=1, sections={"Fun": {"rated": False}}))[2]
    assert [cells(row)[0] for row in rows] == ["X0", "H0", "H0", "L5W", "L4B", "X0", "F0"]
    assert rows[0]["D_NAME"] == "Wolfeschlegelsteinhausen, Hube"
    told = (
        "no game to rate: Player, No2",
        "Fun: It is not rated",
        "not rated, so",
        "not add up",
        "does not fit",
    )
    assert [part for part, message in zip(told, heard, strict=True) if part not in message] == []


def test_a_bye_is_reported_by_its_worth():
    event = event_of(people(3), "1,2,1-0 3,,bye", points={"bye": 0.5})
    assert cells(exported(event)[2][2]) == ["H0"]


def test_an_event_without_a_played_game_is_refused():
    with pytest.raises(OutOfTurnError, match="No round"):
        event_of(people(2)).export_uschess()
    with pytest.raises(InputError, match="no game to rate"):
        event_of(people(2), "1,2,1F-0F").export_uschess()


@pytest.mark.parametrize(("rated", "faults"), [("US Chess", 2), ("uscf", 2), ("FIDE", 0), (None, 0)])
def test_what_is_missing_is_known_before_round_one(rated, faults):
    event_of([*people(3), *people(1, 4, uscf_id="")], rated=rated, uscf_affiliate_id=None).save("open")
    assert len(missing_for_us_chess(Folder(Path("open"), print).read().tournament)) == faults


def test_the_command_writes_the_files_and_spares_the_tournaments_own(run, contents, monkeypatch):
    event_of(people(2), "1,2,1-0").save("open")
    assert "1 section, 2 players" in run("export-uschess", "open", "out/march").stdout
    assert [row["D_RND01"] for row in DBF("out/march/TDEXPORT.DBF")] == ["W2W", "L1B"]
    run("result", "open", 1, "0-1", "--round", 1)
    before = contents(Path())
    for place in ("open/players.csv", "open/players.xlsx", "open/rounds", "open/rounds/02.csv"):
        assert "own files" in run("export-uschess", "open", place, code=3).stderr
    assert "Choose another" in run("export-uschess", "open", "out/march/THEXPORT.DBF", code=5).stderr
    assert "FOLDER" in run("export-uschess", "open", code=2).stderr

    def disk_full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", disk_full)
    assert "No space" in run("export-uschess", "open", "out/march", code=5).stderr
    assert contents(Path()) == before
