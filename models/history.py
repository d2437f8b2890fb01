"""The history table: one row for each player in each round."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import lcm

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from swissopt.models.rounds import Color, PlayerOutcome, Result
from swissopt.models.tournament import Tournament

OUTCOME_CODE = {outcome: code for code, outcome in enumerate(PlayerOutcome)}
NOBODY = -1  # the code of a missing opponent or color
WHITE, BLACK = 0, 1

_OUTCOMES = pd.CategoricalDtype([outcome.value for outcome in PlayerOutcome])
_COLORS = pd.CategoricalDtype([color.value for color in Color])
_RESULT_CODE = {result: code for code, result in enumerate(Result)}
_SIDES = np.array([[OUTCOME_CODE[side] for side in result.outcomes] for result in Result])
_PLAYED = np.array([outcome.played for outcome in PlayerOutcome])


Grid = NDArray[np.int64]  # a row for each player, by pairing number, and a column for each round


@dataclass(frozen=True)
class History:
    """Every player's every round.

    The columns of `table` are player, round, board (0 for none), opponent, color (as scheduled, so a
    forfeit has one), outcome, played and ticks. Points are kept exact as whole ticks, `scale` to a point.
    """

    ids: list[str]  # by pairing number
    rounds: int
    scale: int
    _grids: dict[str, Grid]

    @property
    def players(self) -> int:
        return len(self.ids)

    def grid(self, column: str) -> Grid:
        """Return a column of the table as a grid. Categories come as codes, so an opponent is their row.

        The grid "adjustments" is no column. It has the bonus and penalty ticks that count for pairing, as a
        running total: first before round 1, and then after each round.
        """
        return self._grids[column]

    @cached_property
    def table(self) -> pd.DataFrame:
        """Sorted by pairing number and then by round. Building it takes longer than pairing a small round."""
        people, grid = pd.CategoricalDtype(pd.Index(self.ids, dtype=object)), self.grid
        return pd.DataFrame(
            {
                "player": _categories(np.arange(self.players).repeat(self.rounds), people),
                "round": np.tile(np.arange(1, self.rounds + 1), self.players),
                "board": grid("board").ravel(),
                "opponent": _categories(grid("opponent"), people),
                "color": _categories(grid("color"), _COLORS),
                "outcome": _categories(grid("outcome"), _OUTCOMES),
                "played": grid("played").ravel().astype(bool),
                "ticks": grid("ticks").ravel(),
            }
        )

    def with_points(self) -> pd.DataFrame:
        """Return the table with exact `points` and the running `score` in place of ticks."""
        ticks = self.grid("ticks")
        frame = self.table.drop(columns="ticks")
        for name, grid in (("points", ticks), ("score", ticks.cumsum(axis=1))):
            values, places = np.unique(grid.ravel(), return_inverse=True)
            frame[name] = np.array([Fraction(int(v), self.scale) for v in values], dtype=object)[places]
        return frame


def history_of(tournament: Tournament) -> History:
    """Tabulate the rounds paired so far."""
    ids = [player.id for player in tournament.seeding]
    row = {player_id: number for number, player_id in enumerate(ids)}
    shape = (len(ids), len(tournament.rounds))
    board = np.zeros(shape, dtype=np.int64)
    opponent = np.full(shape, NOBODY)
    color = np.full(shape, NOBODY)
    outcome = np.full(shape, OUTCOME_CODE[PlayerOutcome.ABSENT])
    for column, round_ in enumerate(tournament.rounds):
        games = round_.games
        whites = np.array([row[game.white] for game in games], dtype=np.int64)
        blacks = np.array([row[game.black] for game in games], dtype=np.int64)
        sides = _SIDES[[_RESULT_CODE[game.result] for game in games]]
        board[whites, column] = board[blacks, column] = np.array(
            [game.board for game in games], dtype=np.int64
        )
        for side, own, others in ((WHITE, whites, blacks), (BLACK, blacks, whites)):
            opponent[own, column] = others
            color[own, column] = side
            outcome[own, column] = sides[:, side]
        for bye in round_.byes:
            outcome[row[bye.player], column] = OUTCOME_CODE[bye.kind]

    settings = tournament.settings
    points = [settings.points.of(kind) for kind in PlayerOutcome]
    adjustments = [each for each in settings.adjustments if each.player in row]
    extras = [each.points for each in settings.virtual_points] + [each.points for each in adjustments]
    scale = lcm(2, *(value.denominator for value in points + extras))
    adjusted = np.zeros((len(ids), shape[1] + 1), dtype=np.int64)
    for each in adjustments:
        if not each.standings_only:
            adjusted[row[each.player], each.round :] += int(each.points * scale)
    ticks = np.array([int(value * scale) for value in points])
    grids = {"board": board, "opponent": opponent, "color": color, "outcome": outcome}
    derived = {"played": _PLAYED[outcome].astype(np.int64), "ticks": ticks[outcome]}
    return History(ids, shape[1], scale, grids | derived | {"adjustments": adjusted})


def _categories(codes: NDArray[np.int64], dtype: pd.CategoricalDtype) -> "pd.Categorical":
    return pd.Categorical.from_codes(codes.ravel(), dtype=dtype)
