"""Pair a round bracket by bracket, from the highest score down (C.04.3, 1.3 and 2.2).

A bracket's model holds every lower player too, so whatever it decides leaves a complete round of real
players (C4). That is the definition. Most brackets get the same answer sooner from their first
candidates, or when paired alone.
"""

from collections.abc import Callable, Iterator, Sequence

from swissopt.solver.bitsets import first, set_of
from swissopt.solver.field import Field
from swissopt.solver.graphs import Partners
from swissopt.solver.narrowing import Search
from swissopt.solver.rules.criteria import Criterion, Scope
from swissopt.solver.rules.procedure import InBrackets, Stage


class BracketByBracket(InBrackets):
    """Once the levels of the whole round have fixed the bye's score, each bracket is judged in turn."""

    def best(self, whole: Scope, order: Criterion) -> Partners:
        pair = self.pairer(whole, order)
        for bracket in score_brackets(whole.field, whole.search):
            pair(bracket)
        return whole.search.partner

    def pairer(self, whole: Scope, order: Criterion) -> Callable[[Scope], None]:
        """Return a function that makes a bracket's games final in the search of the whole round."""
        search, criteria = whole.search, (*self.levels, order)
        search.settle()  # a level of the whole round that stays proven ties the brackets together
        shortcuts = whole.shortcuts
        by_candidates = shortcuts.first_candidates(whole, criteria) if shortcuts else lambda _: False

        def pair(bracket: Scope) -> None:
            if not (by_candidates(bracket) or (shortcuts and shortcuts.pair_alone(bracket, criteria))):
                bracket.search = search.fork()
                pair_bracket(bracket, criteria)
                search.partner, search.open = bracket.search.partner, bracket.search.open

        return pair

    def stages(
        self, field: Field, levels: Sequence[Criterion], audit: Callable[[], Search]
    ) -> Iterator[Stage]:
        yield Stage(Scope(field, audit(), field.everyone, field.bye), levels, is_ordered=False)
        search = audit()
        for level in levels:  # One of them may give the bye away.
            level.apply(Scope(field, search, field.everyone, field.bye))
        for bracket in score_brackets(field, search):
            yield Stage(bracket, self.levels, is_ordered=True)
            search.open &= ~set_of(player for game in bracket.games() for player in game)


def score_brackets(field: Field, search: Search) -> Iterator[Scope]:
    """Yield the brackets from the top. Whoever the caller leaves open in one moves down to the next."""
    partner = search.settle()
    receiver = partner[first(field.bye)] if field.bye & search.open else len(field.players)
    # A player who was given the bye beforehand is in no bracket.
    groups = [residents for group in field.score_groups if (residents := group & search.open)]
    moved_down = 0
    for residents, next_group in zip(groups, [*groups[1:], 0], strict=False):
        search.forbid(moved_down, moved_down)
        inside = moved_down | residents
        scope = Scope(field, search, inside, search.open & ~inside, moved_down, next_group)
        scope.is_bracket = True
        scope.holds_bye = residents >> receiver != 0
        yield scope
        moved_down = inside & search.open


def pair_bracket(scope: Scope, criteria: Sequence[Criterion]) -> None:
    for criterion in criteria:
        criterion.apply(scope)
    scope.search.settle()
