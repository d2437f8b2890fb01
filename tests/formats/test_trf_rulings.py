"""Postponed games, bonus and penalty points and the place of points among the tiebreaks, in a TRF."""

import random
import subprocess
import sys
from dataclasses import replace
from fractions import Fraction
from importlib.util import find_spec

import pytest

from swissopt.commands.trf_engine.checker import pairs_of
from swissopt.commands.trf_engine.next_round import pair_file
from swissopt.formats.trf import format_trf, parse_trf, read_trf
from swissopt.models.errors import InputError
from swissopt.models.players import Player
from swissopt.models.rounds import Color, Result
from swissopt.models.rulings import Adjustment
from swissopt.models.settings import Settings
from swissopt.models.tournament import Tournament
from swissopt.systems.event.planning import plan_round

needs_gacrux = pytest.mark.skipif(not find_spec("gacrux"), reason="needs gacrux")
RULINGS = (
    Adjustment("1", Fraction(-5, 2), round=1),
    Adjustment("9", Fraction(1), round=2),
    Adjustment("7", Fraction(1, 2)),
    Adjustment("4", Fraction(-1), standings_only=True),
)


def weekly(seed=0, postponed=(), **settings):
    """Three rounds of twelve players, with board 2 postponed in the given rounds."""
    dice = random.Random(seed)
    players = tuple(Player(str(n), f"Name{n}", 2100 - 20 * n) for n in range(1, 13))
    event = Tournament(Settings(rules="fide-dutch", rounds=6, first_color=Color.WHITE, **settings), players)
    for number in (1, 2, 3):
        round_ = plan_round(event).round
        results = [dice.choice((Result.WHITE_WINS, Result.BLACK_WINS, Result.DRAW)) for _ in round_.games]
        if number in postponed:
            results[1] = Result.POSTPONED
        games = tuple(replace(g, result=result) for g, result in zip(round_.games, results, strict=True))
        event = replace(event, rounds=(*event.rounds, replace(round_, games=games)))
    return event


def by_gacrux(path):
    command = [
        sys.executable,
        "-m",
        "gacrux.pairingchecker",
        "-i",
        path,
        "-f",
        "TRF",
        "-m",
        "dutch",
        "-p",
        "-dT",
    ]
    rows = subprocess.check_output(command, text=True).strip().splitlines()
    return [tuple(row.split()) for row in rows[1:]]


@needs_gacrux
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("kind", [{"postponed": (1, 2)}, {"adjustments": RULINGS}])
def test_gacrux_and_the_engine_pair_the_events_own_round_from_its_export(tmp_path, seed, kind):
    event, path = weekly(seed, **kind), tmp_path / "weekly.trf"
    path.write_bytes(format_trf(event).encode())
    own = [(game.white, game.black) for game in plan_round(event).round.games]
    assert by_gacrux(path) == pairs_of(pair_file(path)) == own


@needs_gacrux
def test_the_engine_values_an_unknown_result_as_the_file_does(tmp_path):
    event, path, heard = weekly(postponed=(1, 3)), tmp_path / "weekly.trf", []
    text = format_trf(event)
    waiting = [side for r in event.rounds for game in r.postponed_games for side in (game.white, game.black)]
    lines = [
        f"{line[:80]}{float(line[80:84]) - waiting.count(line[4:8].strip()) / 2:4.1f}{line[84:]}"
        if line.startswith("001")
        else line
        for line in text.splitlines()
    ]
    path.write_text("\n".join(["162  X 0.0", *lines, ""]))

    assert by_gacrux(path) == pairs_of(pair_file(path))
    assert by_gacrux(path) != [(game.white, game.black) for game in plan_round(event).round.games]
    read_trf(path, heard.append)
    assert "pairs a postponed game as a draw" in str(heard[0])


def test_postponed_games_come_back_and_make_the_report_provisional():
    event, heard = weekly(postponed=(1, 2)), []
    text = format_trf(event, warn=heard.append)

    assert parse_trf(text, "weekly.trf", pytest.fail).rounds == event.rounds
    assert "provisional" in str(heard[0])
    assert "Name8 - Name2 (round 1)" in str(heard[0])
    assert "(round 2)" in str(heard[0])


def test_bonus_and_penalty_points_come_back():
    event = weekly(adjustments=RULINGS)
    back = parse_trf(format_trf(event), "weekly.trf", pytest.fail)
    assert (back.settings.adjustments, back.rounds) == (RULINGS, event.rounds)


def test_a_penalty_for_nobody_is_refused():
    with pytest.raises(InputError, match="players from column 24"):
        parse_trf(format_trf(weekly()) + "299          -1.0  002", "weekly.trf", pytest.fail)


@pytest.mark.parametrize(
    ("codes", "record"), [(("WIN", "PTS", "BH"), "212 WIN,PTS,BH"), (("BH", "SB"), "202 BH,SB")]
)
def test_points_keep_their_place_among_the_tiebreaks(codes, record):
    text = format_trf(weekly(tiebreaks=(*codes, "LOTS")))
    assert record in text.splitlines()
    assert parse_trf(text, "weekly.trf", pytest.fail).settings.tiebreaks == codes
