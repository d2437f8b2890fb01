"""What a bracket's downfloaters leave for the players below it (C4 and C8)."""

from collections.abc import Mapping
from typing import NamedTuple

from swissopt.solver.bitsets import members, set_of
from swissopt.solver.candidates.prices import Prices
from swissopt.solver.graphs import Graph, Partners
from swissopt.solver.rules.criteria import Scope
from swissopt.solver.search.blossom import Shortage, complete, find_path, join, left_unpaired


class Outlook(NamedTuple):
    price: int  # No round with these downfloaters costs less on C8.
    completion: Partners | None  # Games for everyone below, unless those that were found cost more.


def outlook(scope: Scope, prices: Prices, heights: Mapping[int, int], floaters: int) -> Outlook | None:
    """Pair the next bracket alone, the lower players alone, and then whoever is left. None means C4 fails."""
    search, residents = scope.search, scope.next_group
    if not floaters:
        return _undisturbed(scope)
    bracket, lower = floaters | residents, scope.outside & ~residents
    graph, partner = dict(search.graph), dict(search.partner)
    for player in members(floaters):
        graph[player] &= ~floaters
    deserted = lower & set_of(map(partner.__getitem__, members(scope.inside | residents)))

    def price(count: int, leaving: int) -> int:
        again = [heights.get(player, 0) for player in members(leaving & floaters)]
        return prices.next_bracket(count, again) if residents else 0

    left = _pair_next_bracket(graph, partner, floaters, residents)
    wanting = left_unpaired(graph, partner, lower, deserted)  # Each of these needs an opponent from above.
    if not complete(graph, partner, bracket | lower, left | wanting):
        return None
    least = price(max(left.bit_count(), wanting.bit_count()), left)
    leaving = set_of([player for player in members(bracket) if lower >> partner[player] & 1])
    return Outlook(least, partner if price(leaving.bit_count(), leaving) == least else None)


def _undisturbed(scope: Scope) -> Outlook | None:
    """With no downfloaters every candidate leaves the same players, so C8 cannot tell them apart."""
    partner = dict(scope.search.partner)
    deserted = scope.outside & set_of(map(partner.__getitem__, members(scope.inside)))
    return Outlook(0, partner) if complete(scope.search.graph, partner, scope.outside, deserted) else None


def _pair_next_bracket(graph: Graph, partner: Partners, floaters: int, residents: int) -> int:
    """Make the most games, with the highest downfloaters possible among them, and return who is left.

    An alternating path unpairs nobody, so serving the downfloaters from the top gives both at once.
    """
    paired = 0
    for player in members(floaters):
        path = find_path(graph, partner, paired, player, residents & ~paired)
        if not isinstance(path, Shortage):
            join(partner, path)
            paired |= 1 << player | 1 << path[0][1]
    return floaters & ~paired | left_unpaired(graph, partner, paired | residents, residents & ~paired)
