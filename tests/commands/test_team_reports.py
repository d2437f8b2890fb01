"""A team event's files for other programs: the TRF, the engine's answers, PGN and rating reports."""

import random
from dataclasses import replace
from pathlib import Path

import pytest

import swissopt
from swissopt.commands.trf_engine.program import run_engine
from swissopt.director.rounds.pair import pair_next_round
from swissopt.formats.store import State
from swissopt.formats.trf import format_trf
from swissopt.formats.uschess.crosstable import crosstables
from swissopt.models.errors import InputError
from swissopt.models.sections import sections_of
from swissopt.models.teams.settings import Score
from swissopt.scoring.ratings.changes import estimates_of
from swissopt.tests.support.team_events import TEAMS, team_event, team_players, with_results


def swiss(played):
    return team_event(5, 2, played=played, rules="fide-team", rounds=3)


def saved(event, name="cup.trf"):
    Path(name).write_bytes(format_trf(event).encode())
    return name


def test_the_engine_pairs_and_checks_by_team_numbers(run, capsys):
    assert run_engine([saved(swiss(0)), "-p"]) == 0
    assert capsys.readouterr().out == "3\n1 3\n4 2\n5 0\n"
    event = swiss(1)
    other_lot = replace(event.settings, first_color=event.settings.first_color.opposite)
    assert run_engine([saved(event), "-c"]) == 0
    assert capsys.readouterr().out.split() == ["cup:", "Round", "#1"]
    assert run_engine(["--rules", "fide-team", saved(replace(event, settings=other_lot)), "-c"]) == 0
    assert "3 - 1 1 - 3 2 - 4 4 - 2" in " ".join(capsys.readouterr().out.split())


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--dutch cup.trf -p", "Use --rules fide-team"),
        ("--rules fide-team open.trf -p", "is an individual event"),
        ("cup.trf -p -l", "-l is for individual events"),
        ("cup.trf -g -o made.trf", "-g is for individual events"),
        ("--rules fide-team -g -o made.trf", "-g is for individual events"),
    ],
)
def test_the_engine_refuses_what_does_not_fit_teams(run, capsys, words, message):
    event = swiss(0)
    saved(event), saved(replace(event, settings=replace(event.settings, rules="fide-dutch")), "open.trf")
    assert run_engine(words.split()) == 3
    assert message in capsys.readouterr().err


def test_the_engine_refuses_baku_on_game_points(run, capsys):
    event = team_event(4, 2, rules="fide-team", rounds=3, primary=Score.GAME_POINTS)
    assert run_engine([saved(event), "-p", "-b"]) == 3
    assert "Leave out -b" in capsys.readouterr().err


def test_points_for_a_free_round_are_noted_with_the_settings_of_teams(run):
    text = format_trf(team_event(3, 2, played=1)).replace("320  0.0  0.0", "320  1.0  1.0")
    Path("cup.trf").write_bytes(text.encode())
    assert "`bye_match_points = 0`" in run("import-trf", "cup.trf", "cup").output


def test_an_imported_event_is_exported_alike_and_paired_on(run):
    run("import-trf", saved(swiss(2)), "first")
    run("export-trf", "first", "first.trf")
    run("import-trf", "first.trf", "second")
    run("export-trf", "second", "second.trf")
    assert Path("first.trf").read_bytes() == Path("second.trf").read_bytes()
    assert len(swissopt.open_tournament("second").pair()) > 0
    run("check", "second")


def test_a_team_file_is_not_imported_under_rules_for_players(run):
    assert "is a team event" in run("import-trf", saved(swiss(1)), "cup", "--rules", "club", code=3).stderr
    assert not Path("cup").exists()
    with pytest.raises(InputError, match="is a team event"):
        swissopt.read_trf("cup.trf", rules="fide-dutch")


def test_pgn_headers_name_the_teams_the_match_and_its_board(run):
    run("import-trf", saved(swiss(1)), "cup")
    run("export-pgn", "cup", "games.pgn")
    last = Path("games.pgn").read_text(encoding="utf-8").split("[Event")[-1]
    tags = {
        '[Round "1.2"]',
        '[Board "2"]',
        '[White "Birch 2"]',
        '[WhiteTeam "Birch"]',
        '[BlackTeam "Dogwood"]',
    }
    assert tags <= set(last.splitlines())


def test_only_a_players_own_games_count_for_rating():
    """Cedar has one player, so Aspen's second wins by forfeit. Elm has the bye, and reserves rest."""
    players = tuple(replace(p, uscf_id="12345678") for p in team_players(5, 2) if p.id not in ("C2", "C3"))
    settings = replace(swiss(0).settings, teams=replace(swiss(0).settings.teams, order=tuple(TEAMS[:5])))
    event = pair_next_round(State(replace(swiss(0), settings=settings, players=players))).state.tournament
    event = with_results(event, random.Random(0))
    games = {player: each.games for player, each in estimates_of(sections_of(event)[0]).items() if each.games}
    assert games == dict.fromkeys(["A1", "B1", "B2", "C1", "D1", "D2"], 1)
    (table,) = crosstables(event, lambda number, game: "")
    assert {player for player, row in table.cells.items() if row[1].opponent} == set(games)
    assert (table.cells["A2"][1].letter, table.cells["E1"][1].letter) == ("X", "U")
