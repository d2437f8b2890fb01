"""What counting shows that some players must cost, however they are paired."""

from collections.abc import Callable

from swissopt.models.colors import Preference, Strength
from swissopt.models.rounds import Color
from swissopt.solver.bitsets import members
from swissopt.solver.field import Field

Rivals = list[tuple[int, int]]  # Each set of players has a price that every game inside it adds.


def due(field: Field, color: Color, strength: Strength) -> int:
    return field.having("preference", Preference(color, strength))


def rivals_among(rivals: Rivals, players: int) -> Rivals:
    """The sets that can cost something among these players."""
    return [(both, price) for some, price in rivals if price and (both := some & players) & both - 1]


def clashes(rivals: Rivals, players: int, floats: int = 0) -> int:
    """Each game and each downfloat takes one of a set for free. Each further one makes a clash."""
    places, total = (players.bit_count() + floats) // 2, 0
    for some, price in rivals:
        if (surplus := (some & players).bit_count() - places) > 0:
            total += surplus * price
    return total


def one_of(players: int) -> int:
    """A set of one of these players."""
    return players & -players


class Bound:
    """The least price of a bracket's remaining players, of whom a given number of residents float."""

    def __init__(self, rivals: Rivals, residents: int, downfloat: Callable[[int], int], floats: int) -> None:
        self._rivals, self._floats = rivals, floats
        alike: dict[tuple[int, ...], int] = {}
        for player in members(residents) if floats == 1 else ():
            kind = (downfloat(player), *[players >> player & 1 for players, _ in rivals])
            alike[kind] = alike.get(kind, 0) | 1 << player
        self._floaters = sorted([(kind[0], players) for kind, players in alike.items()])

    def least(self, players: int) -> int:
        """A price that no way to pair these players is below."""
        if self._floats != 1:
            return clashes(self._rivals, players, self._floats)
        return min(price + clashes(self._rivals, players ^ one_of(kind)) for price, kind in self._floaters)

    def allows(self, players: int, may_float: int, limit: int) -> bool:
        """Whether counting leaves it open that these players cost no more than the limit."""
        if self._floats != 1:
            return clashes(self._rivals, players, self._floats) <= limit
        for price, kind in self._floaters:
            if price > limit:
                break
            if (
                kind & may_float
                and price + clashes(self._rivals, players ^ one_of(kind & may_float)) <= limit
            ):
                return True
        return False
