"""The situations that break other pairing programs, through the commands and under each rule set."""

from functools import partial
from pathlib import Path

import pytest
from support.desk import SWISS_RULES, Desk, meetings, rows_of, seated

TRIOS = ["1,4,draw 2,5,draw 3,6,draw", "5,1,draw 6,2,draw 4,3,draw", "1,6,draw 2,4,draw 3,5,draw"]


@pytest.fixture(params=SWISS_RULES)
def event(request, run):
    return partial(Desk, run, rules=request.param)


@pytest.mark.parametrize(
    ("last", "barred"),
    [
        ("5,,bye", True),
        ("5,,full-bye", True),
        ("5,6,1F-0F", True),
        ("5,,half-bye", False),
        ("5,,absent", False),
    ],
)
def test_only_a_free_win_bars_the_bye(event, last, barred):
    # The others have 1½ points each against players who have left, so the fifth is first in line.
    played = [f"1,7,1-0 2,8,1-0 3,9,1-0 4,10,1-0 {last}", "8,1,draw 7,2,draw 10,3,draw 9,4,draw"]
    desk = event(10, played=played, last_round=[""] * 5 + [2] * 5)
    _, byes = desk.pair()
    assert len(byes) == 1
    assert (byes != ["5"]) is barred


def test_a_bye_worth_a_half_comes_once(event):
    desk = event(5, rounds=3, settings="[points]\nbye = 0.5")
    byes = [desk.play("draw")[1][0] for _ in range(3)]
    assert len(set(byes)) == 3
    assert [player["score"] for player in desk.standings().values()] == [1.5] * 5


def test_a_bye_chosen_in_advance(event):
    desk = event(5)
    desk.run("bye", "beta", "--kind", "allocated")
    boards, byes = desk.play()
    assert (seated(boards), byes) == (["1", "3", "4", "5"], ["2"])
    assert "--force" in desk.refused("bye", "beta", "--kind", "allocated")
    desk.run("bye", "beta", "--kind", "allocated", "--force")
    assert desk.pair()[1] == ["2"]


def test_a_bye_entered_ahead_in_a_trf_pairs_alike_with_and_without_its_points(event):
    desk = event(6, played=["1,4,1-0 5,2,0-1 3,6,1-0"], byes=["", "2", "", "", "", ""])
    expected = desk.pair("--dry-run")
    lines = desk.run("export-trf").stdout.splitlines()
    lines = [line for line in lines if not line.startswith("240")]
    rules = Path("tournament.toml").read_text().split('"')[1]
    for total in (" 1.0", " 1.5"):
        ahead = [
            f"{line[:80]}{total}{line[84:99]}  0000 - H" if line.startswith("001    2") else line
            for line in lines
        ]
        Path("ahead.trf").write_text("\n".join(ahead) + "\n")
        desk.run("import-trf", "ahead.trf", total.strip(), "--rules", rules)
        assert desk.pair(total.strip()) == expected
    assert "2" not in seated(expected[0]) + expected[1]


def test_a_dead_end_names_the_trios_and_a_way_out_that_works(event):
    desk = event(6, played=TRIOS)
    message = desk.refused("solve-round", code=1)
    for trio in ("Alpha, Beta and Gamma", "Delta, Epsilon and Zeta"):
        assert trio in message
    assert "--allow no-rematch" in message
    assert len(desk.pair("--allow", "no-rematch")[0]) == 3


def test_a_dead_end_is_foreseen_a_round_earlier(event):
    # Score groups of two lead the third round to complete the trios.
    desk = event(6, played=["1,4,1-0 2,5,draw 3,6,0-1", "5,1,0-1 6,2,1-0 4,3,draw"])
    desk.run("fix", 2, 4)
    outcome = desk.run("solve-round")
    third = meetings((row["white"], row["black"]) for row in rows_of("rounds/03.csv"))
    assert third == meetings(["16", "24", "35"])
    assert "round 4" in outcome.stderr


@pytest.mark.parametrize(("leaving", "left"), [("123", "only Delta is"), ("1234", "nobody is")])
def test_nobody_left(event, leaving, left):
    desk = event(4)
    desk.play()
    for player in leaving:
        desk.run("withdraw", player)
    assert left in desk.refused("solve-round")
    assert len(desk.standings()) == 4


def test_a_late_entry_is_ranked_by_rating_and_changes_no_id(event):
    desk = event(6)
    desk.play()
    desk.play()
    rounds = [path.read_bytes() for path in sorted(Path("rounds").glob("*.csv"))]
    before = {row["id"]: row["name"] for row in rows_of("players.csv")}
    assert "from round 3" in desk.run("add-player", "Omega", "--rating", 1975).stdout
    assert {row["id"]: row["name"] for row in rows_of("players.csv")} == before | {"7": "Omega"}
    assert [path.read_bytes() for path in sorted(Path("rounds").glob("*.csv"))] == rounds
    (record,) = [line for line in desk.run("export-trf").stdout.splitlines() if "Omega" in line]
    assert (record[4:8], record[89:].split()) == ("   2", ["0000", "-", "Z"] * 2)
    boards, byes = desk.pair()
    assert sorted(seated(boards) + byes) == list("1234567")


