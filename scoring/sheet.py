"""What every tiebreak reads, and what it returns.

A grid has a row per player and a column per round, or just a value per player. Points are whole ticks.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from swissopt.models.history import NOBODY, OUTCOME_CODE, history_of
from swissopt.models.messages import Message
from swissopt.models.rounds import PlayerOutcome
from swissopt.models.tournament import Tournament

Grid = NDArray[np.int64]
Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Sheet:
    """The history as grids, in the order of the pairing numbers."""

    earned: Grid
    opponent: Grid
    outcome: Grid
    color: Grid
    ratings: Grid  # 0 for an unrated player
    win: int
    draw: int
    scale: int
    all_play_all: bool
    bonus: Grid  # the bonus and penalty points that tiebreaks may read
    late_bonus: Grid  # those that count in the standings only
    ids: list[str]
    seed: int

    @property
    def rounds(self) -> int:
        return int(self.earned.shape[1])

    @cached_property
    def scores(self) -> Grid:
        """The points from the rounds alone, which is what a player's opponents get credit for."""
        return np.asarray(self.earned.sum(axis=1))

    @cached_property
    def own_scores(self) -> Grid:
        return self.scores + self.bonus

    @cached_property
    def totals(self) -> Grid:
        """The scores that the standings show."""
        return self.own_scores + self.late_bonus

    @cached_property
    def played(self) -> Mask:
        return self.among(PlayerOutcome.WIN, PlayerOutcome.DRAW, PlayerOutcome.LOSS)

    @cached_property
    def met(self) -> Mask:
        """The games played or still in play."""
        return self.played | self.among(PlayerOutcome.PENDING)

    @cached_property
    def paired(self) -> Mask:
        return np.asarray(self.opponent != NOBODY)

    @cached_property
    def halves(self) -> Grid:
        """2 for a win over the board and 1 for a draw, whatever the point system."""
        return np.asarray(2 * self.among(PlayerOutcome.WIN) + self.among(PlayerOutcome.DRAW), dtype=np.int64)

    def among(self, *kinds: PlayerOutcome) -> Mask:
        return np.array([kind in kinds for kind in OUTCOME_CODE])[self.outcome]

    def facing(self, grid: Grid) -> Grid:
        """Return, for each round, the opponent's cell of that round."""
        return grid[self.opponent, np.arange(self.rounds)]

    def with_forfeit_wins_played(self) -> "Sheet":
        return self._counting(PlayerOutcome.FORFEIT_WIN, PlayerOutcome.WIN)

    def with_forfeits_played(self) -> "Sheet":
        return self.with_forfeit_wins_played()._counting(PlayerOutcome.FORFEIT_LOSS, PlayerOutcome.LOSS)

    def _counting(self, outcome: PlayerOutcome, instead: PlayerOutcome) -> "Sheet":
        return replace(self, outcome=np.where(self.among(outcome), OUTCOME_CODE[instead], self.outcome))

    def without_games_of(self, players: Collection[str]) -> "Sheet":
        """Return the sheet as if these players had had no games, and their opponents had been free."""
        gone = np.array([player in players for player in self.ids], dtype=bool)
        struck = self.paired & (gone[:, None] | gone[self.opponent])
        return replace(
            self,
            earned=np.where(struck, 0, self.earned),
            opponent=np.where(struck, NOBODY, self.opponent),
            outcome=np.where(struck, OUTCOME_CODE[PlayerOutcome.ABSENT], self.outcome),
            color=np.where(struck, NOBODY, self.color),
        )

    def with_last_round_drawn(self) -> "Sheet":
        drawn = self.paired & (np.arange(self.rounds) == self.rounds - 1)
        return replace(
            self,
            earned=np.where(drawn, self.draw, self.earned),
            outcome=np.where(drawn, OUTCOME_CODE[PlayerOutcome.DRAW], self.outcome),
        )


