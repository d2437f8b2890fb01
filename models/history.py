"""The history table: one row for each player in each round."""

from dataclasses import dataclass
from fractions import Fraction
from math import lcm

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from swissopt.models.rounds import Color, Outcome, Result
from swissopt.models.tournament import Tournament

OUTCOME_CODE = {outcome: code for code, outcome in enumerate(Outcome)}
NOBODY = -1  # the code of a missing opponent or color
WHITE, BLACK = 0, 1

_OUTCOMES = pd.CategoricalDtype([outcome.value for outcome in Outcome])
_COLORS = pd.CategoricalDtype([color.value for color in Color])
_RESULT_CODE = {result: code for code, result in enumerate(Result)}
_SIDES = np.array([[OUTCOME_CODE[side] for side in result.outcomes] for result in Result])
_PLAYED = np.array([outcome.played for outcome in Outcome])


@dataclass(frozen=True)
class History:
    """Every player's every round, sorted by pairing number and then by round.

    The columns of `table` are player, round, board (0 for none), opponent, color (as scheduled, so a
    forfeit has one), outcome, played and ticks. Points are kept exact as whole ticks, `scale` to a point.
    """

    table: pd.DataFrame
    players: int
    rounds: int
    scale: int

    def grid(self, column: str) -> NDArray[np.int64]:
        """Return a column with a row per player and a column per round.

        Categories come as their codes, so an opponent is that player's row.
        """
        values = self.table[column].array
        flat = values.codes if isinstance(values, pd.Categorical) else values
        return np.asarray(flat, dtype=np.int64).reshape(self.players, self.rounds)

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
    outcome = np.full(shape, OUTCOME_CODE[Outcome.ABSENT])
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
    points = [settings.points.of(kind) for kind in Outcome]
    scale = lcm(2, *(value.denominator for value in points + [v.points for v in settings.virtual_points]))
    ticks = np.array([int(value * scale) for value in points])
    people = pd.CategoricalDtype(pd.Index(ids, dtype=object))
    table = pd.DataFrame(
        {
            "player": _categories(np.arange(shape[0]).repeat(shape[1]), people),
            "round": np.tile(np.arange(1, shape[1] + 1), shape[0]),
            "board": board.ravel(),
            "opponent": _categories(opponent, people),
            "color": _categories(color, _COLORS),
            "outcome": _categories(outcome, _OUTCOMES),
            "played": _PLAYED[outcome.ravel()],
            "ticks": ticks[outcome.ravel()],
        },
        copy=False,
    )
    return History(table, *shape, scale)


def _categories(codes: NDArray[np.int64], dtype: pd.CategoricalDtype) -> "pd.Categorical":
    return pd.Categorical.from_codes(codes.ravel(), dtype=dtype)
