"""What a release saved must open in every later one. The files in released/ are never edited."""

import json
import re
import shutil
from pathlib import Path

import pytest

RELEASED = Path(__file__).parent / "released"


def test_a_format_1_folder_opens_whole(run, tmp_path):
    shutil.copytree(RELEASED / "format-1" / "event", tmp_path / "event")

    assert "as published: rounds 1, 2" in run("check", "event").stdout
    standings = json.loads(run("standings", "event", "--json").stdout)["players"]
    scores = {player["id"]: player["score"] for player in standings}
    assert scores == {"1": 2, "3": 2, "2": 1, "4": 1, "6": 0.5, "5": 0.5, "7": 0}
    reasons = json.loads(run("explain", "event", "Odysseus", "--json").stdout)["reasons"]
    assert reasons[0]["rule"] == "corrected-since"
    assert json.loads(run("prizes", "event", "--json").stdout)["cash"] == {"1": 50, "3": 50}

    third = json.loads(run("solve-round", "event", "--json").stdout)
    assert third["rules"] == "colors-first"
    assert [(board["white"], board["black"]) for board in third["boards"]] == [
        ("3", "1"),
        ("4", "2"),
        ("7", "5"),
    ]
    assert "555 0101" in (tmp_path / "event" / "players.csv").read_text(encoding="utf-8-sig")


def test_a_format_1_folder_goes_on_from_the_middle_of_a_round_of_two_sections(run, tmp_path):
    """The juniors have their results of round 2. The games expected are those that the release pairs."""
    shutil.copytree(RELEASED / "format-1" / "sections", tmp_path / "event")

    juniors = json.loads(run("solve-round", "event", "--section", "Junior", "--json").stdout)["boards"]
    run("result", "event", 1, "draw", 2, "draw", 3, "draw")
    adults = json.loads(run("solve-round", "event", "--json").stdout)["boards"]

    third = {board["board"]: (board["white"], board["black"]) for board in adults + juniors}
    assert third == dict(
        enumerate([("1", "6"), ("5", "7"), ("4", "2"), ("10", "9"), ("8", "13"), ("12", "11")], start=1)
    )
    assert json.loads(run("check", "event", "--json").stdout) == {
        "ok": True,
        "reproduced": [1, 2, 3],
        "findings": [],
    }


def test_a_format_1_folder_is_saved_with_nothing_of_teams(run, tmp_path, contents):
    """The release refuses a setting or a record that it does not know, and a director may go back to it."""
    shutil.copytree(RELEASED / "format-1" / "event", tmp_path / "event")
    run("solve-round", "event")
    run("result", "event", 1, "draw")
    run("result", "event", 1, "0F-0F", "--round", 1)

    saved = {file: data for file, data in contents(tmp_path / "event").items() if file.suffix != ".html"}
    assert saved[tmp_path / "event" / "rounds" / "03.csv"].decode("utf-8-sig").splitlines()[0] == (
        "board,white,white_name,result,black,black_name"
    )
    assert [file.name for file, data in saved.items() if re.search(rb"teams|_team|match_|seat", data)] == []


def test_a_format_1_scenario_and_its_rules_file_run(run):
    scenario = RELEASED / "format-1" / "scenario.toml"
    variants = json.loads(run("compare", scenario, "--jobs", 1, "--out", "out", "--json").stdout)["variants"]
    cells = [(variant["sweep"]["rounds"], variant["name"], variant["tournaments"]) for variant in variants]
    assert cells == [(rounds, name, 2) for rounds in "23" for name in ("club", "colors-first", "level")]


@pytest.mark.parametrize(
    "own",
    [
        {"Match #": "3", "Match": "x"},
        {"match": "1", "Match board": "left"},
        {"match": "1", "match_board": "1"},
    ],
)
def test_columns_about_a_match_stay_the_directors_own_where_no_teams_play(run, tmp_path, own):
    shutil.copytree(RELEASED / "format-1" / "event", tmp_path / "event")
    file = tmp_path / "event" / "rounds" / "01.csv"
    header, *rows = file.read_text("utf-8-sig").splitlines()
    notes = "," + ",".join(own.values())
    file.write_text("\n".join([",".join([header, *own]), *(row + notes for row in rows)]), "utf-8")

    run("result", "event", 1, "0F-0F", "--round", 1)
    run("solve-round", "event")

    assert all(row.endswith(notes) for row in file.read_text("utf-8-sig").splitlines()[1:])
    assert b"seat" not in (tmp_path / "event" / "rounds" / "03.known.json").read_bytes()
