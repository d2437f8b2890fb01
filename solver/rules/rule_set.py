"""What a rule set is made of. Importing this module does not import the solver library."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import NamedTuple

from swissopt.models.colors import Preference
from swissopt.models.position import PlayerState
from swissopt.models.rounds import Color
from swissopt.models.settings import Settings
from swissopt.models.tournament import Tournament
from swissopt.solver.field import Field
from swissopt.solver.narrowing import Search
from swissopt.solver.rules.allocation import Allocation, ColorRule, fide_colors, no_sides
from swissopt.solver.rules.constraints import Constraint
from swissopt.solver.rules.criteria import Criterion
from swissopt.solver.rules.procedure import WHOLE_ROUND, Procedure, Stage


class Seeding(NamedTuple):
    """The first rounds of a system that leaves them to another."""

    rules: "RuleSet"
    rounds: Callable[[Settings], int]


@dataclass(frozen=True)
class RuleSet:
    name: str
    constraints: tuple[Constraint, ...]
    levels: tuple[Criterion, ...]  # no gain on one pays for any loss on an earlier one
    order: Criterion  # names every player, which makes the answer unique
    procedure: Procedure = WHOLE_ROUND
    colors: ColorRule = fide_colors
    offers: tuple[Criterion, ...] = ()  # what a rules file may put in order; none if the order is fixed
    prescribed: bool = False  # a federation prescribes this very round, so look-ahead may not choose another
    due: Callable[[PlayerState], Preference] = attrgetter("preference")
    last_resorts: tuple[Constraint, ...] = ()  # which the levels keep if they can, and so must a repair
    pattern: str = "slide"  # how a score group is paired when nothing is in the way; "" for by lot
    # Gives the rule set as a tournament's settings adjust it, if it has settings of its own.
    adjusted: Callable[["RuleSet", Settings], "RuleSet"] | None = None
    # The feature whose smaller value is the higher-ranked player for colors, if scores do not decide that.
    ranked_by: str = ""
    seeding: Seeding | None = None

    @property
    def has_colors(self) -> bool:
        """Whether a game has two sides. If not, a front end says nothing of White and Black."""
        return self.colors is not no_sides

    def for_next_round(self, tournament: Tournament) -> "RuleSet":
        """These rules, or in a seeding round those that pair it, under the same name and constraints."""
        if self.seeding and len(tournament.rounds) < self.seeding.rounds(tournament.settings):
            return replace(
                self.seeding.rules, name=self.name, constraints=self.constraints, prescribed=self.prescribed
            )
        return self

    def higher_of(self, field: Field, a: int, b: int) -> int:
        """The player of a game whom the color rule takes as the higher-ranked."""
        if not self.ranked_by:
            return min(a, b)
        rank: list[int] = field.column(self.ranked_by)  # type: ignore[assignment]
        return a if rank[a] < rank[b] else b

    def allocation(self, field: Field, a: int, b: int, lot: Color) -> Allocation:
        """The color of `a`, who comes before `b` in the field."""
        if self.higher_of(field, a, b) == a:
            return self.colors(field.players[a], field.players[b], lot)
        found = self.colors(field.players[b], field.players[a], lot)
        return found._replace(color=found.color.opposite)

    def led_by(self, criterion: Criterion) -> "RuleSet":
        """These rules, with one more level above all the others."""
        return replace(self, levels=(criterion, *self.levels))

    def baseline(self) -> "RuleSet":
        """These rules, without whatever their procedure changes once everybody has an opponent."""
        return replace(self, procedure=WHOLE_ROUND) if self.procedure.afterward else self

    def with_criteria(self, change: Callable[[Criterion], Criterion]) -> "RuleSet":
        """These rules, with every level and the order put through `change`."""
        procedure = self.procedure.with_levels(tuple(map(change, self.procedure.levels)))
        return replace(
            self, levels=tuple(map(change, self.levels)), order=change(self.order), procedure=procedure
        )

    def stages(self, field: Field, audit: Callable[[], Search]) -> Iterator[Stage]:
        """Go through a given round stage by stage. `audit` makes a search that holds only that round."""
        return self.procedure.stages(field, self.levels, audit)
