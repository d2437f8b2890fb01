"""Declare a field of a record as a key of a settings file.

The field's name, type and default say most: `venue: str = ""` is an optional key that takes text, and a
field that holds a record is a table. `Annotated[..., Key(...)]` says the rest. Reading, writing and
the records of rounds all follow from these declarations.
"""

import json
import re
from collections.abc import Callable
from dataclasses import MISSING, dataclass, fields
from enum import Enum, auto
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, NamedTuple, get_args, get_origin

from swissopt.models.messages import Message


class Kind(Enum):
    """What a value is, where its type does not say. `formats/settings/values.py` reads each."""

    ACCELERATION = auto()
    AMOUNTS = auto()
    ANY_COLUMN = auto()  # one that the entry list need not have yet
    ANY_COLUMNS = auto()
    BOARD_COLORS = auto()
    BYE = auto()  # the kind of bye that a player is given
    COLUMN = auto()  # a column of the entry list
    DERIVED = auto()  # worked out from other keys, and so in no file
    FORMER_PLAYERS = auto()  # ids, which the entry list need no longer have
    GUARANTEE = auto()
    LANGUAGE = auto()
    LINE_UP = auto()  # a player or a dash for each board
    MONEY = auto()
    NOTICE = auto()
    NOTICE_OR_FLAG = auto()
    NOTICES = auto()
    OPTIONAL_PLAYER = auto()
    PLAYER = auto()
    PLAYERS = auto()
    ROUND = auto()
    ROUND_COUNT = auto()
    ROUNDS = auto()
    RULES = auto()
    SECTIONS = auto()
    SHOWN_COLUMNS = auto()
    TEAMS = auto()  # their names, each once
    VARIATIONS = auto()


@dataclass(frozen=True)
class Whole:
    """A whole number within bounds."""

    least: int
    most: int
    remedy: Message | None = None  # what to write, if the bounds alone would not help


@dataclass(frozen=True)
class Key:
    kind: Kind | Whole | Callable[[Any], Any] | None = None  # a function reads the value itself
    name: str = ""  # in the file, if it is not the field's
    recorded: bool = True  # False if neither pairing nor ranking reads it, so that records leave it out
    fallback: object = None  # for a key that may be left out, although its field has no default


class Declared(NamedTuple):
    field: str
    type: Any  # without its `| None`
    default: object  # MISSING if the key is required
    key: Key


@cache
def keys_of(record: type) -> dict[str, Declared]:
    """Return a record's keys, by their names in a file."""
    found = {}
    for field in fields(record):
        kind, key = get_args(field.type) if get_origin(field.type) is Annotated else (field.type, Key())
        if isinstance(kind, UnionType):
            (kind,) = set(get_args(kind)) - {NoneType}
        default = field.default if field.default_factory is MISSING else field.default_factory()
        if key.kind is not Kind.DERIVED:
            found[key.name or field.name] = Declared(
                field.name, kind, default if key.fallback is None else key.fallback, key
            )
    return found


def toml_key(name: str) -> str:
    """Return a name as a key, in quotes if TOML needs them."""
    return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else json.dumps(name, ensure_ascii=False)
