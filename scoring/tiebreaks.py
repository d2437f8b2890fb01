"""Buchholz and Sonneborn-Berger, by FIDE's tiebreak regulations (C.07) of March 2026.

Every array has a row per player and a column per round, and counts in the history's whole ticks.
"""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from swissopt.models.history import NOBODY, OUTCOME_CODE, History
from swissopt.models.rounds import Outcome
from swissopt.scoring.codes import Tiebreak

Grid = NDArray[np.int64]
Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Opposition:
    """What each player met in each round, once unplayed rounds are allowed for (article 16)."""

    scores: Grid  # the opponent's adjusted score, or the dummy's
    earned: Grid
    voluntary: Mask  # the voluntary unplayed rounds (16.1)
    scale: int


def opposition_of(history: History, draw: Fraction) -> Opposition:
    """A game still in play counts its opponent, and has earned nothing yet."""
    earned, opponent, outcome = history.grid("ticks"), history.grid("opponent"), history.grid("outcome")
    draw_ticks = int(draw * history.scale)
    if (max(int(np.abs(earned).max(initial=0)), draw_ticks) * history.rounds) ** 2 >= 2**62:
        earned = earned.astype(object)  # Points with very many decimals would overflow 64 bits.

    def among(*kinds: Outcome) -> Mask:
        return np.isin(outcome, [OUTCOME_CODE[kind] for kind in kinds])

    requested = among(Outcome.HALF_BYE, Outcome.ABSENT)
    voluntary = requested | among(Outcome.FORFEIT_LOSS)
    never_returned = np.logical_and.accumulate(voluntary[:, ::-1], axis=1)[:, ::-1]
    adjusted = np.where(requested & never_returned, draw_ticks, earned).sum(axis=1)  # 16.3

    # A dummy has the player's own score, capped by what the round would otherwise count (16.4).
    scheduled = np.where(opponent == NOBODY, draw_ticks * history.rounds, adjusted[opponent])
    dummy = np.minimum(earned.sum(axis=1, keepdims=True), scheduled)
    met = among(Outcome.WIN, Outcome.DRAW, Outcome.LOSS, Outcome.PENDING)
    return Opposition(np.where(met, scheduled, dummy), earned, voluntary, history.scale)


def tiebreak_values(tiebreak: Tiebreak, opposition: Opposition) -> tuple[Grid, int]:
    """Return each player's value as a numerator, and the denominator that they share."""
    terms, denominator = _TERMS[tiebreak.base](opposition)
    return (terms * _kept(terms, opposition, tiebreak.cut)).sum(axis=1), denominator


def _buchholz(opposition: Opposition) -> tuple[Grid, int]:
    """Article 8.1."""
    return opposition.scores, opposition.scale


def _sonneborn_berger(opposition: Opposition) -> tuple[Grid, int]:
    """Article 9.1."""
    return opposition.scores * opposition.earned, opposition.scale**2


_TERMS = {"BH": _buchholz, "SB": _sonneborn_berger}


def _kept(terms: Grid, opposition: Opposition, cuts: int) -> Mask:
    """Return the rounds that survive the low cuts (16.5).

    Each cut takes the weakest opponent's term or the least voluntary unplayed one, whichever is higher.
    """
    kept = np.ones(terms.shape, dtype=bool)
    rows = np.arange(len(terms))
    for _ in range(min(cuts, terms.shape[1])):
        voluntary = opposition.voluntary & kept
        weakest = np.lexsort((terms, opposition.scores, ~kept))[:, 0]
        unplayed = np.lexsort((opposition.scores, terms, ~voluntary))[:, 0]
        exception = voluntary.any(axis=1) & (terms[rows, unplayed] >= terms[rows, weakest])
        kept[rows, np.where(exception, unplayed, weakest)] = False
    return kept
