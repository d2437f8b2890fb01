"""A minimal set of facts that leaves no legal round: without any one of them there would be one."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from swissopt.solver.bitsets import members
from swissopt.solver.field import Field
from swissopt.solver.graphs import Graph, Pair, Partners
from swissopt.solver.rules.constraints import Constraint, Fact, facts_about
from swissopt.solver.search.blossom import Shortage, find_path, pair_up


class Conflict(NamedTuple):
    facts: tuple[Fact, ...]
    shortage: Shortage | None  # who is left without an opponent; None if the game itself is barred


def any_games(field: Field) -> Graph:
    anyone = field.everyone | field.bye
    return {player: anyone ^ 1 << player for player in members(anyone)}


def against_game(field: Field, constraints: Sequence[Constraint], game: Pair) -> Conflict:
    """The fewest facts that bar two players from meeting."""
    both = 1 << game[0] | 1 << game[1]
    reasons = [
        tuple(fact for fact in facts if fact.players & both)
        for players, facts in _bans(facts_about(field, constraints, both))
        if players & both == both
    ]
    return Conflict(min(reasons, key=len), None)


def against_round(field: Field, constraints: Sequence[Constraint], offered: Graph, legal: Graph) -> Conflict:
    """Explain why the players of `offered` cannot all be paired by those of its games that are `legal`."""
    shortage = _smallest_shortage({player: games & legal[player] for player, games in offered.items()})
    assert shortage is not None
    # Only what shuts the needy players in can matter, which in a large field is very little.
    shut_out = {p: offered[p] & ~odd & ~shortage.scarce for odd in shortage.odd_sets for p in members(odd)}
    facts = [
        fact
        for players, together in _bans(facts_about(field, constraints, shortage.needy))
        if any(shut_out[player] & players for player in members(players & shortage.needy))
        for fact in together
    ]
    for fact in facts[::-1]:
        others = [other for other in facts if other is not fact]
        if not is_pairable(_without(offered, others)):
            facts = others
    return Conflict(tuple(facts), _smallest_shortage(_without(offered, facts)))


def _bans(facts: Sequence[Fact]) -> list[tuple[int, list[Fact]]]:
    """Each set of players who may not meet each other, with the facts that make it up."""
    pools: dict[Hashable, list[Fact]] = defaultdict(list)
    for number, fact in enumerate(facts):
        pools[fact.pool or number].append(fact)
    return [(sum(fact.players for fact in together), together) for together in pools.values()]


def _without(offered: Graph, facts: Sequence[Fact]) -> Graph:
    graph = dict(offered)
    for players, _ in _bans(facts):
        for player in members(players):
            if player in graph:
                graph[player] &= ~players
    return graph


def is_pairable(graph: Graph) -> bool:
    anyone = sum(1 << player for player in graph)
    return not pair_up(graph, {}, anyone, anyone)[0]


def _smallest_shortage(graph: Graph) -> Shortage | None:
    anyone = sum(1 << player for player in graph)
    partner: Partners = {}
    left, _ = pair_up(graph, partner, anyone, anyone)
    found = (find_path(graph, partner, anyone ^ left, root, 0) for root in members(left))
    return min((s for s in found if isinstance(s, Shortage)), key=lambda s: s.needy.bit_count(), default=None)
