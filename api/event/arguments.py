"""Check what a program passes in. Each refusal names the argument, and comes before anything is changed."""

import os
import re
from collections.abc import Callable, Collection, Iterable, Mapping
from pathlib import Path
from reprlib import repr as brief
from typing import TypeVar

import numpy as np

from swissopt.models.errors import InputError
from swissopt.models.messages import Argument, Message, msg, one_of, sentences

T = TypeVar("T")
_NUMBERS = (int, float, np.integer, np.floating)


def refusal(name: str, value: object, remedy: Message) -> InputError:
    if isinstance(value, int) and abs(value) > 1e18:
        value = ...  # Python refuses to write out a number of thousands of digits
    return InputError(
        sentences(msg("{argument} cannot be {value}.", argument=Argument(name), value=brief(value)), remedy)
    )


def integer(name: str, value: object) -> int:
    """Return a whole number, which may come as text or, from a DataFrame, as a float."""
    if isinstance(value, str) and re.fullmatch(r"\s*-?[0-9]{1,18}\s*", value):
        return int(value)
    if isinstance(value, _NUMBERS) and type(value) is not bool and -1e18 < value < 1e18 and not value % 1:
        return int(value)
    raise refusal(name, value, msg("Give a whole number."))


def number(name: str, value: object, least: int = 1) -> int:
    if (whole := integer(name, value)) < least:
        raise refusal(name, value, msg("Give a whole number from {least} up.", least=least))
    return whole


def text(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise refusal(name, value, msg("Give text."))
    return value


def player(name: str, value: object) -> str:
    """Return an id or a name as text. An id may come as a number."""
    if isinstance(value, str):
        return value
    try:
        return str(integer(name, value))
    except InputError:
        raise refusal(name, value, msg("Give a player's id or name.")) from None


def team(name: str, value: object) -> str:
    """Return a team's name or pairing number as text."""
    return value if isinstance(value, str) else str(integer(name, value))


def flag(name: str, value: object) -> bool:
    if not isinstance(value, int | np.bool_ | None) or value not in (0, 1, None):
        raise refusal(name, value, msg("Give True or False."))
    return bool(value)


def choice(name: str, value: object, choices: Collection[str]) -> str:
    if not isinstance(value, str) or value.strip().lower() not in choices:
        raise refusal(name, value, msg("Give {choices}.", choices=one_of(map(repr, choices))))
    return value.strip().lower()


def path(name: str, value: object) -> Path:
    given = os.fspath(value) if isinstance(value, str | os.PathLike) else None
    if not isinstance(given, str) or "\0" in given:
        raise refusal(name, value, msg("Give a path."))
    return Path(given)


def listener(name: str, value: Callable[[str], None] | None) -> Callable[[str], None] | None:
    if value is not None and not callable(value):
        raise refusal(name, value, msg("Give a function that takes a text."))
    return value


def optional(read: Callable[[str, object], T], name: str, value: object) -> T | None:
    return None if value is None else read(name, value)


def several(read: Callable[[str, object], T], name: str, value: object) -> list[T]:
    """Return a list, for which one item may stand alone."""
    if isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping):
        return [read(name, item) for item in value]
    return [] if value is None else [read(name, value)]
