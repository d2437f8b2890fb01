"""Put a given round before the criteria, and find where two rounds first differ.

The criteria are the solver's own objects. They run against a search that only takes notes.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from swissopt.solver.bitsets import members
from swissopt.solver.field import Field
from swissopt.solver.graphs import Pair, Partners
from swissopt.solver.narrowing import GameOrder, Run, Search
from swissopt.solver.rules.criteria import Criterion, Scope
from swissopt.solver.rules.procedure import Stage
from swissopt.solver.rules.rule_set import RuleSet
from swissopt.solver.terms import Term


class Cost(NamedTuple):
    """One number that a criterion minimizes, and the games that make it up."""

    value: int
    games: list[Pair]


class Difference(NamedTuple):
    """The first thing on which another round falls behind the best one."""

    criterion: Criterion  # the rule set's order, if they are equal on every level
    scope: Scope
    best: Cost
    other: Cost


class _Audit(Search):
    def __init__(self, field: Field, partner: Partners) -> None:
        super().__init__({}, partner, [field.everyone | field.bye])
        self.costs: list[Cost] = []

    def prefer(self, player: int, wanted: int) -> bool:
        granted = bool(wanted >> self.settle()[player] & 1)
        self.costs.append(Cost(int(not granted), [self._game(player)]))
        return granted

    def reach(self, term: Term, goal: int) -> None:
        """A miss costs 1, however wide it is."""
        self.least(term)
        if term.players & self.open:
            value, games = self.costs.pop()
            self.costs.append(Cost(int(value > goal), games))

    def name_game(self, players: int, opponents: int, order: GameOrder) -> bool:
        """The cost is the number of games that would have come first."""
        partner, others = self.settle(), members(opponents & self.open)
        for player in members(players):
            if opponents >> partner[player] & 1:
                own = order(player, partner[player])
                earlier = sum(bisect_left(others, own, key=partial(order, p)) for p in members(players))
                self.costs.append(Cost(earlier, [self._game(player)]))
                self.open &= ~(1 << player | 1 << partner[player])
                return True
        self.costs.append(Cost(players.bit_count() * len(others), list(map(self._game, members(players)))))
        return False

    def forbid(self, some: int, others: int) -> None:
        """The round is given, so there is nothing to narrow."""

    def _minimize(self, terms: Sequence[Term]) -> None:
        for term in terms:
            cover, partner = term.cover & self.open, self.partner
            paying = (
                p for part, dear in term.costly for p in members(part & cover) if dear >> partner[p] & 1
            )
            costly = sorted(set(map(self._game, paying)))
            self.costs.append(Cost(term.total(costly), costly))

    def _choose(self, player: int, opponents: Sequence[Run]) -> None:
        order = [o for run in opponents for o in members(run.players & self.open)[:: -1 if run.upward else 1]]
        self.costs.append(Cost(order.index(self.partner[player]), [self._game(player)]))

    def _game(self, player: int) -> Pair:
        other = self.partner[player]
        return min(player, other), max(player, other)


def _costs_of(scope: Scope, criterion: Criterion) -> list[Cost]:
    audit = scope.search
    assert isinstance(audit, _Audit)
    audit.costs = []
    criterion.apply(scope)
    audit.settle()
    return audit.costs


def stages_of(field: Field, rules: RuleSet, partner: Partners) -> Iterator[Stage]:
    return rules.stages(field, lambda: _Audit(field, partner))


def first_difference(field: Field, rules: RuleSet, best: Partners, other: Partners) -> Difference | None:
    """Return where `other` falls behind, or None if it is the same round."""
    both = zip(stages_of(field, rules, best), stages_of(field, rules, other), strict=False)
    for (ours, criteria, is_ordered), (theirs, _, _) in both:
        if ours.games() == theirs.games():
            continue  # C8 could differ, but only by what the next bracket itself then does
        for criterion in criteria:
            for least, rival in zip(_costs_of(ours, criterion), _costs_of(theirs, criterion), strict=False):
                if least.value != rival.value:
                    return Difference(criterion, theirs, least, rival)
        if is_ordered:
            return Difference(rules.order, theirs, Cost(0, ours.games()), Cost(1, theirs.games()))
    return None


def level_costs(field: Field, rules: RuleSet, partner: Partners) -> dict[Criterion, int]:
    """Each level's cost, summed over its terms and over the brackets."""
    costs = dict.fromkeys((*rules.levels, *rules.procedure.levels), 0)
    for scope, criteria, _ in stages_of(field, rules, partner):
        for criterion in criteria:
            costs[criterion] += sum(found.value for found in _costs_of(scope, criterion))
    for criterion in rules.procedure.afterward:
        scope = Scope(field, _Audit(field, partner), field.everyone, field.bye)
        costs[criterion] = sum(found.value for found in _costs_of(scope, criterion))
    return costs
