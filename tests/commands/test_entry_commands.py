"""`add-player`, `withdraw`, `return`, `bye` and `fix`, their settings, and sections in the output."""

import json
import tomllib
from pathlib import Path

import pytest
from support.desk import Desk, meetings, rows_of, seated

from swissopt.director.entries.bye_policy import policy_breaches
from swissopt.formats.folder.store import Folder

SECTIONS = ["Open", "Junior", "Open", "junior", "Open", "Junior", "Open"]


def fixed():
    return tomllib.loads(Path("tournament.toml").read_text()).get("fixed", [])


def test_every_column_of_a_new_entry_is_saved(run):
    desk = Desk(run, 2, phone=["1", "2"])
    cells = {
        "rating": "1850",
        "title": "FM",
        "federation": "GRE",
        "fide_id": "42",
        "sex": "w",
        "club": "Pawn",
    }
    options = [word for key, text in cells.items() for word in (f"--{key.replace('_', '-')}", text)]
    run("add-player", ".", "Ωμέγα, Άννα", *options, "--first-round", 2, "--column", "Phone=a=b", "--house")
    rest = {"id": "3", "name": "Ωμέγα, Άννα", "first_round": "2", "phone": "a=b", "house": "yes"}
    assert desk.entry("3") == cells | rest
    assert "FIDE id" in desk.refused("add-player", "Psi", "--fide-id", 42)
    assert "nearly the same name" in run("add-player", "Αννα Ωμεγα").stderr


@pytest.mark.parametrize(
    ("words", "code", "reason"),
    [
        (["add-player", "Omega"], 3, '"Open", "Junior"'),
        (["add-player", "Omega", "--section", "Opne"], 3, '"Open", "Junior"'),
        (["add-player", "Omega", "--section", "open", "--first-round", 1], 3, "from round 2"),
        (["add-player", "Omega", "--column", "elo=1"], 3, "known column"),
        (["add-player", "Omega", "--column", "phone"], 3, "heading and a text"),
        (["add-player", "1800"], 3, "not a name"),
        (["add-player", "Om\udce9ga"], 3, "UTF-8"),
        (["add-player", "Anna", "Omega"], 2, "quotes"),
        (["withdraw"], 2, "Give PLAYER"),
        (["withdraw", "Alfa"], 3, "No player"),
        (["withdraw", 1, "--after", 0], 3, "already in round 1"),
        (["withdraw", 1, "--after", 6], 3, "no round 6"),
        (["return", 1], 3, "has not withdrawn"),
        (["bye", 1, "--round", 1], 3, "already paired"),
        (["bye", 1, "--cancel"], 3, "no bye in round 2"),
        (["fix", 1], 2, "WHITE and BLACK"),
        (["fix", 1, "alpha"], 3, "both Alpha"),
        (["fix", 1, 2, "--force"], 3, "different sections"),
        (["fix", 1, 5, "--cancel"], 3, "not fixed"),
        (["standings", "--section", "Senior"], 3, '"Open", "Junior"'),
        (["export-trf"], 3, "--section"),
    ],
)
def test_a_slip_is_refused_with_its_reason(run, words, code, reason):
    desk = Desk(run, 7, section=SECTIONS, played=["1,3,1-0"])
    assert reason in desk.refused(*words, code=code)


def test_a_folder_without_the_player_is_wrong_usage(run, club):
    assert "Give NAME" in run("add-player", "club", code=2).stderr


def test_a_withdrawn_player_keeps_their_points_and_can_return(run):
    desk = Desk(run, 6)
    run("bye", 1, "--round", 2)
    run("fix", 1, 2, "--round", 3)
    desk.pair()
    warnings = run("withdraw", "alpha").stderr
    assert all(words in warnings for words in ("forfeit", "repair --absent 1", "round 3 is cancelled"))
    assert not fixed()
    assert "already withdrawn" in desk.refused("withdraw", 1)
    assert "swissopt return" in desk.refused("bye", 1)
    run("result", typed="1-0\n" * 3)
    boards, byes = desk.play()
    assert sorted(seated(boards) + byes) == list("23456")
    assert (desk.standings()["1"]["score"], desk.standings()["1"]["withdrawn"]) == (1, True)
    assert ["Alpha" in line for line in run("standings").stdout.splitlines() if "withdrawn" in line] == [True]
    run("return", 1)
    assert desk.entry("1")["byes"] == ""
    assert "withdrawn" not in desk.standings()["1"]
    assert "1" in seated(desk.pair()[0])


def test_a_withdrawal_can_be_announced(run):
    desk = Desk(run, 4)
    run("withdraw", 4, "--after", 1)
    assert "withdrawn" not in desk.standings()["4"]
    assert "4" in seated(desk.play()[0])
    assert "4" not in seated(desk.pair()[0])


def test_each_kind_of_bye_scores_as_announced(run):
    desk = Desk(run, 6)
    run("bye", 1, "--kind", "full")
    assert "in place of a full-point bye" in run("bye", 1).stdout
    run("bye", 2, "--kind", "full")
    run("bye", 3, "--kind", "zero")
    run("bye", 4)
    run("bye", 4, "--cancel")
    assert "is even" not in run("bye", 5, "--kind", "allocated").stderr
    assert "Cancel that first" in desk.refused("bye", 6, "--kind", "allocated", "--force")
    assert "asked for a bye" in desk.refused("fix", 1, 4, "--force")
    assert meetings(desk.play("draw")[0]) == meetings(["46"])
    scores = {player: row["score"] for player, row in desk.standings().items()}
    assert scores == {"1": 0.5, "2": 1, "3": 0, "4": 0.5, "5": 1, "6": 0.5}


