"""The linear relaxation of a model with a variable for each pair, solved without listing the pairs.

It starts from a few pairs, and takes in those that its dual values price below their cost. Whenever it
pairs an odd set of players among themselves by fractions of games, it is told that one of them must leave.
Nothing here is trusted: `pricing` checks in integers what the dual values prove.
"""

from collections.abc import Iterable, Sequence
from itertools import cycle
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from ortools.linear_solver import linear_solver_pb2, pywraplp

from swissopt.solver.graphs import Pair
from swissopt.solver.interruptible import run_interruptibly
from swissopt.solver.search.odd_sets import Shares, leading_runs, tight_knit

Numbers = NDArray[Any]

_MOST_SOLVES = 300  # Stopping early only weakens the bound.
_NEW_PAIRS = 3  # Each player brings at most this many pairs into the next solve.
_PATIENCE = 5  # Long runs of players make dense rows, so they wait until small sets have failed this often.
_NOISE = 1e-5
# Preprocessing would keep a solve from starting where the last one ended.
_SETTINGS = "use_preprocessing:false use_scaling:false"


class Costs(NamedTuple):
    """A term for players who are numbered from 0: a pair costs `table[part[a], part[b]]`."""

    table: Numbers
    part: Numbers

    def of(self, a: Numbers, b: Numbers) -> Numbers:
        return np.asarray(self.table[self.part[a], self.part[b]])

    def of_all(self) -> Numbers:
        return self.table[self.part][:, self.part]


class Duals(NamedTuple):
    """A multiplier for each player's one game, for each held term, and for each odd set."""

    players: Numbers
    held: Numbers
    odd_sets: Numbers


