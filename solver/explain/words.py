"""Small pieces of English."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

MOST_NAMES = 5  # in one breath


class Reason(NamedTuple):
    rule: str
    article: str
    text: str
    detail: bool = False  # true and relevant, but more than a director would say aloud


def listed(items: Sequence[str], most: int | None = MOST_NAMES, word: str = "and") -> str:
    if most is not None and len(items) > most:
        items = [*items[: most - 1], f"{len(items) - most + 1} others"]
    # "Family, Given" names need a stronger mark between them.
    comma = "; " if any("," in item for item in items) else ", "
    return f"{comma.join(items[:-1])} {word} {items[-1]}" if len(items) > 1 else "".join(items)


def ordinal(number: int) -> str:
    endings = {1: "st", 2: "nd", 3: "rd"} if number % 100 not in (11, 12, 13) else {}
    return f"{number}{endings.get(number % 10, 'th')}"


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def points(score: Fraction) -> str:
    whole, part = divmod(score, 1)
    figure = f"{whole or ''}½" if part == Fraction(1, 2) and score > 0 else f"{float(score):g}"
    return f"{figure} point{'' if 0 < score <= 1 else 's'}"
