"""The players of one round, numbered by rank and sorted into sets by their features."""

from collections.abc import Hashable, Iterable
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from swissopt.models.position import DERIVED, PlayerState, Position
from swissopt.solver.bitsets import first, members, sets_by_value
from swissopt.solver.memory import Memory

Partition = dict[Any, int]  # each value of a feature, with the players who have it


class Place(NamedTuple):
    """Where a player stands. It tells every player apart, so a criterion that reads it is slow."""

    rank: int  # from 0
    group: int
    group_size: int
    in_top_half: bool
    field_size: int


# What a criterion may read beside the feature table. These depend on who else is being paired.
RELATIVE_FEATURES = ("height", "apart_groups", "place")


class Field:
    """Players are 0, 1, ... in rank order. In an odd field one more number stands for the bye."""

    def __init__(self, position: Position, memory: Memory | None = None) -> None:
        self.position, self.memory = position, memory
        self.players = position.players
        self.number = {player.id: number for number, player in enumerate(self.players)}
        size = len(self.players)
        self.everyone = (1 << size) - 1
        self.bye = (size % 2) << size  # as a set, which is empty in an even field
        self.score_groups: list[int] = []  # from the top
        start = 0
        for _, group in groupby(self.players, key=attrgetter("score")):
            count = len(list(group))
            self.score_groups.append(((1 << count) - 1) << start)
            start += count
        self._columns: dict[str, list[Hashable]] = {}
        self._partitions: dict[str, Partition] = {
            "height": dict(enumerate(reversed(self.score_groups), start=1)),  # the lowest group is 1
        }

    def set_of(self, ids: Iterable[str]) -> int:
        """The set of those among the ids who are in this round."""
        number, found = self.number, 0
        for player_id in ids:
            if player_id in number:
                found |= 1 << number[player_id]
        return found

    def by(self, feature: str) -> Partition:
        if feature not in self._partitions:
            self._partitions[feature] = self._partition(feature)
        return self._partitions[feature]

    def column(self, feature: str) -> list[Hashable]:
        """Each player's value of a feature."""
        if feature not in self._columns:
            self._columns[feature] = list(self._values(feature))
        return self._columns[feature]

    def having(self, feature: str, value: Hashable = True) -> int:
        return self.by(feature).get(value, 0)

    def by_seeding(self, players: int) -> list[int]:
        return sorted(members(players), key=lambda player: self.players[player].pairing_number)

    def id_of(self, number: int) -> str | None:
        """A player's id, or None for the bye."""
        return self.players[number].id if number < len(self.players) else None

    def names(self, players: int) -> list[str]:
        return [self.players[number].name for number in members(players & self.everyone)]

    def _partition(self, feature: str) -> Partition:
        if feature == "score":  # A fraction is slow to hash, so each group's is hashed once.
            return {self.players[first(group)].score: group for group in self.score_groups}
        return sets_by_value(self.column(feature))

    def _values(self, feature: str) -> Iterable[Hashable]:
        if feature == "place":
            sizes = [group.bit_count() for group in self.score_groups]
            spots = (
                (group, size, 2 * n < size - size % 2)
                for group, size in enumerate(sizes)
                for n in range(size)
            )
            return [Place(rank, *spot, len(self.players)) for rank, spot in enumerate(spots)]
        if feature == "apart_groups":
            groups = [frozenset[int]()] * len(self.players)
            for index, group in enumerate(self.position.prefer_apart):
                for number in members(self.set_of(group)):
                    groups[number] |= {index}
            return groups
        if feature in DERIVED or hasattr(PlayerState, feature):
            return map(DERIVED.get(feature) or attrgetter(feature), self.players)
        assert self.position.column, f"a position that was made by hand has no column {feature}"
        column = self.position.column(feature)
        return [column[player.id] for player in self.players]
