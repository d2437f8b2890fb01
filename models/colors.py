"""Color preferences (C.04.3, 1.7)."""

from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from swissopt.models.rounds import Color


class Strength(IntEnum):
    NONE = 0
    MILD = 1
    STRONG = 2
    ABSOLUTE = 3


class Preference(NamedTuple):
    color: Color | None
    strength: Strength


def color_difference(colors: str) -> int:
    """Games with White less games with Black, for a history such as "WBW"."""
    return colors.count("W") - colors.count("B")


@lru_cache(maxsize=4096)
def preference_after(colors: str) -> Preference:
    """Return the preference that follows from the colors of the played games, oldest first."""
    if not colors:
        return Preference(None, Strength.NONE)
    difference = color_difference(colors)
    rarer = Color.BLACK if difference > 0 else Color.WHITE
    alternate = Color.BLACK if colors[-1] == "W" else Color.WHITE
    if abs(difference) >= 2:
        return Preference(rarer, Strength.ABSOLUTE)
    if colors[-2:] in ("WW", "BB"):
        return Preference(alternate, Strength.ABSOLUTE)
    if difference:
        return Preference(rarer, Strength.STRONG)
    return Preference(alternate, Strength.MILD)
