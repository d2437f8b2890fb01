"""Alternating paths among real players: how one complete round turns into another.

Nothing here weighs a pair. A search either finds a way to pair one more player or proves that there
is none (Edmonds, 1965), in time linear in the number of players, counting a set operation as one step.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from swissopt.solver.bitsets import first, members, set_of
from swissopt.solver.graphs import Graph, Pair, Partners


class Shortage(NamedTuple):
    """Proof that somebody stays unpaired.

    Each of `odd_sets` has an odd size and can meet only itself and `scarce`, and there are more such
    sets than scarce players.
    """

    odd_sets: tuple[int, ...]
    scarce: int

    @property
    def needy(self) -> int:
        return sum(self.odd_sets)


def join(partner: Partners, pairs: Iterable[Pair]) -> None:
    for a, b in pairs:
        partner[a] = b
        partner[b] = a


def connected_to(graph: Graph, scope: int, player: int) -> int:
    """Everyone in `scope` whom a chain of possible games links to the player."""
    found = fresh = 1 << player
    while fresh and found != scope:
        reach = 0
        for member in members(fresh):
            reach |= graph[member]
        fresh = reach & scope & ~found
        found |= fresh
    return found


def find_path(graph: Graph, partner: Partners, paired: int, root: int, goals: int) -> list[Pair] | Shortage:
    """Return new pairs that take in `root` and one of `goals`, and leave all of `paired` paired."""
    if hit := graph[root] & goals:
        return [(root, first(hit))]
    return _Tree(graph, partner, root).grow(paired, goals)


def pair_up(graph: Graph, partner: Partners, scope: int, unpaired: int) -> tuple[int, list[Shortage]]:
    """Pair as many of `unpaired` as can be, re-pairing the rest of `scope` as needed.

    Return those left over, and the proof for each. Nobody who is paired becomes unpaired.
    """
    failures = dict(_failures(graph, partner, scope, unpaired))
    return set_of(failures), list(failures.values())


def complete(graph: Graph, partner: Partners, scope: int, unpaired: int) -> bool:
    """Pair all of `unpaired` as `pair_up` does, but give up at the first who cannot be."""
    return not any(_failures(graph, partner, scope, unpaired, prove_last=False))


def left_unpaired(graph: Graph, partner: Partners, scope: int, unpaired: int) -> int:
    """Pair players as `pair_up` does, without the proofs.

    The last player has nobody left to be paired with, and proving that would take a search of everyone.
    """
    return set_of(player for player, _ in _failures(graph, partner, scope, unpaired, prove_last=False))


def _failures(
    graph: Graph, partner: Partners, scope: int, unpaired: int, prove_last: bool = True
) -> Iterator[tuple[int, Shortage]]:
    """Pair the players in turn, and yield each who is left over."""
    for player in members(unpaired):
        if unpaired >> player & 1 and (options := graph[player] & unpaired):
            other = first(options)
            partner[player], partner[other] = other, player
            unpaired ^= 1 << player | 1 << other
    while unpaired:
        root = first(unpaired)
        if unpaired == 1 << root and not prove_last:
            yield root, Shortage((), 0)
            return
        found = find_path(graph, partner, scope & ~unpaired, root, unpaired ^ 1 << root)
        unpaired ^= 1 << root
        if isinstance(found, Shortage):
            yield root, found
            scope &= ~(found.needy | found.scarce)  # No later path can cross a tree that failed.
        else:
            join(partner, found)
            unpaired ^= 1 << found[0][1]


class _Tree:
    """The alternating tree that grows from one unpaired player, its root.

    Changing the pairs along a path from the root would leave an outer player free to meet somebody new.
    An inner player is the present opponent of an outer one. A blossom is an odd cycle, all of whose
    players are outer.
    """

    def __init__(self, graph: Graph, partner: Partners, root: int) -> None:
        self.graph, self.partner, self.root = graph, partner, root
        self.outer, self.inner = 1 << root, 0
        self.queue = [root]
        self.parent: dict[int, int] = {}
        self.merged: dict[int, int] = {}  # Following this from a player leads to their blossom's base.
        self.blossom: dict[int, int] = {}

    def grow(self, unseen: int, goals: int) -> list[Pair] | Shortage:
        graph, partner = self.graph, self.partner
        for player in self.queue:
            if graph[player] & goals:
                return self._path(player, goals)
            while fresh := graph[player] & unseen:
                inner = first(fresh)
                outer = partner[inner]
                self.parent[inner] = player
                if graph[outer] & goals:
                    return self._path(outer, goals)
                unseen ^= 1 << inner | 1 << outer
                self.inner |= 1 << inner
                self.outer |= 1 << outer
                self.queue.append(outer)
                # With no path to find, the order of merging is free, and most of a large tree is triangles.
                if not goals and graph[player] >> outer & 1:
                    self._shrink_triangle(player, inner, outer)
            while across := graph[player] & self.outer & ~self._around(self._base(player)):
                self._shrink(player, first(across))
        bases = (player for player in self.queue if player not in self.merged)
        return Shortage(tuple(self._around(base) for base in bases), self.inner)

    def _path(self, player: int, goals: int) -> list[Pair]:
        pairs = [(player, first(self.graph[player] & goals))]
        while player != self.root:
            released = self.partner[player]
            player = self.parent[released]
            pairs.append((player, released))
        return pairs

    def _around(self, base: int) -> int:
        return self.blossom.get(base) or 1 << base

    def _base(self, player: int) -> int:
        base = player
        while base in self.merged:
            base = self.merged[base]
        if base != player:
            self.merged[player] = base
        return base

    def _above(self, base: int) -> int:
        return self._base(self.parent[self.partner[base]])

    def _shrink_triangle(self, player: int, inner: int, outer: int) -> None:
        """Do as `_shrink` does, for a pair that has just joined the tree and can both meet the player."""
        top = self._base(player)
        self.parent[outer] = player
        self.inner ^= 1 << inner
        self.outer |= 1 << inner
        self.queue.append(inner)
        self.blossom[top] = self._around(top) | 1 << inner | 1 << outer
        self.merged[inner] = self.merged[outer] = top

    def _shrink(self, a: int, b: int) -> None:
        """Merge the odd cycle that the edge between two outer players closes."""
        line = [self._base(a)]
        while line[-1] != self.root:
            line.append(self._above(line[-1]))
        top, ancestors = self._base(b), set(line)
        while top not in ancestors:
            top = self._above(top)
        bases: set[int] = set()
        for player, came_from in ((a, b), (b, a)):
            while self._base(player) != top:
                self.parent[player] = came_from
                came_from = self.partner[player]
                bases.update((self._base(player), self._base(came_from)))
                if self.inner >> came_from & 1:
                    self.inner ^= 1 << came_from
                    self.outer |= 1 << came_from
                    self.queue.append(came_from)
                player = self.parent[came_from]
        self.blossom[top] = self._around(top) + sum(self._around(base) for base in bases)
        self.merged.update(dict.fromkeys(bases, top))
