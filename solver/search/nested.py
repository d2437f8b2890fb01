"""Two counts of games, of which one is a part of the other.

The rules ask how many players of a group move down, then how many of those pass the next group, and so
on. In a long event that makes hundreds of terms, each nearly the same as the one before.
"""

from swissopt.solver.bitsets import members
from swissopt.solver.graphs import Graph
from swissopt.solver.terms import Term, games_between


def remainder(whole: Term, part: Term) -> Term | None:
    """The games that `whole` counts and `part` does not, if `part` counts some of the same set's games."""
    if not (_counts_games(whole) and _counts_games(part)):
        return None
    (some, others), (same, fewer) = whole.parts, part.parts
    if some != same or fewer & ~others or fewer == others:
        return None
    return games_between(some, others ^ fewer)


def most_games(graph: Graph, term: Term, scope: int) -> int:
    """A number that the games between two sets cannot exceed, since each takes a willing player of both."""
    some, others = (part & scope for part in term.parts)
    willing, wanted = 0, 0
    for player in members(some):
        if options := graph[player] & others:
            willing += 1
            wanted |= options
    return min(willing, wanted.bit_count())


def _counts_games(term: Term) -> bool:
    return len(term.parts) == 2 and term.table == games_between(*term.parts).table