class Relaxation:
    def __init__(self, allowed: Numbers, costs: Numbers, held: Sequence[tuple[Costs, int]]) -> None:
        self.allowed, self.costs, self.held = allowed, costs, held
        self.odd_sets: list[Numbers] = []
        self._lp = pywraplp.Solver.CreateSolver("GLOP")
        self._one_game = [self._lp.Constraint(1, 1) for _ in costs]
        self._held_rows = [self._lp.Constraint(value, value) for _, value in held]
        self._leaving_rows: list[pywraplp.Constraint] = []
        self._games: list[pywraplp.Variable] = []
        self._ends = np.empty((2, 0), int)  # These are the two players of each of the games.
        self._waiting = allowed.copy()  # These pairs have no variable yet.

    def solve(self, witness: Sequence[Pair], odd_sets: Iterable[Sequence[int]]) -> tuple[Duals, list[Pair]]:
        """Return the last dual values, and the pairs that the last solution used."""
        self._add_pairs(witness)
        self._add_cheapest(self.costs, self._waiting)
        self._add_odd_sets(odd_sets)
        duals = Duals(np.zeros(len(self.costs)), np.zeros(len(self.held)), np.zeros(0))
        shares: Shares = {}
        has_new_rows, failures, orders = True, 0, cycle(self._orders())
        for _ in range(_MOST_SOLVES):
            if not self._optimize(has_new_rows):
                break
            duals, shares = self._solution()
            reduced = self.reduced(duals)
            underpriced = self._waiting & (reduced < -_NOISE)
            has_new_rows = not underpriced.any()
            if not has_new_rows:
                self._add_cheapest(reduced, underpriced)
            elif found := list(tight_knit(shares)):
                failures += 1
                self._add_odd_sets(found)
                if failures > _PATIENCE:
                    self._add_odd_sets(leading_runs(shares, next(orders)))
            else:
                break
        return duals, list(shares)

    def reduced(self, duals: Duals, scale: int = 1) -> Numbers:
        """Each pair's cost times `scale`, less what the multipliers charge. Integers give integers."""
        reduced = self.costs * scale - duals.players[:, None] - duals.players
        for (costs, _), multiplier in zip(self.held, duals.held, strict=True):
            if multiplier:
                reduced -= Costs(costs.table * multiplier, costs.part).of_all()
        leaving = np.zeros_like(duals.players)
        for players, multiplier in zip(self.odd_sets, duals.odd_sets, strict=False):
            if multiplier:
                leaving[players] += multiplier
                reduced[np.ix_(players, players)] += 2 * multiplier
        return np.asarray(reduced - leaving[:, None] - leaving)

    def _optimize(self, has_new_rows: bool) -> bool:
        """The dual simplex carries on best after new rows, and the primal after new variables."""
        self._lp.SetSolverSpecificParametersAsString(f"{_SETTINGS} use_dual_simplex:{int(has_new_rows)}")
        return bool(run_interruptibly(self._lp.Solve, self._lp.InterruptSolve) == pywraplp.Solver.OPTIMAL)

    def _orders(self) -> list[list[int]]:
        """The players by rank, and by rank within each kind that the held terms tell apart."""
        ranks = np.arange(len(self.costs))
        kinds = [costs.part for costs, _ in reversed(self.held)]
        return [ranks.tolist(), np.lexsort([ranks, *kinds]).tolist()]

    def _solution(self) -> tuple[Duals, Shares]:
        response = linear_solver_pb2.MPSolutionResponse()
        self._lp.FillSolutionResponseProto(response)
        size, shares = len(self.costs), np.array(response.variable_value)
        duals = Duals(*np.split(np.array(response.dual_value), [size, size + len(self.held)]))
        used = shares > _NOISE
        pairs = zip(*self._ends[:, used].tolist(), strict=True)
        return duals, dict(zip(pairs, shares[used].tolist(), strict=True))

    def _add_cheapest(self, prices: Numbers, among: Numbers) -> None:
        """Let the players pick in turns. Nobody is picked twice in a turn, or all would pick the same few."""
        prices = np.where(among, prices, np.inf)
        chosen = []
        for _ in range(_NEW_PAIRS):
            taken = np.zeros(len(prices))
            for a in np.argsort(prices.min(axis=1)).tolist():
                row = prices[a] + taken
                b = int(row.argmin())
                if row[b] < np.inf:
                    chosen.append((a, b))
                    taken[b] = prices[a, b] = prices[b, a] = np.inf
        self._add_pairs(chosen)

    def _add_pairs(self, pairs: Sequence[Pair]) -> None:
        a, b = np.array(pairs, int).reshape(-1, 2).T
        self._waiting[a, b] = self._waiting[b, a] = False
        self._ends = np.hstack([self._ends, [a, b]])
        games = [self._lp.NumVar(0, np.inf, "") for _ in a]
        self._games += games
        for game, (one, other) in zip(games, pairs, strict=True):
            self._one_game[one].SetCoefficient(game, 1)
            self._one_game[other].SetCoefficient(game, 1)
        _fill(self._lp.Objective(), games, self.costs[a, b])
        for row, (costs, _) in zip(self._held_rows, self.held, strict=True):
            _fill(row, games, costs.of(a, b))
        for row, players in zip(self._leaving_rows, self.odd_sets, strict=True):
            _fill(row, games, self._leaves(players, a, b))

    def _add_odd_sets(self, odd_sets: Iterable[Sequence[int]]) -> None:
        for players in map(np.array, odd_sets):
            row = self._lp.Constraint(1, np.inf)
            _fill(row, self._games, self._leaves(players, *self._ends))
            self.odd_sets.append(players)
            self._leaving_rows.append(row)

    def _leaves(self, players: Numbers, a: Numbers, b: Numbers) -> Numbers:
        inside = np.zeros(len(self.costs), bool)
        inside[players] = True
        return np.asarray(inside[a] != inside[b])


def _fill(
    row: pywraplp.Constraint | pywraplp.Objective, games: Sequence[pywraplp.Variable], coefficients: Numbers
) -> None:
    for number in np.flatnonzero(coefficients).tolist():
        row.SetCoefficient(games[number], float(coefficients[number]))
