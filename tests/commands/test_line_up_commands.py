"""A round of a team event by commands."""

import json
from pathlib import Path

import pytest
from support.team_events import team_event

from swissopt.formats.folder.store import Folder


@pytest.fixture
def cup(run):
    """Five teams on two boards. Round 1 is Aspen - Cedar and Dogwood - Birch, and Elm has the bye."""
    Folder.create(Path("cup"), team_event(5, 2, rules="fide-team", rounds=3), print)
    return run


def test_a_round_is_shown_by_matches_with_the_bye(cup):
    text = cup("solve-round", "cup", "--dry-run").stdout
    assert "Match 2: Dogwood (0) - Birch (0)" in text
    assert "Bye: Elm\n" in text
    answer = json.loads(cup("solve-round", "cup", "--dry-run", "--json").stdout)
    assert answer["team_byes"] == [{"id": "5", "name": "Elm"}]
    assert answer["matches"][1] == {
        "match": 2,
        "white": "4",
        "black": "2",
        "white_name": "Dogwood",
        "black_name": "Birch",
        "boards": [3, 4],
        "white_players": ["D1", "D2"],
        "black_players": ["B1", "B2"],
    }


def test_a_line_up_is_handed_in_and_kept_in_the_settings_file(cup):
    before = Path("cup/tournament.toml").read_text()
    assert "has handed in this line-up" in cup("lineup", "cup", "Aspen", "-", "A3").stdout
    assert 'round = 1\nteam = "Aspen"\nplayers = ["-", "A3"]' in Path("cup/tournament.toml").read_text()
    assert "roster's order" in cup("lineup", "cup", "Aspen", "--cancel").stdout
    assert Path("cup/tournament.toml").read_text().strip() == before.strip()
    typed = '[[lineup]]\nround = 1\nteam = "{}"\nplayers = {}\n'
    tables = ("birch", '["", "Birch 3"]'), ("Cedar", '["C1", "Gone"]'), ("Oak", '["A1"]')
    Path("cup/tournament.toml").write_text(before + "".join(typed.format(*table) for table in tables))
    told = cup("solve-round", "cup").output
    assert "Gone does not play for Cedar" in told
    assert "has no team 'Oak'" in told
    assert "Not playing for Birch: Birch 1 (id B1); Birch 2 (id B2)." in cup("lineup", "cup", "Birch").stdout


def test_a_round_runs_from_line_ups_to_the_next(cup, contents):
    cup("solve-round", "cup")
    assert "Not playing for Aspen: Aspen 3 (id A3)." in cup("lineup", "cup", "asp").stdout
    assert "(empty board)" in cup("lineup", "cup", "Birch", "-", "B3").stdout
    assert "match 1, Aspen - Cedar: 0.5-0.5 so far" in cup("result", "cup", 1, "draw").stdout
    before = contents(Path("cup"))
    assert "add --force" in cup("lineup", "cup", "Aspen", "A2", "A3", code=3).stderr
    assert "forfeit cup Aspen`" in cup("lineup", "cup", "Aspen", "-", code=3).stderr
    assert "Give TEAM" in cup("forfeit", "cup", code=2).stderr
    assert "round 1, match 1, Aspen - Cedar: board 2\n" in cup("solve-round", "cup", code=3).stderr
    assert "match 1, Aspen - Cedar: board 1\n" in cup("unpair", "cup", code=3).stderr
    assert contents(Path("cup")) == before
    assert "match 2, Dogwood - Birch: 2-0 by forfeit" in cup("forfeit", "cup", "Birch").stdout
    status = json.loads(cup("status", "cup", "--json").stdout)
    assert ([match["match"] for match in status["open_matches"]], status["hand_edits"]) == ([1], [])
    assert "Aspen - Cedar: 1.5-0.5\n" in cup("result", "cup", 2, "0-1").stdout
    assert "Round 2 of 3 has 5 teams to pair." in cup("status", "cup").stdout
    assert "Aspen (2)" in cup("solve-round", "cup", "--dry-run").stdout
    assert "found as published: round 1" in cup("check", "cup").stdout


def test_a_line_up_that_is_edited_by_hand_needs_only_confirming(cup):
    cup("solve-round", "cup")
    file = Path("cup/rounds/01.csv")
    file.write_text(file.read_text("utf-8-sig").replace("A2,Aspen 2", "A3,Aspen 3"), "utf-8")
    assert len(json.loads(cup("status", "cup", "--json").stdout)["hand_edits"]) == 2
    cup("check", "cup", "--confirm")
    audit = json.loads(cup("check", "cup", "--json").stdout)
    assert (audit["findings"], audit["reproduced"]) == ([], [1])
    cup("lineup", "cup", "Aspen", "A1", "A2")
    assert json.loads(cup("status", "cup", "--json").stdout)["hand_edits"] == []


def test_the_prompt_names_the_teams_and_knows_a_reserve(cup):
    cup("solve-round", "cup")
    asked = cup("result", "cup", typed="1\nAspen 3 1\n", code=3).output
    assert "board 2, Cedar 2 (Cedar) - Aspen 2 (Aspen)?" in asked
    assert "lineup cup Aspen PLAYERS`" in asked


def test_a_change_to_an_earlier_match_says_where_it_is_noted(cup):
    cup("solve-round", "cup")
    assert "corrections.csv" not in cup("forfeit", "cup", "Birch").output
    cup("result", "cup", 1, "draw", 2, "draw")
    cup("solve-round", "cup")
    assert "corrections.csv" in cup("forfeit", "cup", "Aspen", "--round", 1, "--force").output
    assert "corrections.csv" in cup("lineup", "cup", "Birch", "B1", "B3", "--round", 1, "--force").output


def test_remedies_name_the_section_of_a_club_with_a_team_in_each(run):
    rows = (f"{t} {s} {n},{t},{s}\n" for s in ("Open", "Youth") for t in "ABCD" for n in ("one", "two"))
    Path("clubs.csv").write_text("name,team,section\n" + "".join(rows))
    run("init", "cup", "--players", "clubs.csv", "--rules", "team-round-robin", "--boards", 2)
    run("solve-round", "cup")
    run("forfeit", "cup", "A", "--section", "Youth")
    run("result", "cup", 1, "0F-1F", *(word for board in (2, 3, 4, 7, 8) for word in (board, "draw")))
    told = run("solve-round", "cup").stderr
    assert "withdraw cup --team A --section Youth" in told
    assert "lineup cup A PLAYERS --section Open" in told


def test_status_tells_teams_that_are_away_from_players(cup):
    cup("withdraw", "cup", "--team", "Elm")
    cup("bye", "cup", "--team", "Birch")
    cup("withdraw", "cup", "A2")
    assert cup("status", "cup").stdout.splitlines()[2:6] == [
        "Round 1 of 3 has 3 teams to pair.",
        "  Aspen 2 (id A2): withdrawn",
        "  Team Birch: half-point bye",
        "  Team Elm: withdrawn",
    ]
