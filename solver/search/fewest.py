"""The complete rounds that have the fewest unwanted games, such as new boards or breaches of a rule.

A model would need a Boolean for every pair to count such games. A bound finds the same rounds (Edmonds,
1965). Give each player, and some odd sets of players, a toll that a game pays when it leaves them. If no
game pays more than it costs, no round costs less than the sum of the tolls, since every round leaves
every odd set. A round costs just that sum if all its games pay in full and it leaves each set only once.
"""

from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

from swissopt.solver.bitsets import first, members, set_of, split
from swissopt.solver.graphs import Graph, Partners
from swissopt.solver.search.blossom import Shortage, pair_up
from swissopt.solver.terms import Term, tabulate

# What an unwanted game costs. A game between two odd sets gains a toll at each end in one step, and
# with an even cost it lands on that cost exactly.
_COST = 2


class Fewest(NamedTuple):
    """The rounds with the fewest unwanted games are those of `graph` that cost least on `crossings`."""

    unwanted: int
    graph: Graph
    crossings: Term


def fewest_unwanted(graph: Graph, wanted: Graph) -> Fewest | None:
    """Describe the best complete rounds of `graph`, of which `wanted` is a part. None if it has no round."""
    anyone = set_of(graph)
    if pair_up(graph, {}, anyone, anyone)[0]:
        return None
    tolls = _Tolls(graph, wanted)
    while tolls.rise():
        pass
    return Fewest(
        tolls.total // _COST, _trimmed(tolls.paid_in_full()), _crossings(list(tolls.of_set), anyone)
    )


class _Tolls:
    """Any two of the odd sets are disjoint, or one holds the other."""

    def __init__(self, graph: Graph, wanted: Graph) -> None:
        self.graph, self.wanted = graph, wanted
        self.of_set: dict[int, int] = {}  # A set comes after those that it holds.
        self.around = dict.fromkeys(graph, 0)  # A player's own toll, plus those of the sets around them.
        self.total = 0

    def paid_in_full(self) -> Graph:
        """The games that pay as much as they cost."""
        paying: dict[int, int] = defaultdict(int)
        for player, toll in self.around.items():
            paying[toll] |= 1 << player
        outermost_first = list(self.of_set.items())[::-1]
        paid = {}
        for player, games in self.graph.items():
            free, own, found = self.wanted[player], self.around[player], 0
            for inside, toll in (*((s, toll) for s, toll in outermost_first if s >> player & 1), (0, 0)):
                found |= games & ~inside & (free & paying[-own] | ~free & paying[_COST - own])
                games &= inside
                own -= 2 * toll  # A game inside a set pays its toll at neither end.
            paid[player] = found
        return paid

    def rise(self) -> bool:
        """Raise the bound by a step, unless a round meets it already.

        The odd sets of a shortage pay more and its scarce players less. The games between them pay the
        same as before, and the sum grows because the odd sets are more.
        """
        outermost = self._outermost()
        shortages = _shortages(self.paid_in_full(), outermost)
        for odd_sets, scarce in shortages:
            steps = [*((odd, 1) for odd in odd_sets), *((1 << player, -1) for player in members(scarce))]
            for players, step in steps:
                self._change(players | sum(whole for whole in outermost if whole & players), step)
        return bool(shortages)

    def _outermost(self) -> list[int]:
        found: list[int] = []
        for players in reversed(self.of_set):
            if not any(players & other for other in found):
                found.append(players)
        return found

    def _change(self, players: int, step: int) -> None:
        self.total += step
        for player in members(players):
            self.around[player] += step
        if players.bit_count() > 1:
            self.of_set[players] = self.of_set.get(players, 0) + step
            if not self.of_set[players]:
                del self.of_set[players]


def _shortages(graph: Graph, odd_sets: list[int]) -> list[Shortage]:
    """Pair everyone, with its first member standing for each of these disjoint sets.

    The games inside such a set can pair all its members but any one, so it needs just one opponent.
    """
    anyone = set_of(graph)
    for players in odd_sets:
        reach = 0
        for player in members(players):
            reach |= graph.pop(player) & ~players
        for other in members(reach):
            graph[other] = graph[other] & ~players | 1 << first(players)
        graph[first(players)] = reach
        anyone ^= players ^ 1 << first(players)
    return pair_up(graph, {}, anyone, anyone)[1]


def _trimmed(graph: Graph) -> Graph:
    """Drop games that no complete round has, so that the field falls into parts which are solved apart.

    In going from one round to another, each player takes somebody's opponent, who then needs another,
    until the chain closes. So a player takes only the opponents of their own strongly connected part.
    """
    partner: Partners = {}
    unplaced = set_of(graph)
    pair_up(graph, partner, unplaced, unplaced)
    trimmed: Graph = {}
    for player in reversed(_finishing_order(graph, partner)):
        if unplaced >> player & 1:
            part = [player]
            unplaced ^= 1 << player
            for member in part:
                takers = graph[partner[member]] & unplaced
                unplaced ^= takers
                part += members(takers)
            opponents = set_of([partner[member] for member in part])
            trimmed.update((member, graph[member] & opponents) for member in part)
    return dict(sorted(trimmed.items()))


def _finishing_order(graph: Graph, partner: Partners) -> list[int]:
    """Follow the chains depth first, and list the players as they are left (Kosaraju's first pass)."""
    order: list[int] = []
    path: list[int] = []
    untaken = set_of(graph)
    while untaken or path:
        if options := graph[path[-1]] & untaken if path else untaken:
            untaken ^= 1 << first(options)
            path.append(partner[first(options)])
        else:
            order.append(path.pop())
    return order


def _crossings(odd_sets: list[int], anyone: int) -> Term:
    """How often a round's games leave these sets, which is once for each at least."""
    parts = [anyone]
    for players in odd_sets:
        parts = split(parts, players)
    kinds = [(set_of(n for n, players in enumerate(odd_sets) if players & part), part) for part in parts]
    term = tabulate(kinds, lambda a, b: (a ^ b).bit_count())
    return replace(term, floor=len(odd_sets), zones=tuple(odd_sets))
