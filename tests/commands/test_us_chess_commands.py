"""`us-chess` through the commands."""

import json
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest
from support.desk import Desk, meetings, seated

# Everybody drew, so 1 and 5 are due Black, 2 and 6 White, and so on. Neighbors are 50 points apart.
DRAWN = ["1,4,draw 3,2,draw 5,8,draw 7,6,draw"]
NATURAL = meetings(["15", "26", "37", "48"])
TRIOS = ["1,4,draw 2,5,draw 3,6,draw", "5,1,draw 6,2,draw 4,3,draw", "1,6,draw 2,4,draw 3,5,draw"]


@pytest.fixture
def event(run):
    return partial(Desk, run, rules="us-chess")


def said(run, *words):
    return " ".join(run(*words).stdout.split())


@pytest.mark.parametrize(
    ("table", "switched"),
    [
        ("", True),
        ("equalization_limit = 49", False),
        ("equalization_limit = 50\nalternation_limit = 0", True),
        ('equalization_limit = 0\nvariations = ["29e5H"]', True),
    ],
)
def test_the_settings_reach_the_pairing(event, run, table, switched):
    boards, _ = event(8, played=DRAWN, settings=f"[us_chess]\n{table}").pair()
    assert (meetings(boards) != NATURAL) is switched
    assert "[us_chess]" in Path("tournament.toml").read_text()


@pytest.mark.parametrize(
    ("line", "remedy"),
    [
        ("alternation_limit = -1", "whole number"),
        ("equalization_limit = 1.5", "whole number"),
        ("equalisation_limit = 100", "equalization_limit"),
        ('variations = ["29L1"]', "28L2a"),
        ('variations = ["28R1"]', "added-score"),
    ],
)
def test_a_bad_setting_is_refused_with_a_remedy(event, line, remedy):
    message = event(4, settings=f"[us_chess]\n{line}").refused("solve-round")
    assert "tournament.toml" in message
    assert remedy in message


def test_added_score_pairs_quarters_and_ends_after_round_two(event, run):
    desk = event(8, settings='acceleration = "added-score"')
    assert desk.play("draw")[0] == [("1", "3"), ("4", "2"), ("5", "7"), ("8", "6")]
    assert all((int(a) < 5) == (int(b) < 5) for a, b in desk.play("draw")[0])
    assert all((int(a) < 5) != (int(b) < 5) for a, b in desk.pair()[0])


def test_one_toss_serves_every_section(event):
    boards, _ = event(8, section="AAAABBBB").pair()
    assert boards == [("1", "3"), ("4", "2"), ("5", "7"), ("8", "6")]


def test_no_switch_touches_a_fixed_board(event, run):
    desk = event(8, played=DRAWN)
    run("fix", 1, 5)
    boards, _ = desk.pair()
    assert ("1", "5") in boards
    assert seated(boards) == list("12345678")


@pytest.mark.parametrize(("options", "spared"), [((), True), (("--started", 1), False)])
def test_a_repair_gives_a_second_free_point_only_as_a_last_resort(event, run, options, spared):
    event(4, played=["1,3,1-0 2,,full-bye 4,,absent", "4,3, 2,1,"])
    answer = json.loads(run("repair", "--absent", 1, *options, "--yes", "--json").stdout)
    assert (answer["byes"] != ["2"]) == spared


def test_a_repair_breaks_no_board_for_color(event, run):
    event(8, played=DRAWN).pair()
    answer = json.loads(run("repair", "--absent", 1, "--absent", 7, "--yes", "--json").stdout)
    assert (len(answer["removed"]), len(answer["added"])) == (2, 1)


@pytest.mark.parametrize("seed", range(3))
def test_look_ahead_completes_five_rounds_of_six_players(event, seed):
    desk = event(6, settings="look_ahead = true")
    games = [game for n in range(5) for game in desk.play(("1-0", "draw", "0-1")[n * seed % 3])[0]]
    assert len(meetings(games)) == 15


def test_allow_gives_one_rematch_at_a_dead_end(event):
    desk = event(6, played=TRIOS)
    assert "--allow no-rematch" in desk.refused("solve-round", code=1)
    boards, _ = desk.pair("--allow", "no-rematch")
    assert sum((int(a) < 4) != (int(b) < 4) for a, b in boards) == 1


@pytest.mark.parametrize(("settings", "played"), [("", 3), ('acceleration = "added-score"', 1)])
def test_an_event_is_checked_exported_and_paired_alike_by_the_engine(event, run, settings, played):
    desk = event(11, settings=settings)
    for result in ("1-0", "draw", "0-1")[:played]:
        desk.play(result)
    assert json.loads(run("check", "--json").stdout)["findings"] == []
    run("export-trf", ".", "event.trf")
    engine = [sys.executable, "-m", "swissopt.engine", "--rules", "us-chess", "event.trf", "-p"]
    lines = subprocess.run(engine, capture_output=True, text=True, check=True).stdout.splitlines()
    boards, byes = desk.pair()
    assert [tuple(line.split()) for line in lines[1:]] == [*boards, (byes[0], "0")]


def test_a_switch_is_explained_as_a_director_would(event, run):
    event(8, played=DRAWN).pair()
    sentence = "differ by 50, inside the 200-point limit. So Alpha meets Zeta."
    assert sentence in said(run, "explain", 1)
    run("report")
    assert sentence in Path("report.html").read_text(encoding="utf-8")


def test_a_switch_beyond_the_limit_is_named(event, run):
    event(8, played=DRAWN, settings="[us_chess]\nequalization_limit = 49").pair()
    assert "differ by 50, beyond the 49-point limit" in said(run, "explain", 1, "--why-not", 6)


def test_an_interchange_that_would_do_as_well_yields_to_a_small_transposition(event, run):
    event(8, played=["1,5,1-0 3,6,1-0 7,2,0-1 8,4,0-1"]).pair()
    told = said(run, "explain", "Alpha", "--why-not", "Beta")
    assert told.count("differ by 50, inside the") == 2
    assert "A small switch inside one half of the group comes before a switch between the halves." in told


def test_the_models_of_the_switches_are_exported(event, run):
    event(8, played=DRAWN).pair()
    run("explain", "--export-model", "models")
    assert '"color-switch"' in Path("models/levels.json").read_text()
