"""A minimal set of facts that leaves no legal round: without any one of them there would be one."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from swissopt.solver.bitsets import members
from swissopt.solver.field import Field
from swissopt.solver.graphs import Graph, Pair, Partners
from swissopt.solver.rules.constraints import Constraint, Fact, facts_about
from swissopt.solver.search.blossom import Shortage, complete, find_path, pair_up


class Conflict(NamedTuple):
    facts: tuple[Fact, ...]
    shortage: Shortage | None  # who is left without an opponent; None if the game itself is barred


def any_games(field: Field) -> Graph:
    anyone = field.everyone | field.bye
    return {player: anyone ^ 1 << player for player in members(anyone)}


def against_game(field: Field, constraints: Sequence[Constraint], game: Pair) -> Conflict:
    """The fewest facts that bar two players from meeting."""
    return Conflict(against_games(field, constraints, game[0], [game[1]]), None)


def against_games(
    field: Field, constraints: Sequence[Constraint], player: int, others: Sequence[int]
) -> tuple[Fact, ...]:
    """For each of `others` the fewest facts that bar them from meeting the player, with none told twice."""
    bans = _bans(facts_about(field, constraints, 1 << player))
    found: list[Fact] = []
    for other in others:
        both = 1 << player | 1 << other
        barring = (facts for players, facts in bans if players & both == both)
        fewest = min(([fact for fact in facts if fact.players & both] for facts in barring), key=len)
        found += fewest
    return tuple(dict.fromkeys(found))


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
    needed = _needed(_Barred(offered, {}), facts)
    return Conflict(tuple(needed), _smallest_shortage(_Barred(offered, {}).by(needed).graph))


class _Barred(NamedTuple):
    """The games that some facts leave, and the players whom those facts have put in each pool."""

    graph: Graph
    pools: dict[Hashable, int]

    def by(self, facts: Sequence[Fact]) -> "_Barred":
        graph, pools = dict(self.graph), dict(self.pools)
        for players, (fact, *_) in _bans(facts):
            if fact.pool:
                players = pools[fact.pool] = pools.get(fact.pool, 0) | players
            for player in members(players):
                if player in graph:
                    graph[player] &= ~players
        return _Barred(graph, pools)


def _needed(given: _Barred, facts: Sequence[Fact]) -> list[Fact]:
    """Drop each fact, from the last, if the others and those given still leave no round.

    If a whole run of facts can go, each of them would have gone in its turn, so they are tried by halves.
    """
    if not is_pairable(given.graph):
        return []
    if len(facts) == 1:
        return list(facts)
    early, late = facts[: len(facts) // 2], facts[len(facts) // 2 :]
    kept = _needed(given.by(early), late)
    return _needed(given.by(kept), early) + kept


def _bans(facts: Sequence[Fact]) -> list[tuple[int, list[Fact]]]:
    """Each set of players who may not meet each other, with the facts that make it up."""
    pools: dict[Hashable, list[Fact]] = defaultdict(list)
    for number, fact in enumerate(facts):
        pools[fact.pool or number].append(fact)
    return [(sum(fact.players for fact in together), together) for together in pools.values()]


def is_pairable(graph: Graph) -> bool:
    anyone = sum(1 << player for player in graph)
    return complete(graph, {}, anyone, anyone)


def _smallest_shortage(graph: Graph) -> Shortage | None:
    anyone = sum(1 << player for player in graph)
    partner: Partners = {}
    left, _ = pair_up(graph, partner, anyone, anyone)
    found = (find_path(graph, partner, anyone ^ left, root, 0) for root in members(left))
    return min((s for s in found if isinstance(s, Shortage)), key=lambda s: s.needy.bit_count(), default=None)
