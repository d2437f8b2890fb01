"""Ask bbpPairings and gacrux for their answers, and explain a difference if its cause is a known one."""

import re
import subprocess
from dataclasses import replace
from pathlib import Path

from measure import gacrux_pairing

from swissopt.commands.trf_engine.checker import NO_OPPONENT, Pair, pairs_of
from swissopt.models.entries import players_to_pair
from swissopt.models.features import position_of
from swissopt.models.position import Float
from swissopt.models.rounds import PlayerOutcome
from swissopt.models.tournament import Tournament
from swissopt.solver.pairing import pair_position
from swissopt.systems.event.rule_sets import rule_set

Answer = list[Pair]  # in board order, and empty if no legal pairing exists

SECOND_BYE = "bbpPairings gives the bye to a player barred by C2"
WORTHLESS_BYE = "bbpPairings counts no downfloat for a bye worth no more than a loss"


class RefusedError(Exception):
    """A peer did not accept a file."""


def bbp_pairs(bbp: Path, trf: Path) -> Answer:
    done = _run([bbp, "--dutch", trf, "-p"])
    if done.returncode not in (0, 1):
        raise RefusedError(f"bbpPairings refuses the file: {done.stderr.strip()}")
    return _pairs(done.stdout)


def bbp_disputes(bbp: Path, trf: Path, rounds: int) -> list[int]:
    """Return which of the first `rounds` bbpPairings' checker does not reproduce."""
    done = _run([bbp, "--dutch", trf, "-c"])
    parts = re.split(r"(?m)^.*: Round #\d+$", done.stdout)[1:]
    if done.returncode or len(parts) < rounds:
        raise RefusedError(f"bbpPairings refuses the file: {done.stderr.strip()}")
    return [number for number, part in enumerate(parts[:rounds], start=1) if part.strip()]


def gacrux_pairs(trf: Path) -> Answer:
    done = _run(gacrux_pairing(trf))
    if not re.match(r"\d+\s", done.stdout):
        raise RefusedError(f"gacrux refuses the file: {(done.stdout + done.stderr).strip()[-200:]}")
    return _pairs(done.stdout)


def _run(command: list[str | Path]) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", check=False)


def _pairs(output: str) -> Answer:
    words = output.split()[1:]
    return list(zip(words[::2], words[1::2], strict=True))


def known_cause(before: Tournament, theirs: Answer) -> str | None:
    """Return the known divergence that accounts for bbpPairings' answer, if one does."""
    position = position_of(before, players_to_pair(before))
    for player in position.players:
        if (player.id, NO_OPPONENT) in theirs and (player.had_bye or player.had_win_points_unplayed):
            return SECOND_BYE
    points = before.settings.points
    if not theirs or points.of(PlayerOutcome.BYE) > points.loss:
        return None
    # This counts as the cause only if taking those floats away gives bbpPairings' very round.
    players = position.players
    for round_, name in zip(reversed(before.rounds), ("last_float", "float_before_last"), strict=False):
        had_bye = {bye.player for bye in round_.byes if bye.kind is PlayerOutcome.BYE}
        players = tuple(replace(p, **{name: Float.NONE}) if p.id in had_bye else p for p in players)
    again = pair_position(replace(position, players=players), rule_set(before.settings.rules))
    return WORTHLESS_BYE if set(pairs_of(again)) == set(theirs) else None