def test_two_latecomers_get_a_new_board(event):
    desk = event(8)
    boards, _ = desk.pair()
    for name in ("Psi", "Omega"):
        assert "repair --arrive" in desk.run("add-player", name).stdout
    desk.run("repair", "--arrive", "Psi", "--arrive", "Omega", "--yes")
    after = [(row["white"], row["black"]) for row in rows_of("rounds/01.csv")]
    assert (after[:4], seated(after[4:])) == (boards, ["9", "10"])


def test_a_forfeit_gives_no_color(event):
    desk = event(8, rounds=7, played=["1,2,draw", "3,1,0F-1F", "1,4,draw"])
    if event.keywords["rules"] != "us-chess":  # where a third White is discouraged, but not barred
        assert "--force" in desk.refused("fix", 1, 5)
    assert "1" in [black for _, black in desk.pair()[0]]


def test_a_forfeit_is_no_meeting(event):
    desk = event(2, played=["1,2,1F-0F"])
    assert meetings(desk.pair()[0]) == meetings(["12"])


@pytest.mark.parametrize("ban", ["XXP 1 3", "260   1   5    1    3"])
def test_a_ban_in_a_trf_is_obeyed(event, ban):
    desk = event(4)
    assert frozenset("13") in meetings(desk.pair("--dry-run")[0])
    text, rules = desk.run("export-trf").stdout, Path("tournament.toml").read_text().split('"')[1]
    Path("good.trf").write_text(f"{text}{ban}\n")
    Path("bad.trf").write_text(f"{text}{ban[:-1]}9\n")
    assert "9" in desk.refused("import-trf", "bad.trf", "bad", "--rules", rules)
    desk.run("import-trf", "good.trf", "good", "--rules", rules)
    assert frozenset("13") not in meetings(desk.pair("good")[0])


def test_a_ban_on_an_unknown_player_is_an_error(event):
    desk = event(4, settings='[[keep_apart]]\nplayers = ["1", "9"]')
    assert "line 5" in desk.refused("solve-round")


def test_strict_clubmates_have_no_round(event):
    desk = event(6, settings='[[keep_apart]]\ncolumn = "club"', club="AAAABC")
    message = desk.refused("solve-round", code=1)
    assert all(word in message for word in ("Alpha", "Beta", "Gamma", "Delta", "apart"))


def test_clubmates_meet_as_seldom_as_possible(event):
    desk = event(6, settings='[[keep_apart]]\ncolumn = "club"\nstrict = false', club="AABAAC")
    assert sum(board <= set("1245") for board in meetings(desk.pair()[0])) == 1


def test_hand_pairing(event):
    desk = event(8)
    desk.run("fix", "Beta", "Alpha")
    boards, _ = desk.play()
    assert ("2", "1") in boards
    assert seated(boards) == list("12345678")
    assert "--force" in desk.refused("fix", "Alpha", "Beta")
    assert "Forced" in desk.run("fix", "Alpha", "Beta", "--force").stderr
    assert ("1", "2") in desk.play()[0]
    desk.run("check")


def test_typing_slips_are_caught_on_entry(event):
    desk = event(4)
    desk.pair()
    assert "12090" in desk.refused("add-player", "Omega", "--rating", 12090)
    assert "Beta (id 2)" in desk.refused("add-player", " BÉTA ")
    assert "no board 3" in desk.refused("result", 3, "1-0")


def test_a_round_in_play_survives_a_trf(event):
    desk = event(4)
    desk.pair()
    desk.run("export-trf", ".", "open.trf")
    desk.run("import-trf", "open.trf", "copy", "--rules", Path("tournament.toml").read_text().split('"')[1])
    assert "no result" in desk.refused("solve-round", "copy")
    desk.run("result", "copy", typed="1-0\ndraw\n")
    assert len(desk.pair("copy")[0]) == 2


@pytest.mark.parametrize("words", [["solve-round"], ["add-player", "Omega"], ["bye", 1], ["fix", 1, 2]])
def test_the_round_past_the_end(event, words):
    desk = event(4, rounds=1, played=["1,3,1-0 4,2,draw"])
    assert "rounds = 2" in desk.refused(*words)


def test_all_draws(event):
    desk = event(20, rounds=10)
    games = [board for _ in range(10) for board in desk.play("draw")[0]]
    assert len(meetings(games)) == 100
    assert {player["score"] for player in desk.standings().values()} == {5}
