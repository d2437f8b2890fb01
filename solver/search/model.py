"""The CP-SAT model: one integer for the games on each link between two classes.

When every class is a single player, each of these integers is the Boolean of one pair.
"""

from collections.abc import Callable, Sequence
from contextvars import ContextVar

from ortools.sat.python import cp_model

from swissopt.solver.cp_sat import is_feasible, new_solver
from swissopt.solver.search.classes import Classes, Row
from swissopt.solver.terms import Term

# Levels share an objective while it stays below this, where the solver's LP bounds are still sharp.
_WIDEST_OBJECTIVE = 2**30

# Whoever exports the models is shown each one after its solve, with its optimum.
WATCHER: ContextVar[Callable[[cp_model.CpModel, Classes, int | None], None] | None] = ContextVar(
    "watcher", default=None
)


class LeanModel(cp_model.CpModel):
    def _add_pre_pep8_methods(self) -> None:
        """Leave out the CamelCase aliases, which take longer to attach than a small model takes to build."""


class CountModel:
    """Variable i counts the games on link i, and every player has exactly one game."""

    def __init__(self, classes: Classes) -> None:
        self.classes = classes
        self.model = LeanModel()
        # Writing the proto is several times quicker than building expressions, which matters at
        # a millisecond a solve.
        self._proto = self.model.proto
        add = self._proto.variables.add
        for most in classes.most:
            add().domain.extend((0, most))
        for row, size in classes.one_game_each():
            self._bound(row, size, size)

    def hold(self, term: Term, value: int) -> None:
        """Keep a term at the least value proven for it.

        An upper bound says as much as an equation. With widely varied costs it is far easier to solve,
        since the equation would ask for a subset of the costs with an exact sum.
        """
        self._bound(self.classes.cost(term), 0 if term.seldom_ties else value, value)
        # A sum over several zones does not say what leaves each, so the relaxation would spend the games
        # that odd zones need elsewhere.
        for zone in term.zones if len(term.zones) > 1 else ():
            self._state_parity(zone)

    def require_game(self, a: int, b: int) -> None:
        """Ask for a game between the classes of two players."""
        i, j = sorted(next(n for n, found in enumerate(self.classes.sets) if found >> p & 1) for p in (a, b))
        link = self.classes.links.index((i, j))
        self._bound(([link], [1]), 1, self.classes.most[link])

    def minimize(self, terms: Sequence[Term]) -> tuple[list[int], list[int]] | None:
        """Minimize the terms in order. Return the counts and each term's value, or None if infeasible."""
        for zone in {zone for term in terms for zone in term.zones}:
            self._state_parity(zone)
        rows = [self.classes.cost(term) for term in terms]
        waiting = [row for row in rows if row[0]]
        while True:
            stage = self._set_objective(waiting)
            counts = self._solve()
            if counts is None:
                return None
            waiting = waiting[len(stage) :]
            # No cost is negative, so a row that these counts leave at zero needs no solve of its own.
            while waiting and not _value(waiting[0], counts):
                stage = [*stage, waiting.pop(0)]
            if not waiting:
                return counts, [_value(row, counts) for row in rows]
            for row in stage:
                self._bound(row, _value(row, counts), _value(row, counts))

    def _bound(self, row: Row, low: int, high: int) -> None:
        linear = self._proto.constraints.add().linear
        linear.vars.extend(row[0])
        linear.coeffs.extend(row[1])
        linear.domain.extend((low, high))

    def _state_parity(self, zone: int) -> None:
        """Say that games inside a set use its players two at a time.

        This follows from the other equations, but their LP relaxation would pair an odd group in halves.
        """
        inside = [bool(players & zone) for players in self.classes.sets]
        size = sum(len(people) for people, yes in zip(self.classes.members, inside, strict=True) if yes)
        leaving = [n for n, (i, j) in enumerate(self.classes.links) if inside[i] != inside[j]]
        games = len(self._proto.variables)
        self._proto.variables.add().domain.extend((0, size // 2))
        self._bound(([*leaving, games], [1] * len(leaving) + [2]), size, size)

    def _set_objective(self, rows: Sequence[Row]) -> Sequence[Row]:
        """Pack the leading rows into one objective in which each outweighs all after it."""
        weights: dict[int, int] = {}
        width, taken = 1, 0
        for row in rows:
            span = self.classes.ceiling(row) + 1
            if taken and width * span > _WIDEST_OBJECTIVE:
                break
            width *= span
            taken += 1
            weights = {link: weight * span for link, weight in weights.items()}
            for link, cost in zip(*row, strict=True):
                weights[link] = weights.get(link, 0) + cost
        self.model.clear_objective()  # type: ignore[no-untyped-call]
        if weights:
            self._proto.objective.vars.extend(list(weights))
            self._proto.objective.coeffs.extend(list(weights.values()))
        return rows[:taken]

    def _solve(self) -> list[int] | None:
        solver = new_solver()
        feasible = is_feasible(solver, self.model)
        if watch := WATCHER.get():
            watch(self.model, self.classes, round(solver.objective_value) if feasible else None)
        if not feasible:
            return None
        return list(solver.response_proto.solution)[: len(self.classes.links)]


def _value(row: Row, counts: Sequence[int]) -> int:
    return sum(counts[link] * cost for link, cost in zip(*row, strict=True))
