"""The order in which opponents come up inside a score group, as a player can count it off the wall."""

from typing import NamedTuple

from swissopt.solver.bitsets import members, set_of
from swissopt.solver.explain.natural import Group
from swissopt.solver.graphs import Partners


class Halves(NamedTuple):
    """Those who play inside one score group. With nothing in the way, `top[n]` meets `bottom[n]`."""

    top: list[int]
    bottom: list[int]
    exchanged: list[int]  # those who are not in the half that their seeding gives them

    @property
    def by_seeding(self) -> tuple[int, int]:
        """The two halves as sets, before anybody changes sides."""
        moved = set_of(self.exchanged)
        return set_of(self.top) ^ moved, set_of(self.bottom) ^ moved

    def sides(self, player: int) -> tuple[list[int], list[int]]:
        """Return the player's own half, and the half that their opponents come from."""
        return (self.top, self.bottom) if player in self.top else (self.bottom, self.top)

    def natural(self, player: int) -> int:
        own, other = self.sides(player)
        return other[own.index(player)]

    def exchange_affects(self, player: int) -> bool:
        """Whether the seeding alone would give the player another natural opponent."""
        top, bottom = map(members, self.by_seeding)
        seeded = Halves(top, bottom if self.bottom == sorted(self.bottom) else bottom[::-1], [])
        return seeded.natural(player) != self.natural(player) or player in self.exchanged

    def is_ahead(self, one: int, player: int) -> bool:
        """Whether `one` is in the player's half, and has an earlier turn."""
        own, _ = self.sides(player)
        return one in own[: own.index(player)]


def halves_of(group: Group, partner: Partners, pattern: str) -> Halves:
    """Leave out those who really meet another score, so that their choice does not shift every game."""
    staying = [player for player in group.residents if group.players >> partner[player] & 1]
    if pattern == "adjacent":
        return Halves(staying[::2], staying[1::2], [])
    top = [player for player in staying if player < partner[player]]
    bottom = [player for player in staying if player > partner[player]]
    exchanged = sorted(set(top).symmetric_difference(staying[: len(top)]))
    return Halves(top, bottom[:: -1 if pattern == "fold" else 1], exchanged)