def sheet_of(tournament: Tournament, all_play_all: bool = False) -> Sheet:
    history, points = history_of(tournament), tournament.settings.points
    earned = history.grid("ticks")
    win, draw = int(points.win * history.scale), int(points.draw * history.scale)
    if max(int(np.abs(earned).max(initial=0)), win, draw) * max(history.rounds, 1) >= 2**28:
        earned = earned.astype(object)  # Points with very many decimals would overflow 64 bits.
    late = dict.fromkeys(history.ids, 0)
    for each in tournament.settings.adjustments:
        if each.standings_only and each.player in late and each.round <= history.rounds:
            late[each.player] += int(each.points * history.scale)
    return Sheet(
        earned,
        history.grid("opponent"),
        history.grid("outcome"),
        history.grid("color"),
        np.array([player.rating or 0 for player in tournament.seeding], dtype=np.int64),
        win,
        draw,
        history.scale,
        all_play_all,
        history.grid("adjustments")[:, -1],
        np.array(list(late.values()), dtype=np.int64),
        history.ids,
        tournament.settings.seed,
    )


class Use(IntEnum):
    """What became of a round's term."""

    SKIPPED = 0
    COUNTED = 1
    CUT_LOW = 2
    CUT_VOLUNTARY = 3
    CUT_HIGH = 4


@dataclass(frozen=True)
class Terms:
    """Each round's part in a tiebreak, kept so that the working shows the very numbers that ranked."""

    values: Grid
    denominator: int
    use: Grid
    sheet: Sheet  # as the tiebreak read it
    opposition: Grid | None = None  # in ticks, the score that stood for each opponent
    factors: Sheet | None = None  # the sheet whose points those scores were multiplied by

    @property
    def counts(self) -> Grid:
        return np.asarray((self.use == Use.COUNTED).sum(axis=1))

    @property
    def sums(self) -> Grid:
        return np.asarray((self.values * (self.use == Use.COUNTED)).sum(axis=1))

    def total(self) -> "Values":
        return Values(self.sums, self.denominator, self)

    def mean(self, decimals: int = 0) -> "Values":
        """Round half up. With nothing to average the value is 0."""
        divisors = np.maximum(self.counts, 1).astype(self.values.dtype) * self.denominator
        return Values(half_up(self.sums * 10**decimals, divisors), 10**decimals, self)

    def without(self, low: int | Grid = 0, high: int | Grid = 0, voluntary: Mask | None = None) -> "Terms":
        """Cut that many least significant terms, and then that many most significant.

        A low cut takes the weakest opponent's term or the least voluntary unplayed one, whichever is
        higher (C.07, 16.5).
        """
        values, use, rows = self.values, self.use.copy(), np.arange(len(self.use))
        strength = values if self.opposition is None else self.opposition
        for done in range(min(int(np.max(low, initial=0)), use.shape[1])):
            kept = use == Use.COUNTED
            column = np.lexsort((values, strength, ~kept))[:, 0]
            reason = np.full(len(rows), Use.CUT_LOW)
            if voluntary is not None:
                unplayed = np.lexsort((strength, values, ~(voluntary & kept)))[:, 0]
                exception = (voluntary & kept).any(axis=1) & (values[rows, unplayed] >= values[rows, column])
                column[exception], reason[exception] = unplayed[exception], Use.CUT_VOLUNTARY
            due = kept.any(axis=1) & (low > done)
            use[rows[due], column[due]] = reason[due]
        for done in range(min(int(np.max(high, initial=0)), use.shape[1])):
            kept = use == Use.COUNTED
            column = np.lexsort((values, strength, kept))[:, -1]
            due = kept.any(axis=1) & (high > done)
            use[rows[due], column[due]] = Use.CUT_HIGH
        return replace(self, use=use)


class Comparison(NamedTuple):
    """One step in ordering a tie of teams: what was compared, and how much each had, by row."""

    name: Message
    points: Mapping[int, Fraction]


@dataclass(frozen=True)
class Values:
    """Each player's value, as numerators over one denominator."""

    numerators: Grid
    denominator: int = 1
    terms: Terms | None = None
    comparisons: Sequence[Comparison] = ()
    unused: Mask | None = None  # those in a tie that the values must not order

    @property
    def keys(self) -> Grid:
        return self.numerators if self.unused is None else np.where(self.unused, 0, self.numerators)


def terms_of(
    sheet: Sheet,
    values: Grid | Mask,
    denominator: int = 1,
    counted: Mask | None = None,
    opposition: Grid | None = None,
) -> Terms:
    """Take a term from every round, or from those `counted`."""
    use = np.full(values.shape, Use.COUNTED) if counted is None else counted.astype(np.int64)
    return Terms(np.asarray(values * 1), denominator, use, sheet, opposition)


def half_up(numerators: Grid, divisors: Grid) -> Grid:
    return (2 * numerators + divisors) // (2 * divisors)
