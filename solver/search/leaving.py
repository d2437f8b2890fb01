"""The fewest games that must leave a score group, found without a solve where two bounds meet.

Those whom a largest pairing within the group leaves over must play outside it, which is a lower bound.
Any remaining round is an upper bound, and alternating paths improve the one that the search holds.
"""

from collections.abc import Iterable
from dataclasses import replace

from swissopt.solver.bitsets import members, set_of
from swissopt.solver.graphs import Graph, Partners
from swissopt.solver.narrowing import Search
from swissopt.solver.search.blossom import complete, left_unpaired
from swissopt.solver.terms import Term


def tightened(search: Search, term: Term, elsewhere: int = 0) -> Term:
    """Raise the floor of `games_between(group, others)`, and bring the witness down to it if paths can.

    In every remaining round, exactly `elsewhere` players of the group must have an opponent in neither set.
    The term is then always odd or always even, and its floor must say which.
    """
    if not search.takes_shortcuts or term.cost_of(search.settle(), search.open) <= term.floor:
        return term
    group, others = term.parts
    left_over = left_unpaired(search.graph, {}, group, group).bit_count()
    term = replace(term, floor=max(term.floor, left_over - elsewhere))
    for player in members(group):
        if others >> search.partner[player] & 1 and search.cost(term, search.open) > term.floor:
            _give_up_game(search, player, term)
    if not term.floor and search.cost(term, search.open) and not _can_be_zero(search, group, others):
        return replace(term, floor=2)
    return term


def _can_be_zero(search: Search, group: int, others: int) -> bool:
    """Whether any complete round has no game between the sets, whatever it costs on the held terms."""
    graph, partner = dict(search.graph), dict(search.partner)
    for some, barred in ((group, others), (others, group)):
        graph.update((player, search.graph[player] & ~barred) for player in members(some))
    parted = set_of([p for p in members(group | others) if not graph[p] >> partner[p] & 1])
    return complete(graph, partner, search.open, parted)


def _give_up_game(search: Search, player: int, term: Term) -> None:
    """Try to do without a player's game in the witness, by games that cost nothing here or on a held term."""
    graph, partner = free_games(search, [*search.proven, term]), dict(search.partner)
    opponent = partner[player]
    graph[player] &= ~(1 << opponent)
    graph[opponent] &= ~(1 << player)
    if complete(graph, partner, search.open, 1 << player | 1 << opponent):
        take_if_as_good(search, partner)


def free_games(search: Search, terms: Iterable[Term]) -> Graph:
    """Return the witness's games, and the possible ones that cost nothing on any of the terms."""
    graph = {player: search.graph[player] for player in members(search.open)}
    for term in terms:
        for part, costly in term.costly:
            for player in members(part & search.open):
                graph[player] &= ~costly | 1 << search.partner[player]
    return graph


def take_if_as_good(search: Search, partner: Partners) -> None:
    """Make a round the witness if every held cost is the same."""
    if all(term.cost_of(partner, search.open) == search.cost(term, search.open) for term in search.proven):
        search.partner.update(partner)
