"""Put a given round before the criteria, and find where two rounds first differ.

The criteria are the solver's own objects. They run against a search that only takes notes.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from swissopt.solver.bitsets import members, set_of
from swissopt.solver.field import Field
from swissopt.solver.graphs import Pair, Partners, pairs_among
from swissopt.solver.narrowing import Run, Search
from swissopt.solver.rules.criteria import Criterion, Scene
from swissopt.solver.rules.dutch.brackets import brackets_of
from swissopt.solver.rules.rule_sets import RuleSet
from swissopt.solver.rules.us_chess.colors import HARMS
from swissopt.solver.terms import Term


class Mark(NamedTuple):
    """One number that a criterion minimizes, and the games that make it up."""

    cost: int
    games: list[Pair]


class Difference(NamedTuple):
    """The first thing on which another round falls behind the best one."""

    criterion: Criterion  # the rule set's order, if they are equal on every level
    scene: Scene
    best: Mark
    other: Mark


class _Audit(Search):
    def __init__(self, field: Field, partner: Partners) -> None:
        super().__init__({}, partner, [field.everyone | field.bye])
        self.marks: list[Mark] = []

    def prefer(self, player: int, wanted: int) -> bool:
        granted = bool(wanted >> self.settle()[player] & 1)
        self.marks.append(Mark(int(not granted), [self._game(player)]))
        return granted

    def forbid(self, some: int, others: int) -> None:
        """The round is given, so there is nothing to narrow."""

    def _minimize(self, terms: Sequence[Term]) -> None:
        for term in terms:
            games = {self._game(player) for player in members(term.cover & self.open)}
            costly = sorted(game for game in games if term.total([game]))
            self.marks.append(Mark(term.total(costly), costly))

    def _choose(self, player: int, opponents: Sequence[Run]) -> None:
        order = [o for run in opponents for o in members(run.players & self.open)[:: -1 if run.upward else 1]]
        self.marks.append(Mark(order.index(self.partner[player]), [self._game(player)]))

    def _game(self, player: int) -> Pair:
        other = self.partner[player]
        return min(player, other), max(player, other)


def marks_of(scene: Scene, criterion: Criterion) -> list[Mark]:
    audit = scene.search
    assert isinstance(audit, _Audit)
    audit.marks = []
    criterion.apply(scene)
    audit.settle()
    return audit.marks


def stages(field: Field, rules: RuleSet, partner: Partners) -> Iterator[tuple[Scene, Sequence[Criterion]]]:
    """Yield the whole round with its levels, and then each bracket, if the rules have them, with theirs."""
    yield Scene(field, _Audit(field, partner), field.everyone, field.bye), rules.levels
    if rules.bracket_levels:
        audit = _Audit(field, partner)
        for scene in brackets_of(field, audit):
            yield scene, rules.bracket_levels
            audit.open &= ~set_of(player for game in games_in(scene) for player in game)


def games_in(scene: Scene) -> list[Pair]:
    """The games that have both players in the scene."""
    return [(a, b) for a, b in pairs_among(scene.search.partner, scene.inside) if scene.inside >> b & 1]


def first_difference(field: Field, rules: RuleSet, best: Partners, other: Partners) -> Difference | None:
    """Return where `other` falls behind, or None if it is the same round."""
    both = zip(stages(field, rules, best), stages(field, rules, other), strict=False)
    for number, ((ours, criteria), (theirs, _)) in enumerate(both):
        same_games = games_in(ours) == games_in(theirs)
        if same_games:
            continue  # C8 could differ, but only by what the next bracket itself then does
        for criterion in criteria:
            for mark, rival in zip(marks_of(ours, criterion), marks_of(theirs, criterion), strict=False):
                if mark.cost != rival.cost:
                    return Difference(criterion, theirs, mark, rival)
        if number or not rules.bracket_levels:
            return Difference(rules.order, theirs, Mark(0, games_in(ours)), Mark(1, games_in(theirs)))
    return None


def level_costs(field: Field, rules: RuleSet, partner: Partners) -> dict[Criterion, int]:
    """Each level's cost, summed over its terms and over the brackets."""
    costs = dict.fromkeys((*rules.levels, *rules.bracket_levels), 0)
    for scene, criteria in stages(field, rules, partner):
        for criterion in criteria:
            costs[criterion] += sum(mark.cost for mark in marks_of(scene, criterion))
    for criterion in HARMS if rules.switches else ():
        scene = Scene(field, _Audit(field, partner), field.everyone, field.bye)
        costs[criterion] = sum(mark.cost for mark in marks_of(scene, criterion))
    return costs
