"""Play one simulated tournament. Its luck depends on the seed and its index, and never on the rules."""

import time
from collections.abc import Mapping
from dataclasses import replace
from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

from swissopt.models.entries import players_to_pair
from swissopt.models.errors import NoLegalPairingError
from swissopt.models.position import Pairing
from swissopt.models.rounds import Color, Game, Result, Round
from swissopt.models.tournament import Tournament
from swissopt.research.metrics import METRICS, measure
from swissopt.research.population import Dice, with_absences
from swissopt.research.scenario import Cell
from swissopt.systems.event.rule_sets import checked_pairing, round_of

_DIFFERENCE = NormalDist(0, sqrt(2))  # of two players' forms
_FORFEITS = {
    (True, False): Result.BLACK_WINS_BY_FORFEIT,
    (False, True): Result.WHITE_WINS_BY_FORFEIT,
    (True, True): Result.DOUBLE_FORFEIT,
}


class Simulated(NamedTuple):
    tournament: Tournament  # which stops short if a round had no legal pairing
    strongest_first: list[str]
    solve_seconds: float


def play(cell: Cell, seed: int, index: int) -> dict[str, float | None]:
    """Return one tournament's metrics, with `failed` and `failed_round`."""
    tournament, strongest_first, seconds = simulate(cell, seed, index)
    if len(tournament.rounds) != cell.settings.rounds:
        return {"failed": 1, "failed_round": len(tournament.rounds) + 1, **dict.fromkeys(METRICS)}
    values = measure(tournament, strongest_first) | {"solve_seconds": seconds}
    return {"failed": 0, "failed_round": None, **{name: values[name] for name in METRICS}}


def simulate(cell: Cell, seed: int, index: int) -> Simulated:
    dice, rounds = Dice(seed, index), cell.settings.rounds or 0
    players, strengths = cell.population.draw(dice)
    ids = [player.id for player in players]
    lots, color = dice.uniform("lots", 2)
    settings = replace(
        cell.settings, seed=int(lots * 2**53), first_color=Color.WHITE if color < 0.5 else Color.BLACK
    )
    tournament = Tournament(settings, with_absences(players, cell.rates, rounds, dice))
    strength, seconds = dict(zip(ids, strengths, strict=True)), 0.0
    for _ in range(rounds):
        start = time.perf_counter()
        try:
            pairing = checked_pairing(tournament, players_to_pair(tournament))
        except NoLegalPairingError:
            break
        seconds += time.perf_counter() - start
        tournament = tournament.followed_by(_played(tournament, pairing, cell, strength, dice))
    # Equal strengths go by lot: the entry list's order would favor rules that keep the seeding.
    ranked = sorted(zip(strengths, dice.uniform("equals", len(ids)), ids, strict=True), reverse=True)
    return Simulated(tournament, [player for _, _, player in ranked], seconds)


def _played(
    tournament: Tournament, pairing: Pairing, cell: Cell, strength: Mapping[str, float], dice: Dice
) -> Round:
    """Return the next round, with its results.

    Luck belongs to players and not to boards, so a good day stays one against another variant's
    opponent. The difference of two forms still gives each game exactly the model's chances.
    """
    round_ = round_of(tournament, [Pairing((), pairing.bye)])
    form = dict(zip(strength, dice.normal(f"form {round_.number}", len(strength)), strict=True))
    shares = dice.uniform(f"forfeits {round_.number}", len(strength)) if cell.rates.forfeits else []
    missing = {player for player, share in zip(strength, shares, strict=False) if share < cell.rates.forfeits}

    def result(white: str, black: str) -> Result:
        if forfeit := _FORFEITS.get((white in missing, black in missing)):
            return forfeit
        chances = cell.outcomes.chances(strength[white], strength[black])
        luck = _DIFFERENCE.cdf(form[black] - form[white])
        if luck < chances.white:
            return Result.WHITE_WINS
        return Result.DRAW if luck < chances.white + chances.draw else Result.BLACK_WINS

    boards = enumerate(pairing.boards, start=1)
    games = [Game(board, white, black, result(white, black)) for board, (white, black) in boards]
    return Round(round_.number, tuple(games), round_.byes)
