"""Read one value of `tournament.toml`. A ValueError says what to write instead."""

import datetime
import re
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from typing import Any

from swissopt.formats.sheets import cells
from swissopt.formats.text import clean
from swissopt.models.errors import LimitError
from swissopt.models.limits import MAX_ROUNDS
from swissopt.models.players import fold
from swissopt.models.rounds import Color
from swissopt.models.settings import US_VARIATIONS

Read = Callable[[Any], Any]

_MAX_POINTS = 1000


def text(value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise ValueError("Write text in quotes.")
    return clean(str(value))


def texts(value: object) -> tuple[str, ...]:
    items = value if isinstance(value, list) else re.split("[,;]", text(value))
    return tuple(filter(None, map(text, items)))


def notice(value: object) -> str:
    """Text for players to read, which TOML may have taken for a date, a time or a number."""
    if isinstance(value, datetime.datetime | datetime.time):
        return value.isoformat(timespec="seconds" if value.second else "minutes").replace("T", " ")
    return str(value) if isinstance(value, datetime.date | Decimal) else text(value)


def notice_or_flag(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return notice(value)


def notices(value: object) -> tuple[str, ...]:
    """A list, whose blank items keep their places. In one text, a comma may belong to a date."""
    if isinstance(value, list):
        return tuple(map(notice, value))
    whole = notice(value)
    only_times = re.fullmatch(r"(?i)([0-9]{1,2}[:.][0-9]{2} ?([ap]m)?[,; ]*){1,99}", whole)
    return texts(whole) if only_times else tuple(filter(None, map(clean, whole.split(";"))))


def descriptions(value: object) -> tuple[tuple[str, str], ...]:
    if not isinstance(value, dict):
        raise ValueError('Write it under the heading [sections], in lines such as Reserve = "Under 1600".')
    return tuple((text(name), notice(description)) for name, description in value.items())


def minutes(value: object) -> int:
    if not re.fullmatch(r"[0-9]{1,4}", str(value).strip()):
        raise ValueError("Write a whole number of minutes, such as 30.")
    return int(str(value))


def round_number(value: object) -> int:
    return cells.round_number(str(value).strip())


def round_count(value: object) -> int:
    number = cells.whole_number(str(value).strip())
    if number > MAX_ROUNDS:
        raise LimitError(f"{number} rounds are past the limit of {MAX_ROUNDS}.")
    return number


def rounds(value: object) -> tuple[int, ...]:
    return tuple(sorted({round_number(word) for item in texts(value) for word in item.split()}))


def count(value: object) -> int:
    if not re.fullmatch(r"[0-9]{1,2}", str(value).strip()):
        raise ValueError(f"Write a whole number from 0 to {MAX_ROUNDS}.")
    return int(str(value))


def points(value: object) -> Fraction:
    written = str(value).strip().replace(",", ".").replace("½", ".5")
    exact = re.fullmatch(r"-?([0-9]{1,4}|[0-9]{0,4}\.[0-9]{1,4}0*|[0-9]{1,4}/[1-9][0-9]?)", written)
    if not exact or abs(Fraction(written)) > _MAX_POINTS:
        raise ValueError(f"Write a number such as 1 or 0.5, up to {_MAX_POINTS} and with at most 4 decimals.")
    return Fraction(written)


def flag(value: object) -> bool:
    return cells.yes_or_no(str(value))


def color(value: object) -> Color:
    word = fold(text(value))
    for side, words in ((Color.WHITE, ("white", "w", "λευκα")), (Color.BLACK, ("black", "b", "μαυρα"))):
        if word in words:
            return side
    raise ValueError('Write "white" or "black".')


def rules(value: object) -> str:
    if not text(value):
        raise ValueError('Write the name of a rule set, such as "club".')
    written = str(value).strip()
    return written if re.search(r"[./\\]", written) else written.lower()  # a path keeps its case


def acceleration(value: object) -> str:
    word = "" if value is False else fold(text(value))
    word = "added-score" if word in ("28r1", "added score") else word
    if word not in ("", "none", "baku", "added-score"):
        raise ValueError('Write "baku" or "added-score", or remove the line.')
    return "" if word == "none" else word


def seed(value: object) -> int:
    if isinstance(value, bool) or not re.fullmatch(r"[0-9]{1,19}", str(value).strip()):
        raise ValueError("Write a whole number, such as 2026.")
    return int(str(value))


def rating_points(value: object) -> int:
    if isinstance(value, bool) or not re.fullmatch(r"[0-9]{1,4}", str(value).strip()):
        raise ValueError("Write a whole number of rating points, such as 200.")
    return int(str(value))


def variations(value: object) -> tuple[str, ...]:
    known = {code.lower(): code for code in US_VARIATIONS}
    for code in texts(value):
        if code.lower() == "28r1":
            raise ValueError('For 28R1, write `acceleration = "added-score"` above the first heading.')
        if code.lower() not in known:
            raise ValueError(f"swissopt has no variation {code!r}. Choose from: {', '.join(US_VARIATIONS)}.")
    return tuple(dict.fromkeys(known[code.lower()] for code in texts(value)))


def tables(value: object) -> list[Any]:
    items = value if isinstance(value, list) else [value]
    if not all(isinstance(item, dict) for item in items):
        raise ValueError("Write each as a table, under a heading in double square brackets.")
    return items
