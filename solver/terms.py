"""A term: one number to minimize, as a sum of costs over the pairs of a round."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from swissopt.solver.bitsets import members

Kind = TypeVar("Kind")

_BETWEEN = ((0, 1, 0), (1, 0, 0), (0, 0, 0))  # The table that counts the games between two parts.


@dataclass(frozen=True, eq=False)
class Term:
    """A pair costs `table[i][j]` when its players lie in parts i and j. No cost is negative.

    The parts are disjoint sets of players. `floor`, `zones` and `incidental` only speed up the fast
    search, and the plain model ignores them.

    The table ends with a row and a column of zeros, which index -1 gives to a player in no part.
    """

    parts: tuple[int, ...]
    table: tuple["tuple[int, ...] | _Sparse", ...]
    floor: int = 0  # Counting shows that no round costs less, as an odd score group must have a floater.
    # The term counts the games that leave these sets. The model is told whether that number is odd or even.
    zones: tuple[int, ...] = ()
    # The term is nearly always zero, so classes are split by its parts only when it turns out not to be.
    incidental: bool = False

    @cached_property
    def players(self) -> int:
        """Everyone who can be in a pair that costs something."""
        return sum(self.parts)

    @property
    def is_per_player(self) -> bool:
        """Whether it has a full table of costs, and tells most of its players apart."""
        dense = isinstance(self.table[0], tuple) and not self.incidental
        return dense and 2 * len(self.parts) > self.players.bit_count()

    @cached_property
    def seldom_ties(self) -> bool:
        """Whether its costs are so varied that two rounds seldom tie."""
        return isinstance(self.table[0], tuple) and max(map(max, self.table)) > 1000

    @cached_property
    def cover(self) -> int:
        """A set that has at least one player of every pair that costs something.

        One part whose members meet each other for free can be left out, so the largest such part is.
        """
        free = (part for n, part in enumerate(self.parts) if not self.table[n][n])
        return self.players ^ max(free, key=int.bit_count, default=0)

    @cached_property
    def part_of(self) -> dict[int, int]:
        found: dict[int, int] = {}
        for number, part in enumerate(self.parts):
            found.update(dict.fromkeys(members(part), number))
        return found

    @cached_property
    def costly(self) -> tuple[tuple[int, int], ...]:
        """Each part, with the players whom it costs something to pair it with."""
        if self.table is _BETWEEN:
            some, others = self.parts
            return (some, others), (others, some)
        rows = (row.items() if isinstance(row, dict) else enumerate(row) for row in self.table)
        return tuple(
            (part, sum(self.parts[other] for other, cost in row if cost))
            for part, row in zip(self.parts, rows, strict=False)
        )

    def cost_of(self, partner: Mapping[int, int], scope: int) -> int:
        """What the games among `scope` cost. No game may have only one player in `scope`."""
        if self.table is _BETWEEN:
            few, many = sorted(self.parts, key=int.bit_count)
            return sum([many >> partner[player] & 1 for player in members(few & scope)])
        cover = members(self.cover & scope)
        covered = set(cover)
        return self.total([(p, partner[p]) for p in cover if p < partner[p] or partner[p] not in covered])

    def counting(self, cost: int) -> "Term":
        """The number of pairs that cost exactly this much, in a term that `tabulate` made."""
        concerned = [(i, part) for i, part in enumerate(self.parts) if cost in self.table[i]]
        return tabulate(concerned, lambda i, j: int(self.table[i][j] == cost))

    def total(self, pairs: Iterable[tuple[int, int]]) -> int:
        part, table = self.part_of.get, self.table
        return sum([table[part(a, -1)][part(b, -1)] for a, b in pairs])


NOTHING = Term((), ((0,),))


def tabulate(
    parts: Sequence[tuple[Kind, int]], cost: Callable[[Kind, Kind], int], incidental: bool = False
) -> Term:
    """Make a term from a symmetric cost between kinds of player, each given with its players."""
    table = [[0] * len(parts) for _ in parts]
    for i, (a, _) in enumerate(parts):
        row = table[i]
        for j in range(i, len(parts)):
            row[j] = table[j][i] = cost(a, parts[j][0])
    # Kinds that cost the same against everyone are one part, which keeps the classes few.
    alike: dict[tuple[int, ...], list[int]] = {}
    for i, row in enumerate(table):
        if any(row):
            alike.setdefault(tuple(row), []).append(i)
    kept = [numbers[0] for numbers in alike.values()]
    return Term(
        parts=tuple(sum(parts[i][1] for i in numbers) for numbers in alike.values()),
        table=(*((*(row[j] for j in kept), 0) for row in alike), (0,) * (len(kept) + 1)),
        incidental=incidental,
    )


def games_between(some: int, others: int, floor: int = 0, zone: int = 0) -> Term:
    """The number of pairs with one player from each of two disjoint sets."""
    if not some or not others:
        return NOTHING
    return Term((some, others), _BETWEEN, floor, (zone,) if zone else ())


def partner_cost(player: int, costs: Mapping[int, int]) -> Term:
    """What one player's partner costs, given for disjoint sets of partners."""
    zeros = (0,) * (len(costs) + 1)
    rows = ((0, *costs.values(), 0), *((cost, *zeros) for cost in costs.values()), (0, *zeros))
    return Term((1 << player, *costs), rows)


class _Sparse(dict[int, int]):
    """A row of a table in which most costs are zero."""

    def __missing__(self, part: int) -> int:
        return 0


def game_costs(costs: Mapping[tuple[int, int], int]) -> Term:
    """Make a term from the costs of a few games. Each of their players is a part alone."""
    number: dict[int, int] = {}
    rows: list[_Sparse] = []
    for (a, b), cost in costs.items():
        for player in (a, b) if cost else ():
            if player not in number:
                number[player] = len(rows)
                rows.append(_Sparse())
        if cost:
            rows[number[a]][number[b]] = rows[number[b]][number[a]] = cost
    return Term(tuple(1 << player for player in number), (*rows, _Sparse()))