def test_an_allocated_bye_in_an_even_field_is_warned_of(run):
    assert "is even" in Desk(run, 4).run("bye", 1, "--kind", "allocated").stderr


def test_the_bye_policy(run):
    desk = Desk(run, 4, settings="bye_rounds = [1, 2, 3]\nmax_byes = 1", played=["1,,half-bye 2,3,draw"])
    assert "rounds 1 and 2, and `max_byes` allows 1" in desk.refused("bye", 1)
    assert "only in rounds 1, 2 and 3" in desk.refused("bye", 2, "--round", 4, "--kind", "full")
    run("bye", 1, "--round", 5, "--kind", "zero")
    run("bye", 2)
    run("bye", 2, "--kind", "full")
    assert policy_breaches(Folder(Path(), print).load()) == []
    run("bye", 3, "--round", 4, "--force")
    (breach,) = policy_breaches(Folder(Path(), print).load())
    assert str(breach).startswith("Gamma")


def test_a_board_is_judged_with_the_games_still_to_come(run):
    desk = Desk(run, 8, rounds=7, played=["1,2,draw", "1,3,"])
    assert "--force" in desk.refused("fix", 3, 1)
    assert "--force" in desk.refused("fix", 1, 4)
    run("fix", 1, 4, "--round", 4)
    assert "--force" in desk.refused("fix", 4, 1, "--round", 6)


def test_fixing_and_cancelling_keep_the_comments(run):
    board = '[[fixed]]\nround = 1\nwhite = "Alpha"\nblack = 2\n'
    desk = Desk(run, 6, settings=f"# above\n{board}# below\n[points]\nbye = 0.5  # beside")
    assert "Cancel that first" in desk.refused("fix", 1, 3)
    run("fix", 3, 4)
    run("fix", 2, 1)
    run("fix", 4, 3, "--cancel")
    assert fixed() == [{"round": 1, "white": "2", "black": "1"}]
    assert all(f"# {word}" in Path("tournament.toml").read_text() for word in ("above", "below", "beside"))


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ("max_byes = -1", "from 0"),
        ("bye_rounds = [0]", "from 1"),
        ('look_ahead = "maybe"', "yes or no"),
        ('[[fixed]]\nwhite = "1"', "needs round"),
        ('[[fixed]]\nround = 1\nwhite = "9"', "not in the entry list"),
        ('[[fixed]]\nround = 1\nwhite = "1"\nblack = "Alpha"', "Alpha is fixed twice"),
    ],
)
def test_a_bad_setting_is_named_with_its_line(run, settings, reason):
    message = Desk(run, 4, settings=settings).refused("standings")
    assert reason in message
    assert "line" in message


def test_a_house_player_evens_the_field_and_takes_no_rank(run):
    desk = Desk(run, 3)
    run("add-player", "Host", "--house", "--rating", 2500)
    boards, byes = desk.play()
    assert (boards[0][0], byes) == ("4", [])
    ranking = desk.standings()
    assert [row["rank"] for row in ranking.values()] == [1, 2, 2, 4]
    assert (ranking["4"]["rank"], ranking["4"]["score"], ranking["4"]["house"]) == (4, 1, True)
    (line,) = [line.split() for line in run("standings").stdout.splitlines() if "Host" in line]
    assert (line[0], line[-1]) == ("-", "house")
    run("withdraw", 3)
    assert seated(desk.pair()[0]) == ["1", "2"]


def test_sections_are_shown_ranked_and_exported_apart(run):
    desk = Desk(run, 7, section=SECTIONS)
    upper, lower = run("solve-round", "--dry-run").stdout.split("Section: Junior")
    assert ("Section: Open" in upper, "Gamma" in upper, "Beta" in upper) == (True, True, False)
    assert "Bye: Zeta" in lower
    boards = json.loads(run("solve-round", "--json").stdout)["boards"]
    assert [(b["board"], b["section"]) for b in boards] == [(1, "Open"), (2, "Open"), (3, "Junior")]
    run("result", typed="1-0\ndraw\n1-0\n")
    ranking = desk.standings()
    assert [row["section"] for row in ranking.values()] == ["Open"] * 4 + ["Junior"] * 3
    assert [row["score"] for row in ranking.values()] == [1, 0.5, 0.5, 0, 1, 1, 0]
    assert [ranking[player]["rank"] for player in "1564"] == [1, 4, 1, 3]
    assert desk.standings("--section", "JUNIOR") == {player: ranking[player] for player in "246"}
    assert "Alpha" not in run("standings", "--section", "junior").stdout
    run("export-trf", ".", "junior.trf", "--section", "junior")
    run("import-trf", "junior.trf", "copy")
    assert [row["name"] for row in rows_of("copy/players.csv")] == ["Beta", "Delta", "Zeta"]
    assert [row["score"] for row in desk.standings("copy").values()] == [1, 1, 0]


def test_a_player_who_changed_sections_is_ranked_once(run):
    desk = Desk(run, 4, section="AABB", played=["1,3,0-1 2,4,1-0"])
    rows = json.loads(run("standings", "--json").stdout)["players"]
    assert [(row["id"], row["rank"]) for row in rows] == [("2", 1), ("1", 2), ("3", 1), ("4", 2)]
    assert "holds both" in desk.run("export-trf", "--section", "A").stderr


def test_json_has_no_section_key_without_sections(run):
    desk = Desk(run, 2)
    assert set(json.loads(run("solve-round", "--json").stdout)["boards"][0]) == {"board", "white", "black"}
    assert set(desk.standings()["1"]) == {"rank", "id", "name", "score", "tiebreaks"}
