"""Who may meet whom, and who does, by the players' places in rank order."""

from collections import defaultdict
from collections.abc import Iterable

from swissopt.solver.bitsets import members

Pair = tuple[int, int]
Graph = dict[int, int]  # Each player has the set of those whom they may meet.
Partners = dict[int, int]  # Each player has their opponent, so every game is listed from both sides.


def pairs_among(partner: Partners, players: int) -> list[Pair]:
    """The pairs whose higher-ranked player is one of `players`."""
    return [(a, partner[a]) for a in members(players) if a < partner[a]]


def union(graphs: Iterable[Graph]) -> Graph:
    """The games that any of the graphs has. A player who is in none has no games."""
    anytime: Graph = defaultdict(int)
    for graph in graphs:
        for player, opponents in graph.items():
            anytime[player] |= opponents
    return anytime


def without(graph: Graph, played: Iterable[Pair]) -> Graph:
    """A copy of the graph that lacks these games."""
    graph = dict(graph)
    for a, b in played:
        if a in graph and b in graph:
            graph[a] &= ~(1 << b)
            graph[b] &= ~(1 << a)
    return graph
