"""Read one value of a settings, rules or scenario file. An UnusableError says what to write instead."""

import datetime
import re
from collections.abc import Callable
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction
from typing import Any

from swissopt.formats.problems import UnusableError
from swissopt.formats.sheets import cells
from swissopt.formats.text import clean
from swissopt.locales import find_language, languages
from swissopt.models.errors import LimitError
from swissopt.models.keys import Kind, Whole
from swissopt.models.limits import MAX_ROUNDS
from swissopt.models.messages import joined, msg, one_of
from swissopt.models.players import fold
from swissopt.models.rounds import Color
from swissopt.models.settings import US_VARIATIONS
from swissopt.models.teams.settings import MAX_BOARDS

Read = Callable[[Any], Any]

_MAX_POINTS = 1000


def language(value: object) -> str:
    if code := find_language(text(value)):
        return code
    raise UnusableError(msg("Write one of: {codes}.", codes=joined(languages())))


def text(value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise UnusableError(msg("Write text in quotes."))
    return clean(str(value))


def texts(value: object) -> tuple[str, ...]:
    items = value if isinstance(value, list) else re.split("[,;]", text(value))
    return tuple(filter(None, map(text, items)))


def whole(bounds: Whole, value: object) -> int:
    written = str(value).strip()
    if not re.fullmatch(r"[0-9]{1,19}", written) or not bounds.least <= int(written) <= bounds.most:
        plain = msg("Write a whole number from {least:,} to {most:,}.", least=bounds.least, most=bounds.most)
        raise UnusableError(bounds.remedy or plain)
    return int(written)


def choice(words: type[StrEnum], value: object) -> StrEnum:
    if (word := fold(str(value))) not in list(words):
        raise UnusableError(msg("Write {choices}.", choices=one_of(f'"{word}"' for word in words)))
    return words(word)


def points(value: object) -> Fraction:
    written = str(value).strip().replace(",", ".").replace("½", ".5")
    exact = re.fullmatch(r"-?([0-9]{1,4}|[0-9]{0,4}\.[0-9]{1,4}0*|[0-9]{1,4}/[1-9][0-9]?)", written)
    if not exact or abs(Fraction(written)) > _MAX_POINTS:
        raise UnusableError(
            msg(
                "Write a number such as 1 or 0.5, up to {most} and with at most 4 decimals.", most=_MAX_POINTS
            )
        )
    return Fraction(written)


def is_rules_file(rules: str) -> bool:
    """Whether a value of `rules` is a path, and not the name of a rule set."""
    return bool(re.search(r"[./\\]", rules))


def _rules(value: object) -> str:
    if not text(value):
        raise UnusableError(msg('Write the name of a rule set, such as "club".'))
    written = str(value).strip()
    return written if is_rules_file(written) else written.lower()


def _notice(value: object) -> str:
    """Text for players to read, which TOML may have taken for a date, a time or a number."""
    if isinstance(value, datetime.datetime | datetime.time):
        return value.isoformat(timespec="seconds" if value.second else "minutes").replace("T", " ")
    return str(value) if isinstance(value, datetime.date | Decimal) else text(value)


def _notice_or_flag(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return _notice(value)


def _notices(value: object) -> tuple[str, ...]:
    """A list, whose blank items keep their places. In one text, a comma may belong to a date."""
    if isinstance(value, list):
        return tuple(map(_notice, value))
    written = _notice(value)
    only_times = re.fullmatch(r"(?i)([0-9]{1,2}[:.][0-9]{2} ?([ap]m)?[,; ]*){1,99}", written)
    return texts(written) if only_times else tuple(filter(None, map(clean, written.split(";"))))


def _round_count(value: object) -> int:
    number = cells.whole_number(str(value).strip())
    if number > MAX_ROUNDS:
        raise LimitError(msg("{rounds} rounds are past the limit of {most}.", rounds=number, most=MAX_ROUNDS))
    return number


def _rounds(value: object) -> tuple[int, ...]:
    words = (word for item in texts(value) for word in item.replace(",", " ").split())
    return tuple(sorted({cells.round_number(word) for word in words}))


def _color(value: object) -> Color:
    word = fold(text(value))
    for side, words in ((Color.WHITE, ("white", "w", "λευκα")), (Color.BLACK, ("black", "b", "μαυρα"))):
        if word in words:
            return side
    raise UnusableError(msg('Write "white" or "black".'))


def _board_colors(value: object) -> str:
    letters = re.sub(r"[\s,-]", "", text(value)).upper()
    if not re.fullmatch("W[WB]*", letters) or len(letters) > MAX_BOARDS:
        raise UnusableError(
            msg('Write W or B for each board of the team that has White on board 1, such as "WB" or "WBBW".')
        )
    return letters


def _teams(value: object) -> tuple[str, ...]:
    seen: set[str] = set()
    for name in texts(value):
        if fold(name) in seen:
            raise UnusableError(msg("{team} is listed twice. Keep one.", team=name))
        seen.add(fold(name))
    return texts(value)


def _acceleration(value: object) -> str:
    word = "" if value is False else fold(text(value))
    word = "added-score" if word in ("28r1", "added score") else word
    if word not in ("", "none", "baku", "added-score"):
        raise UnusableError(msg('Write "baku" or "added-score", or remove the line.'))
    return "" if word == "none" else word


def _bye(value: object) -> str:
    if (word := fold(str(value))) not in ("half", "full", "zero"):
        raise UnusableError(msg('Write "half", "full" or "zero".'))
    return word


def _variations(value: object) -> tuple[str, ...]:
    known = {code.lower(): code for code in US_VARIATIONS}
    for code in texts(value):
        if code.lower() == "28r1":
            raise UnusableError(
                msg('For 28R1, write `acceleration = "added-score"` above the first heading.')
            )
        if code.lower() not in known:
            raise UnusableError(
                msg(
                    "swissopt has no variation {code!r}. Choose from: {codes}.",
                    code=code,
                    codes=joined(US_VARIATIONS),
                )
            )
    return tuple(dict.fromkeys(known[code.lower()] for code in texts(value)))


def _money(value: object) -> Fraction:
    # Three digits after a point or comma may be thousands, so they are refused and not guessed at.
    written = str(value).strip("$€£ ").replace(",", ".")
    if not re.fullmatch(r"[0-9]{1,10}(\.[0-9]{1,2})?", written):
        raise UnusableError(
            msg("Write an amount such as 1000 or 12.50, with no thousands separator or currency.")
        )
    return Fraction(written)


def _guarantee(value: object) -> Fraction | None:
    word = fold(str(value))
    if word in ("true", "yes"):
        return Fraction(1)
    if word in ("false", "no"):
        return None
    if percent := re.fullmatch(r"(100|[0-9]{1,2}) ?%", word):
        return Fraction(int(percent[1]), 100)
    raise UnusableError(msg('Write true for the whole fund, or the part of it in quotes, such as "70%".'))


# The reader of each type and kind. Those that need the entry list are in tournament_file.py.
READERS: dict[object, Read] = {
    str: text,
    tuple[str, ...]: texts,
    bool: lambda value: cells.yes_or_no(str(value)),
    Fraction: points,
    Color: _color,
    Kind.ACCELERATION: _acceleration,
    Kind.AMOUNTS: lambda value: tuple(map(_money, value if isinstance(value, list) else [value])),
    Kind.BOARD_COLORS: _board_colors,
    Kind.BYE: _bye,
    Kind.FORMER_PLAYERS: texts,
    Kind.GUARANTEE: _guarantee,
    Kind.LANGUAGE: language,
    Kind.MONEY: _money,
    Kind.NOTICE: _notice,
    Kind.NOTICE_OR_FLAG: _notice_or_flag,
    Kind.NOTICES: _notices,
    Kind.ROUND: lambda value: cells.round_number(str(value).strip()),
    Kind.ROUND_COUNT: _round_count,
    Kind.ROUNDS: _rounds,
    Kind.RULES: _rules,
    Kind.TEAMS: _teams,
    Kind.VARIATIONS: _variations,
}
