"""The keys of `[[prize]]` and `[prize_fund]` in `tournament.toml`."""

import re
from collections.abc import Iterator
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction

from swissopt.formats.settings import values as read
from swissopt.formats.settings.values import Read
from swissopt.models.players import fold
from swissopt.models.prizes import Prize, Sharing, Unrated


def _money(value: object) -> Fraction:
    # Three digits after a point or comma may be thousands, so they are refused and not guessed at.
    written = str(value) if isinstance(value, Decimal) else str(value).strip("$€£ ").replace(",", ".")
    if not re.fullmatch(r"[0-9]{1,10}(\.[0-9]{1,2})?", written):
        raise ValueError("Write an amount such as 1000 or 12.50, with no thousands separator or currency.")
    return Fraction(written)


def _rating(value: object) -> int:
    if not re.fullmatch(r"[0-9]{1,4}", str(value).strip()):
        raise ValueError("Write a rating such as 1599.")
    return int(str(value))


def _entries(value: object) -> int:
    if not re.fullmatch(r"[1-9][0-9]{0,4}", str(value).strip()):
        raise ValueError("Write the number of entries at which the prizes are paid in full, such as 50.")
    return int(str(value))


def _guarantee(value: object) -> Fraction | None:
    word = fold(str(value))
    if word in ("true", "yes"):
        return Fraction(1)
    if word in ("false", "no"):
        return None
    if percent := re.fullmatch(r"(100|[0-9]{1,2}) ?%", word):
        return Fraction(int(percent[1]), 100)
    raise ValueError('Write true for the whole fund, or the part of it in quotes, such as "70%".')


def _one_of(kind: type[StrEnum]) -> Read:
    def choice(value: object) -> StrEnum:
        try:
            return kind(fold(str(value)))
        except ValueError:
            raise ValueError("Write " + " or ".join(f'"{word}"' for word in kind) + ".") from None

    return choice


PRIZE: dict[str, Read] = {
    "name": read.text,
    "amount": _money,
    "min_rating": _rating,
    "max_rating": _rating,
    "tag": read.text,
    "section": read.text,
    "trophy": read.flag,
    "unrated": _one_of(Unrated),
    "guaranteed": read.flag,
    "special": read.flag,
}
FUND: dict[str, Read] = {
    "based_on": _entries,
    "guaranteed": _guarantee,
    "unrated_limit": _money,
    "sharing": _one_of(Sharing),
    "withdrawn": read.flag,
}


def prize_faults(prize: Prize) -> Iterator[tuple[str, str]]:
    """Yield each key that contradicts another, with what to do about it."""
    if prize.max_rating is not None and (prize.min_rating or 0) > prize.max_rating:
        yield "max_rating", f"{prize.name!r} has a max_rating below its min_rating. Swap them."
    if prize.unrated is Unrated.ONLY and prize.has_rating_bound:
        yield "unrated", f'{prize.name!r} is for unrated players only, yet has a rating bound. Write "also".'
    if prize.winner is not None and not prize.special:
        yield "winner", f"{prize.name!r} names a winner, as only a special prize may. Add special = true."
