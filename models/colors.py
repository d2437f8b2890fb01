"""Color preferences by FIDE's rules (C.04.3, 1.7), and due colors by those of US Chess."""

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


class Need(NamedTuple):
    """What lies behind an absolute color preference."""

    color: Color
    difference: int  # how far the color difference is from zero
    ends_a_run: bool  # the last two games were both with the other color


@lru_cache(maxsize=4096)
def need_after(colors: str) -> Need | None:
    color, strength = preference_after(colors)
    if color is None or strength is not Strength.ABSOLUTE:
        return None
    return Need(color, abs(color_difference(colors)), colors.endswith("BB" if color is Color.WHITE else "WW"))


class Claim(NamedTuple):
    """A claim to a color under US Chess rules (29E3). Of two claims to one color, the greater is granted."""

    ends_a_run: bool  # without it, the player would have the other color three times running
    imbalance: int
    color: Color | None


@lru_cache(maxsize=4096)
def claim_after(colors: str) -> Claim:
    if not colors:
        return Claim(False, 0, None)
    difference = color_difference(colors)
    color = Color.BLACK if difference > 0 or (not difference and colors[-1] == "W") else Color.WHITE
    return Claim(colors.endswith("BB" if color is Color.WHITE else "WW"), abs(difference), color)
