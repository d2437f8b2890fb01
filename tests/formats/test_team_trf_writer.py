"""Team events survive a TRF, and gacrux reads them as swissopt does."""

import random
import subprocess
import sys
from dataclasses import replace
from fractions import Fraction

import pytest

from swissopt.commands.trf_engine.checker import pairs_of
from swissopt.commands.trf_engine.next_round import pair_file
from swissopt.formats.trf import format_trf, parse_trf
from swissopt.models.rounds import Color, PlayerOutcome, Round
from swissopt.models.rulings import Adjustment
from swissopt.models.sections import sections_of
from swissopt.models.settings import KeepApart, Settings
from swissopt.models.teams.entrants import team_section
from swissopt.models.teams.line_ups import match_rows
from swissopt.models.teams.matches import team_rounds
from swissopt.models.teams.rosters import teams_of
from swissopt.models.teams.settings import ColorType, Score, TeamSettings
from swissopt.models.tournament import Tournament
from swissopt.systems.event.ranking import standings_of
from swissopt.systems.registry import system_of
from swissopt.tests.support.team_events import team_event, team_players, with_results

ASKED = (PlayerOutcome.FULL_BYE, PlayerOutcome.HALF_BYE, PlayerOutcome.ABSENT)


def eventful(seed):
    """Return a Swiss after three of five rounds, with all that a TRF has a record for."""
    rng = random.Random(seed)
    boards, primary = rng.randint(2, 5), rng.choice(list(Score))
    teams = TeamSettings(
        boards,
        board_colors=rng.choice(["WB", "WBBW"]),
        primary=primary,
        secondary_for_colors=rng.random() < 0.5,
        color_type=rng.choice(list(ColorType)),
        bye_match_points=rng.choice([None, Fraction(2)]),
    )
    changes = {
        "B": {"byes": ((rng.randint(2, 5), rng.choice(ASKED)),)},
        "C": {"first_round": rng.randint(1, 3)},
        "D": {"last_round": rng.randint(2, 5)},
    }
    players = [replace(p, **changes.get(p.id[0], {})) for p in team_players(rng.randint(10, 12), boards)]
    settings = Settings(
        rules="fide-team",
        rounds=5,
        first_color=rng.choice(list(Color)),
        teams=teams,
        keep_apart=(KeepApart(("A2", "F1", "G1"), last_round=4),),
        adjustments=(Adjustment("E1", Fraction(-1), round=2),) * rng.randint(0, 1),
        acceleration="baku" if primary is Score.MATCH_POINTS and rng.random() < 0.5 else "",
    )
    event = Tournament(settings, tuple(players))
    for _ in range(3):
        event = with_results(replace(event, rounds=(*event.rounds, shuffled(event, rng))), rng, 0.3)
    return event


def shuffled(event, rng):
    """Return the next round, with some teams out of order and some lower boards empty."""
    (section,) = sections_of(event)
    paired, settings = system_of(event.settings).pair(section).round, event.settings.teams
    games, byes = [], list(paired.byes)
    for match in team_rounds([paired], teams_of(section), event.settings)[0].matches:
        line_ups = []
        for team in (match.white, match.black):
            ids = rng.sample([player.id for player in team.roster], settings.boards)
            ids = sorted(ids) if rng.random() < 0.6 else ids
            line_ups.append([ids[0], *(None if rng.random() < 0.15 else player for player in ids[1:])])
        if rng.random() < 0.2:
            line_ups = [line_up[::-1] for line_up in line_ups]
        played, unopposed = match_rows(match.number, *line_ups, settings)
        games, byes = games + played, byes + unopposed
    return Round(paired.number, tuple(games), tuple(byes))


def by_name(event):
    """Return every board of every match, and every bye that scores, without the ids that a TRF changes."""
    (section,) = sections_of(event)
    names = {None: None} | {player.id: player.name for player in event.players}
    return [
        {
            (m.white.name, m.black.name, *((names[s.player], s.outcome) for b in m.boards for s in b.sides))
            for m in round_.matches
        }
        | {(team.name, kind) for team, kind in round_.byes if kind is not PlayerOutcome.ABSENT}
        for round_ in team_rounds(section.rounds, teams_of(section), event.settings)
    ]


def round_trip(event, edition="2026"):
    warnings, text = [], format_trf(event, edition)
    again = parse_trf(text, "cup.trf", warnings.append)
    assert not warnings
    assert format_trf(again, edition) == text
    assert by_name(again) == by_name(event)
    return again


@pytest.mark.parametrize("seed", range(4))
def test_export_import_and_export_give_the_same_file_and_matches(seed):
    event = eventful(seed)
    for edition in ("2026", "16"):
        again = round_trip(event, edition)
        assert again.settings.teams.primary is event.settings.teams.primary
        assert again.settings.teams.color_type is event.settings.teams.color_type


@pytest.mark.parametrize("rules", ["team-round-robin", "team-double-round-robin"])
def test_a_round_robin_in_play_keeps_its_rules_and_scores(rules):
    event = team_event(5, 2, played=2, paired=True, rules=rules, primary=Score.GAME_POINTS)
    again = round_trip(event)
    assert (again.settings.rules, again.settings.teams.primary) == (rules, Score.GAME_POINTS)
    assert list(standings_of(again).table["score"]) == list(standings_of(event).table["score"])


def test_teams_whose_names_would_be_written_alike_stay_apart():
    long = "The chess club of the old harbor town "
    players = [replace(p, other=(("team", long + p.id[0]),)) for p in team_players(2, 2)]
    warnings = []
    text = format_trf(Tournament(Settings(rules="fide-team"), tuple(players)), warn=warnings.append)
    names = parse_trf(text, "cup.trf", print).settings.teams.order
    assert names == ("The chess club of the old harbor", "The chess club of the old (2)")
    assert sum("does not fit" in str(warning) for warning in warnings) == 2


def gacrux(program, path, *words):
    command = [sys.executable, "-m", f"gacrux.{program}", "-i", str(path), "-d", "T", *words]
    return subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stdout


def test_gacrux_accepts_the_free_rounds_of_a_round_robin(tmp_path):
    pytest.importorskip("gacrux")
    event, path = team_event(5, 2, played=3), tmp_path / "cup.trf"
    path.write_bytes(format_trf(event).encode())
    assert "320  0.0  0.0 001 004 002" in path.read_text(encoding="utf-8")
    assert "Check: True" in gacrux("pairingchecker", path, "-c")


@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.long) for n in range(1, 24))])
def test_gacrux_finds_the_same_rounds_and_scores_in_an_export(seed, tmp_path):
    pytest.importorskip("gacrux")
    event, path = eventful(seed), tmp_path / "cup.trf"
    path.write_bytes(format_trf(event, "16" if seed % 4 == 3 else "2026").encode())
    assert "Check: True" in gacrux("pairingchecker", path, "-c", "-n", "3")
    theirs = gacrux("pairingchecker", path, "-p", "-n", "4").split()[1:]
    assert set(zip(theirs[::2], theirs[1::2], strict=True)) == set(pairs_of(pair_file(path, "fide-team")))
    view = team_section(sections_of(event)[0])
    assert len(view.present()) == len(theirs) - theirs.count("0")
    rows = [
        row.split()
        for row in gacrux("tiebreakchecker", path, "-s", "-r", "-n", "3", "-t", "PTS").splitlines()
    ]
    table = standings_of(event).table
    scores = dict(zip(table["id"], map(float, table["score"]), strict=True))
    assert {row[1]: float(row[2]) for row in rows if row and row[0].isdigit()} == scores
