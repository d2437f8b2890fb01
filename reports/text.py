"""Plain text: safe characters, exact numbers and aligned columns."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from swissopt.models.messages import Message, Voice

# Control characters can command a terminal, and direction overrides can reorder the rest of a line.
_UNSAFE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_MOST_DECIMALS = 12

Text = Message | str  # our own words, or else a user's text, a code or a number


class Column(NamedTuple):
    heading: Text
    cells: Sequence[Text]
    right: bool = False


def printable(text: str) -> str:
    """Return text as one line that can do nothing but be shown."""
    return _UNSAFE.sub(" ", text)


def said(text: object, voice: Voice) -> str:
    """Return a message, or a user's text, as one printable line."""
    return printable(text if isinstance(text, str) else voice.say(text))


def decimals(values: Iterable[Fraction]) -> list[str]:
    """Write numbers with as many decimals as the longest needs, or as fractions where none is enough."""
    numbers = list(values)
    denominators = {number.denominator for number in numbers}
    for places in range(_MOST_DECIMALS + 1):
        if all(10**places % denominator == 0 for denominator in denominators):
            return [_decimal(number, places) for number in numbers]
    return [str(number) for number in numbers]


def _decimal(number: Fraction, places: int) -> str:
    whole, rest = divmod(abs(number.numerator) * 10**places // number.denominator, 10**places)
    sign = "-" if number.numerator < 0 else ""
    return f"{sign}{whole}.{rest:0{places}}" if places else f"{sign}{whole}"


def aligned(columns: Iterable[Column], voice: Voice) -> str:
    """Set columns side by side, each as wide as its widest cell, so that no name is cut or wrapped."""
    from rich.cells import cell_len

    padded = []
    for heading, cells, right in columns:
        texts = [said(text, voice) for text in (heading, *cells)]
        widths = [cell_len(text) for text in texts]
        widest = max(widths)
        gaps = [" " * (widest - width) for width in widths]
        lines = [gap + text if right else text + gap for text, gap in zip(texts, gaps, strict=True)]
        padded.append([lines[0], "-" * widest, *lines[1:]])
    return "\n".join("  ".join(row).rstrip() for row in zip(*padded, strict=True))
