"""The history table: one row for each player in each round."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import lcm
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from swissopt.models.rounds import Color, PlayerOutcome, Result, Round
from swissopt.models.tournament import Tournament

if TYPE_CHECKING:
    import pandas as pd

OUTCOME_CODE = {outcome: code for code, outcome in enumerate(PlayerOutcome)}
NOBODY = -1  # the code of a missing opponent or color
WHITE, BLACK = 0, 1

_RESULT_CODE = {result: code for code, result in enumerate(Result)}
_SIDES = np.array([[OUTCOME_CODE[side] for side in result.outcomes] for result in Result])
# The board, opponent, color and outcome of a player who appears nowhere in a round.
_UNSEATED = np.array([0, NOBODY, NOBODY, OUTCOME_CODE[PlayerOutcome.ABSENT]], dtype=np.int64)
_PLAYED = np.array([outcome.played for outcome in PlayerOutcome], dtype=np.int64)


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
    def table(self) -> "pd.DataFrame":
        """Sorted by pairing number and then by round. Building it takes longer than pairing a small round."""
        import pandas as pd  # Pairing reads only the grids, and need not wait for pandas.

        def categories(codes: Grid, values: "pd.Index[str] | list[str]") -> "pd.Categorical[int]":
            return pd.Categorical.from_codes(codes.ravel(), dtype=pd.CategoricalDtype(values))

        people, grid = pd.Index(self.ids, dtype=object), self.grid
        return pd.DataFrame(
            {
                "player": categories(np.arange(self.players).repeat(self.rounds), people),
                "round": np.tile(np.arange(1, self.rounds + 1), self.players),
                "board": grid("board").ravel(),
                "opponent": categories(grid("opponent"), people),
                "color": categories(grid("color"), [color.value for color in Color]),
                "outcome": categories(grid("outcome"), [outcome.value for outcome in PlayerOutcome]),
                "played": grid("played").ravel().astype(bool),
                "ticks": grid("ticks").ravel(),
            }
        )

    def with_points(self) -> "pd.DataFrame":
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
    grids, rounds = _seating(tournament.rounds, row), len(tournament.rounds)
    settings = tournament.settings
    points = [settings.points.of(kind) for kind in OUTCOME_CODE]
    adjustments = [each for each in settings.adjustments if each.player in row]
    extras = [each.points for each in settings.virtual_points] + [each.points for each in adjustments]
    earned = _earned(tournament.rounds, row)
    scale = lcm(2, *{value.denominator for value in (*points, *extras, *earned.values())})
    adjusted = np.zeros((len(ids), rounds + 1), dtype=np.int64)
    for each in adjustments:
        if not each.standings_only:
            adjusted[row[each.player], each.round :] += int(each.points * scale)
    ticks = np.array([in_ticks(value, scale) for value in points])[grids["outcome"]]
    for cell, value in earned.items():
        ticks[cell] = in_ticks(value, scale)
    derived = {"played": _PLAYED[grids["outcome"]], "ticks": ticks}
    return History(ids, rounds, scale, grids | derived | {"adjustments": adjusted})


def in_ticks(points: Fraction, scale: int) -> int:
    """Return points as ticks of a history's scale, without the slow arithmetic of fractions."""
    return points.numerator * scale // points.denominator


def _earned(rounds: Sequence[Round], row: Mapping[str, int]) -> dict[tuple[int, int], Fraction]:
    """The points that games state for themselves, as a team match does, by row and column of a grid."""
    return {
        (row[player], column): points
        for column, round_ in enumerate(rounds)
        for game in round_.games
        if game.earned
        for player, points in zip((game.white, game.black), game.earned, strict=True)
    }


def _seating(rounds: Sequence[Round], row: Mapping[str, int]) -> dict[str, Grid]:
    """The grids that the rounds give directly, filled for the games of all rounds at once."""
    games = [game for round_ in rounds for game in round_.games]
    columns = np.arange(len(rounds)).repeat([len(round_.games) for round_ in rounds])
    facts = [row[game.white] for game in games] + [row[game.black] for game in games]
    facts += [game.board for game in games] + [_RESULT_CODE[game.result] for game in games]
    by_game = np.fromiter(facts, np.int64, len(facts)).reshape(4, len(games))
    seats, boards, results = by_game[:2], by_game[2], by_game[3]  # `seats` has a row for each color
    grids = _UNSEATED.repeat(len(row) * len(rounds)).reshape(4, len(row), len(rounds))
    board, opponent, color, outcome = grids
    board[seats, columns] = boards
    opponent[seats, columns] = seats[::-1]
    color[seats, columns] = [[WHITE], [BLACK]]
    outcome[seats, columns] = _SIDES[results].T
    for column, round_ in enumerate(rounds):
        for bye in round_.byes:
            outcome[row[bye.player], column] = OUTCOME_CODE[bye.kind]
    return {"board": board, "opponent": opponent, "color": color, "outcome": outcome}
