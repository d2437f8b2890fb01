"""How a rule set's criteria are put to work. The two federations' procedures are in their own folders."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Protocol, Self

from swissopt.models.rounds import Color
from swissopt.solver.field import Field
from swissopt.solver.graphs import Graph, Partners
from swissopt.solver.narrowing import Search
from swissopt.solver.rules.criteria import Criterion, Scope
from swissopt.solver.terms import Term

# Makes a search from the possible games, one complete round of them, and two hints: see Search.
Engine = Callable[[Graph, Partners, Sequence[int], Sequence[int]], Search]


class Stage(NamedTuple):
    """Some players, and the criteria that judge their games in turn."""

    scope: Scope
    criteria: Sequence[Criterion]
    is_ordered: bool  # the rule set's order decides what the criteria leave open, and no later stage does


class Procedure(Protocol):
    """What follows once the rule set's own levels have been minimized over the whole round."""

    @property
    def levels(self) -> tuple[Criterion, ...]:
        """The criteria that `best` applies to each part of the round, ahead of the order."""

    @property
    def afterward(self) -> tuple[Criterion, ...]:
        """The criteria that `improve` works on."""

    def best(self, whole: Scope, order: Criterion) -> Partners:
        """Narrow the search of the whole round to one round."""

    def improve(
        self, field: Field, graph: Graph, baseline: Partners, held: Sequence[Term], engine: Engine
    ) -> Partners:
        """Return the final round, from what `best` gave. It costs the same on each term of `held`."""

    def stages(
        self, field: Field, levels: Sequence[Criterion], audit: Callable[[], Search]
    ) -> Iterator[Stage]:
        """Go through a given round as `best` would have. `audit` makes a search of just that round."""

    def with_levels(self, levels: tuple[Criterion, ...]) -> Self:
        """The same procedure, with these criteria in place of its `levels`."""

    def lot(self, field: Field, board: int) -> Color:
        """The color that the lot gives on a board, counted from 0."""

    def passed_over(self, field: Field) -> int:
        """The players who leave their score group only when nobody else can."""


@dataclass(frozen=True)
class WholeRound:
    """Every level ranges over the whole round, and then the order names everybody's opponent."""

    @property
    def levels(self) -> tuple[Criterion, ...]:
        return ()

    @property
    def afterward(self) -> tuple[Criterion, ...]:
        return ()

    def best(self, whole: Scope, order: Criterion) -> Partners:
        order.apply(whole)
        return whole.search.settle()

    def improve(
        self, field: Field, graph: Graph, baseline: Partners, held: Sequence[Term], engine: Engine
    ) -> Partners:
        return baseline

    def stages(
        self, field: Field, levels: Sequence[Criterion], audit: Callable[[], Search]
    ) -> Iterator[Stage]:
        yield Stage(Scope(field, audit(), field.everyone, field.bye), levels, is_ordered=True)

    def with_levels(self, levels: tuple[Criterion, ...]) -> Self:
        assert not levels, "the whole round has no parts to judge"
        return self

    def lot(self, field: Field, board: int) -> Color:
        return field.position.first_color

    def passed_over(self, field: Field) -> int:
        return 0


@dataclass(frozen=True)
class InBrackets(WholeRound):
    """The base of procedures that go on to judge each bracket by levels of its own."""

    of_each_bracket: tuple[Criterion, ...]

    @property
    def levels(self) -> tuple[Criterion, ...]:
        return self.of_each_bracket

    def with_levels(self, levels: tuple[Criterion, ...]) -> Self:
        return replace(self, of_each_bracket=levels)


WHOLE_ROUND = WholeRound()
