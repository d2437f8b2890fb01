"""Minimize a cost that tells everybody apart, and give CP-SAT only the pairs that an optimal round can have.

Take any multiplier for each player's one game and for each held term, and one that is not negative for each
odd set, which at least one game leaves. Taking what they charge off each pair's cost leaves its reduced cost.
Then every round costs

    a bound + the reduced costs of its pairs + each odd set's multiplier for every further game that leaves it

and no part of that is negative. So a round that is no dearer than the witness has no pair, and no further
game, that alone costs more than the witness exceeds the bound. A linear program suggests the multipliers, but
the sum is made in integers, so a rounding error can only leave a pair for CP-SAT to refuse.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from swissopt.solver.bitsets import members, set_of
from swissopt.solver.graphs import Graph, Pair, Partners, pairs_among
from swissopt.solver.search.blossom import join
from swissopt.solver.search.classes import Classes
from swissopt.solver.search.model import CountModel
from swissopt.solver.search.relaxation import Costs, Duals, Numbers, Relaxation
from swissopt.solver.terms import Term, games_between

_FINEST_SCALE = 2**24
_LARGEST_SUM = 2**60  # which leaves room inside numpy's 64 bits

Held = Sequence[tuple[Term, int]]


def minimize_by_prices(graph: Graph, partner: Partners, scope: int, held: Held, term: Term) -> list[Term]:
    """Make the witness optimal within `scope`, and take pairs that no optimal round has out of the graph.

    Return terms that every optimal round keeps at the witness's cost. Holding them spares later solves
    from finding the same odd sets again.
    """
    prices = _Prices(graph, partner, scope, held, term)
    term = replace(term, zones=(*term.zones, *prices.odd_sets))

    def solve(games: Graph) -> int:
        witness = {player: games[player] | 1 << partner[player] for player in games}
        join(partner, _best_round(witness, held, term))
        return term.total(pairs_among(partner, scope))

    # The pairs that cost next to nothing nearly always hold a round that meets the bound.
    least = solve(prices.pairs_within(prices.lowest, prices.suggested))
    if least > prices.lowest:
        least = solve(prices.pairs_within(least - 1))
    graph.update(prices.pairs_within(least))
    return [games_between(odd, scope ^ odd) for odd in prices.left_once_within(least)]


class _Prices:
    """The bound, the reduced costs and the odd sets' multipliers, as integers in units of 1 / `_scale`."""

    def __init__(self, graph: Graph, partner: Partners, scope: int, held: Held, term: Term) -> None:
        self._players = players = members(scope)
        place = {player: number for number, player in enumerate(players)}
        self._allowed = _matrix([graph[player] & scope for player in players], players)
        rows = [(_costs(other, players), value) for other, value in held]
        relaxation = Relaxation(self._allowed, _costs(term, players).of_all(), rows)
        zones = {zone & scope for other, _ in held for zone in other.zones}
        duals, used = relaxation.solve(
            [(place[a], place[b]) for a, b in pairs_among(partner, scope)],
            [[place[p] for p in members(zone)] for zone in sorted(zones) if zone.bit_count() % 2],
        )
        self.suggested = [(players[a], players[b]) for a, b in used]
        self._scale, duals = _in_integers(relaxation, duals)
        self._reduced = relaxation.reduced(duals, self._scale)
        # Each player makes up for the most negative of their reduced costs, so that none is negative.
        owed = (1 - self._reduced.min(axis=1, where=self._allowed, initial=0)) // 2
        self._reduced += owed[:, None] + owed
        charged = sum(m * value for m, (_, value) in zip(duals.held.tolist(), held, strict=True))
        self._bound = sum((duals.players - owed).tolist()) + sum(duals.odd_sets.tolist()) + charged
        self.lowest = -(-self._bound // self._scale)  # No round costs less.
        self.odd_sets = {
            set_of(players[number] for number in odd): multiplier
            for odd, multiplier in zip(relaxation.odd_sets, duals.odd_sets.tolist(), strict=False)
            if multiplier
        }

    def pairs_within(self, cost: int, also: Iterable[Pair] = ()) -> Graph:
        """The pairs that can be in a round of at most this cost."""
        cheap = self._allowed & (self._reduced <= min(self._room(cost), _LARGEST_SUM * 4))
        players = np.array(self._players)
        graph = {a: set_of(players[row].tolist()) for a, row in zip(self._players, cheap, strict=True)}
        for a, b in also:
            graph[a] |= 1 << b
            graph[b] |= 1 << a
        return graph

    def left_once_within(self, cost: int) -> list[int]:
        """The odd sets that just one game leaves in a round of at most this cost. Two never do."""
        return [odd for odd, multiplier in self.odd_sets.items() if 2 * multiplier > self._room(cost)]

    def _room(self, cost: int) -> int:
        return int(cost * self._scale - self._bound)


def _in_integers(relaxation: Relaxation, duals: Duals) -> tuple[int, Duals]:
    """Round the multipliers at the finest scale at which no reduced cost can overflow."""
    duals = duals._replace(odd_sets=duals.odd_sets.clip(min=0))
    dearest = [costs.table.max() for costs, _ in relaxation.held]
    largest = relaxation.costs.max() + 2 * abs(duals.players).max() + 4 * duals.odd_sets.sum()
    largest += (abs(duals.held) + 1) @ dearest + 1
    scale = min(_FINEST_SCALE, int(_LARGEST_SUM / largest))
    # At a scale of zero all the multipliers are zero, which is as valid as any other choice.
    return max(scale, 1), Duals(*(np.rint(values * scale).astype(np.int64) for values in duals))


def _matrix(sets: Sequence[int], players: Sequence[int]) -> Numbers:
    """Whether each of the sets has each of the players."""
    width = players[-1] // 8 + 1
    packed = np.frombuffer(b"".join(found.to_bytes(width, "little") for found in sets), np.uint8)
    return np.unpackbits(packed.reshape(-1, width), axis=1, bitorder="little")[:, players].astype(bool)


def _costs(term: Term, players: Sequence[int]) -> Costs:
    parts, part = np.unique([term.part_of.get(player, -1) for player in players], return_inverse=True)
    numbers = parts.tolist()
    rows = (term.table[i] for i in numbers)
    return Costs(np.array([[row[j] for j in numbers] for row in rows], np.int64), part)


def _best_round(graph: Graph, held: Held, term: Term) -> list[Pair]:
    players = list(graph)
    singles = Classes([1 << player for player in players], graph)
    model = CountModel(singles)
    for other, value in held:
        model.hold(other, value)
    solution = model.minimize([term])
    assert solution is not None, "the witness is a solution"
    return [
        (players[i], players[j]) for (i, j), plays in zip(singles.links, solution[0], strict=True) if plays
    ]
