"""The natural pairing: what each score group would do with no rematch and no color in the way."""

from itertools import pairwise
from typing import NamedTuple

from swissopt.solver.bitsets import first, members
from swissopt.solver.field import Field
from swissopt.solver.graphs import Partners


class Group(NamedTuple):
    """A score group as it was paired. Its lists are in rank order, and leave out the bye."""

    players: int  # as a set, with the bye's receiver
    residents: list[int]
    arrivals: list[int]  # from higher groups, who play somebody here
    top: list[int]  # the halves, once the arrivals have the first residents and an odd one has left
    bottom: list[int]
    odd_one: int | None


class Natural:
    """Each group is taken with the arrivals and the bye that it really had, so one change does not spread."""

    def __init__(self, field: Field, partner: Partners, staying: int = 0, pattern: str = "slide") -> None:
        """One of `staying` is the odd one out only where all are."""
        self.groups: list[Group] = []
        self.group_of: dict[int, Group] = {}
        self.opponent: Partners = {}
        bye = first(field.bye) if field.bye else None
        for players in field.score_groups:
            residents = [player for player in members(players) if partner[player] != bye]
            arrivals = sorted(partner[player] for player in residents if partner[player] < first(players))
            rest = residents[len(arrivals) :]
            odd_one = max(rest, key=lambda p: (not staying >> p & 1, p)) if len(rest) % 2 else None
            rest = [player for player in rest if player != odd_one]
            half = len(rest) // 2
            top, bottom = rest[:half], rest[half:]
            if pattern == "adjacent":
                top, bottom = rest[::2], rest[1::2]
            group = Group(
                players, residents, arrivals, top, bottom[:: -1 if pattern == "fold" else 1], odd_one
            )
            self.groups.append(group)
            self.group_of.update(dict.fromkeys(members(players), group))
            for a, b in zip(group.top, group.bottom, strict=True):
                self.opponent[a], self.opponent[b] = b, a
            self.opponent.update(zip(residents, arrivals, strict=False))
        inhabited = [group for group in self.groups if group.residents]
        for group, below in pairwise(inhabited):
            if (player := group.odd_one) is not None:
                ahead = sum(arrival < first(group.players) for arrival in below.arrivals)
                place = below.arrivals.index(player) if player in below.arrivals else ahead
                self.opponent[player] = below.residents[min(place, len(below.residents) - 1)]
        if not pattern:  # opponents are drawn by lot, so none is natural
            self.opponent.clear()
