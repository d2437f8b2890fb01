"""Pair a round from the highest score down, pulling lower players up where a score group needs them.

Nobody moves down. A bracket's search holds every lower player too, so whatever it decides leaves a complete
round. A rule set gives the criteria, which start with `UPFLOATERS` and `UPFLOATER_SCORES`, and an order
that calls `pull_up` and then names the bracket's games.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from swissopt.models.messages import msg
from swissopt.solver.bitsets import first, last, members, set_of, split
from swissopt.solver.field import Field
from swissopt.solver.graphs import Pair, Partners, pairs_among
from swissopt.solver.narrowing import Search
from swissopt.solver.rules.criteria import Criterion, Scope, Traits
from swissopt.solver.rules.procedure import InBrackets, Stage
from swissopt.solver.search.classmates import stand_in
from swissopt.solver.search.leaving import tightened
from swissopt.solver.terms import Term, games_between, tabulate


class Bracket(Scope):
    """`inside` has the residents, and `outside` everybody below them who is still to be paired."""

    def games(self) -> list[Pair]:
        """The residents' games in the search's present round, those against upfloaters included."""
        return pairs_among(self.search.partner, self.inside)

    def upfloaters(self) -> int:
        """Those whom the search's present round pulls up."""
        partner = self.search.settle()
        return set_of([partner[player] for player in members(self.inside)]) & self.outside


@dataclass(frozen=True)
class InBracket(Criterion):
    """Sums `pair_cost` over the residents' games, and `upfloater_cost` over those who are pulled up."""

    upfloater_cost: Callable[[Traits], int] | None = None

    def terms(self, scope: Scope) -> list[Term]:
        below = Scope(scope.field, scope.search, scope.outside, 0)
        kinds = [((True, kind), players) for kind, players in scope.kinds(self.reads)]
        kinds += [((False, kind), players) for kind, players in below.kinds(self.reads)]
        return [tabulate(kinds, self._cost_of_game, self.incidental)]

    def _cost_of_game(self, a: tuple[bool, Traits], b: tuple[bool, Traits]) -> int:
        """Each kind comes with whether it is a resident, and the residents are listed first."""
        (a_resides, one), (b_resides, other) = a, b
        if not a_resides:
            return 0
        pulled = self.upfloater_cost(other) if self.upfloater_cost and not b_resides else 0
        return self.cost(one, other) + pulled


class Upfloaters(Criterion):
    def apply(self, scope: Scope) -> None:
        scope.search.minimize([tightened(scope.search, term) for term in self.terms(scope)])

    def terms(self, scope: Scope) -> list[Term]:
        residents = scope.inside
        return [games_between(residents, scope.outside, floor=residents.bit_count() % 2, zone=residents)]


class UpfloaterScores(Criterion):
    def terms(self, scope: Scope) -> list[Term]:
        """The upfloaters from each score group, lowest first. The nearest group makes up the rest."""
        below = [players for group in scope.field.score_groups if (players := group & scope.outside)]
        return [replace(games_between(scope.inside, group), incidental=True) for group in below[:0:-1]]


UPFLOATERS = Upfloaters(
    "upfloaters",
    "",
    msg("As few players as possible are pulled up from lower scores."),
    pair_fault=msg(
        "{b} would be pulled up, and the bracket would have more upfloaters than it needs.", b=...
    ),
    keeps_groups=True,
)
UPFLOATER_SCORES = UpfloaterScores(
    "upfloater-scores",
    "",
    msg("Those who are pulled up have the highest scores possible."),
    pair_fault=msg("{b} would be pulled up, although a player with more points could be.", b=...),
)


def pull_up(bracket: Bracket) -> int:
    """Fix the first set of upfloaters that any remaining round has, in rank order, and return it.

    The levels have settled how many come from each score group.
    """
    search, some_best, chosen = bracket.search, bracket.upfloaters(), 0
    for group in bracket.field.score_groups:
        candidates = iter(members(group & bracket.outside))
        for _ in members(group & some_best):
            chosen |= 1 << next(p for p in candidates if _is_pulled_up(bracket, p, group & ~chosen))
    search.forbid(bracket.inside, bracket.outside & ~chosen)
    return chosen


def _is_pulled_up(bracket: Bracket, player: int, peers: int) -> bool:
    """Keep the rounds that pull a player up, if there are any. The last of `peers` to go up may give way."""
    search, present = bracket.search, bracket.upfloaters() & peers
    if search.takes_shortcuts and search.graph[player] & bracket.inside and not present >> player & 1:
        stand_in(search, player, last(present), bracket.inside)
        # A club that crowds the bracket is often refused as a whole, and one solve can refuse a class.
        for club in search.clubs:
            if club >> player & 1:
                search.classes = split(search.classes, club & peers)
    return search.prefer(player, bracket.inside)


def brackets(field: Field, search: Search) -> Iterator[Bracket]:
    """Yield the brackets from the top. The bye is settled before them, and its receiver is in none."""
    waiting = field.everyone & ~(1 << search.settle()[first(field.bye)] if field.bye else 0)
    for group in field.score_groups:
        if residents := group & waiting:
            search.open = waiting
            bracket = Bracket(field, search, residents, waiting ^ residents)
            yield bracket
            waiting ^= residents | bracket.upfloaters()


class PullingUp(InBrackets):
    """Once the levels of the whole round have named the bye, each bracket is judged in turn."""

    def best(self, whole: Scope, order: Criterion) -> Partners:
        search = whole.search
        for bracket in brackets(whole.field, search):
            # The bracket's games stay for the next one, but its levels do not.
            bracket.search = search.fork()
            for criterion in (*self.levels, order):
                criterion.apply(bracket)
            search.partner = bracket.search.settle()
        return search.partner

    def stages(
        self, field: Field, levels: Sequence[Criterion], audit: Callable[[], Search]
    ) -> Iterator[Stage]:
        yield Stage(Scope(field, audit(), field.everyone, field.bye), levels, is_ordered=False)
        for bracket in brackets(field, audit()):
            yield Stage(bracket, self.levels, is_ordered=True)
