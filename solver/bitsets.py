"""Sets of players as the bits of an integer. Bit 0 is the highest-ranked player."""

from collections.abc import Hashable, Iterable, Sequence
from itertools import compress, count
from typing import TypeVar

Value = TypeVar("Value", bound=Hashable)

_DIGITS = bytes.maketrans(b"01", b"\0\1")
_FEW = 6  # So few members are quicker to take one by one than to read off the digits.


def first(players: int) -> int:
    """The highest-ranked member of a set that is not empty."""
    return (players & -players).bit_length() - 1


def last(players: int) -> int:
    """The lowest-ranked member of a set that is not empty."""
    return players.bit_length() - 1


def members(players: int) -> list[int]:
    """The members in rank order."""
    if players.bit_count() <= _FEW:
        found = []
        while players:
            lowest = players & -players
            found.append(lowest.bit_length() - 1)
            players ^= lowest
        return found
    start = first(players)
    digits = bin(players >> start)[:1:-1].encode().translate(_DIGITS)
    return list(compress(count(start), digits))


def set_of(players: Iterable[int]) -> int:
    found = 0
    for player in players:
        found |= 1 << player
    return found


def sets_by_value(values: Sequence[Value]) -> dict[Value, int]:
    """Each value, with the places that have it. Setting bits one by one would copy a long set each time."""
    digits: dict[Value, bytearray] = {}
    for place, value in enumerate(values):
        if (bits := digits.get(value)) is None:
            bits = digits[value] = bytearray(len(values) // 8 + 1)
        bits[place >> 3] |= 1 << (place & 7)
    return {value: int.from_bytes(bits, "little") for value, bits in digits.items()}


def split(classes: Iterable[int], part: int) -> list[int]:
    """Divide each class into its members inside `part` and those outside."""
    pieces = []
    for whole in classes:
        inside = whole & part
        if inside and inside != whole:
            pieces += [inside, whole ^ inside]
        else:
            pieces.append(whole)
    return pieces
