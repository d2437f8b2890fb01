"""A change to a rule set, as a rules file states it."""

from dataclasses import dataclass
from fractions import Fraction

PATTERNS = ("slide", "fold", "adjacent")


@dataclass(frozen=True, slots=True)
class Variant:
    name: str
    base: str = "club"
    # Each level is the criteria that it sums, with their weights. None keeps the base's levels.
    levels: tuple[tuple[tuple[str, int], ...], ...] | None = None
    drop: tuple[str, ...] = ()  # criteria, or the constraints on colors
    harden: tuple[str, ...] = ()  # criteria that become hard constraints
    pattern: str = ""  # one of PATTERNS
    color_bound: Fraction | None = None  # two players meet only if |cd + cd| is less than twice this
