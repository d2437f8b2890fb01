"""Buchholz and Sonneborn-Berger as the Burstein system pairs by them (C.04.4.2, 1.7 and 1.8).

They are not the tiebreaks of those names, which treat unplayed rounds differently.
"""

from fractions import Fraction

import numpy as np

from swissopt.models.history import OUTCOME_CODE, Grid, History, in_ticks
from swissopt.models.rounds import PlayerOutcome


class Opposition:
    """Each list has a row for each player, by pairing number."""

    def __init__(self, history: History, draw: Fraction) -> None:
        faced, self._scale = _scores_faced(history, in_ticks(draw, history.scale)), history.scale
        self._buchholz = faced.sum(axis=1)
        self._berger = (faced * history.grid("ticks")).sum(axis=1)

    def buchholz(self) -> list[Fraction]:
        return _exact(self._buchholz, self._scale)

    def sonneborn_berger(self) -> list[Fraction]:
        return _exact(self._berger, self._scale**2)

    def ranks(self) -> Grid:
        """Each player's place from 1. The sort is stable, so pairing numbers decide what is left."""
        return np.lexsort((-self._berger, -self._buchholz)).argsort() + 1


def _scores_faced(history: History, draw: int) -> Grid:
    """The present score of each round's opponent, in ticks. An unplayed round is a game against oneself."""
    ticks = history.grid("ticks")
    own = ticks.sum(axis=1) + history.grid("adjustments")[:, -1]
    # To the opponents, each zero-point bye in a run up to the last round is a draw (1.7.2).
    absent = history.grid("outcome") == OUTCOME_CODE[PlayerOutcome.ABSENT]
    closing_run = np.logical_and.accumulate(absent[:, ::-1], axis=1)[:, ::-1]
    seen = own + (closing_run * (draw - ticks)).sum(axis=1)
    return np.asarray(np.where(history.grid("played"), seen[history.grid("opponent")], own[:, np.newaxis]))


def _exact(values: Grid, scale: int) -> list[Fraction]:
    ticks = values.tolist()
    exact = {value: Fraction(value, scale) for value in set(ticks)}
    return [exact[value] for value in ticks]
