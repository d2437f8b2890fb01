"""`rounds/NN.known.json`: what was known when a round was paired.

A record names each earlier round by a digest, and holds its text only if no earlier record does.
"""

import hashlib
import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import MISSING, dataclass, fields, is_dataclass, replace
from enum import Enum, StrEnum
from fractions import Fraction
from functools import cache
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, get_args, get_origin, get_type_hints

from swissopt.models.limits import MAX_ROUNDS
from swissopt.models.players import Player, fold
from swissopt.models.rounds import Round
from swissopt.models.settings import Settings
from swissopt.models.tournament import Tournament

FORMAT = 1

_DAMAGE = (OSError, ValueError, TypeError, LookupError, ArithmeticError, RecursionError)

# The settings that neither pairing nor ranking reads. A record leaves them out.
_NOTICES = (
    "time_control", "forfeit_minutes", "date", "venue", "round_times", "bye_deadline", "entry_fee",
    "rated", "membership", "section_limits", "currency", "prizes", "prize_fund",
)  # fmt: skip


class Made(StrEnum):
    SOLVER = "solver"
    REPAIRED = "repaired"


@dataclass(frozen=True, slots=True)
class Earlier:
    """An earlier round as it then stood."""

    digest: str
    held_in: int  # the round whose record holds the text


@dataclass(frozen=True, slots=True)
class Record:
    format: int
    made: Made
    last_correction: int  # the lines of the trail up to this number are already part of this record
    settings: Settings
    players: tuple[Player, ...]
    published: Round
    earlier: tuple[Earlier, ...]
    held: tuple[Round, ...]
    carried: tuple[int, ...] = ()  # boards that a repair kept, and that were legal when they were published


def record_name(number: int) -> str:
    return f"rounds/{number:02}.known.json"


class Records:
    """The records of a folder. Each is read at most once, and a damaged one counts as missing."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._documents: dict[int, Any] = {}
        self._records: dict[int, Record | None] = {}

    def numbers(self) -> list[int]:
        """The rounds that have a record's file, sound or not."""
        return [n for n in range(1, MAX_ROUNDS + 1) if (self._root / record_name(n)).is_file()]

    def get(self, number: int) -> Record | None:
        if number not in self._records:
            self._records[number] = None
            with suppress(*_DAMAGE):
                record: Record = _typed(Record, self._document(number))
                ids = {player.id for player in record.players}
                if (
                    record.published.number == number == len(record.earlier) + 1
                    and len(ids) == len(record.players)
                    and ids.issuperset(people_in(record.published))
                ):
                    self._records[number] = record
        return self._records[number]

    def latest(self, up_to: int) -> Record | None:
        return next(filter(None, map(self.get, range(up_to, 0, -1))), None)

    def earlier_rounds(self, record: Record, present: Sequence[Round]) -> list[Round | None]:
        """Return the rounds that a record knew. One is None if it has changed and its text is lost."""
        return [
            now if _digest(now) == earlier.digest else self._held(earlier, now.number)
            for earlier, now in zip(record.earlier, present, strict=False)
        ]

    def render(
        self, before: Tournament, published: Round, made: Made, last_correction: int, carried: tuple[int, ...]
    ) -> bytes:
        """Return the record of a round that was paired from `before`."""
        previous = self.latest(published.number - 1)
        stored = {entry.digest: entry for entry in previous.earlier} if previous else {}
        earlier, held = [], []
        for round_ in before.rounds:
            digest = _digest(round_)
            entry = stored.get(digest)
            if entry is None or self._held(entry, round_.number) is None:
                entry = Earlier(digest, published.number)
                held.append(round_)
            earlier.append(entry)
        players = tuple(_without_private(before.players, before.settings))
        record = Record(
            FORMAT,
            made,
            last_correction,
            _without_notices(before.settings),
            players,
            published,
            tuple(earlier),
            tuple(held),
            carried,
        )
        return json.dumps(_plain(record), separators=(",", ":")).encode() + b"\n"

    def _document(self, number: int) -> Any:
        if number not in self._documents:
            self._documents[number] = None
            document = json.loads((self._root / record_name(number)).read_bytes())
            if document["format"] == FORMAT:
                self._documents[number] = document
        return self._documents[number]

    def _held(self, earlier: Earlier, number: int) -> Round | None:
        with suppress(*_DAMAGE):
            for text in self._document(earlier.held_in)["held"]:
                if text["number"] == number and _digest(round_ := _typed(Round, text)) == earlier.digest:
                    return round_  # type: ignore[no-any-return]
        return None


def people_in(round_: Round) -> list[str]:
    """The ids of all who have a row in a round."""
    return [i for game in round_.games for i in (game.white, game.black)] + [b.player for b in round_.byes]


def _without_notices(settings: Settings) -> Settings:
    blank = Settings()
    return replace(settings, **{name: getattr(blank, name) for name in _NOTICES})


def _without_private(players: Iterable[Player], settings: Settings) -> Iterable[Player]:
    """A record may be handed to a player who disputes a pairing, so it holds only what pairing reads."""
    read = {fold(rule.column) for rule in settings.keep_apart}
    for player in players:
        if player.birth_date or player.other:
            other = tuple(cell for cell in player.other if fold(cell[0]) in read)
            yield replace(player, birth_date="", other=other)
        else:
            yield player


def _digest(round_: Round) -> str:
    games = [(g.board, g.white, g.black, g.result.value, g.rated) for g in round_.games]
    byes = [(bye.player, bye.kind.value) for bye in round_.byes]
    # Only a knockout has these, so every other round keeps the digest that its records hold.
    bracket = [(g.white, g.advances, g.white_seed) for g in round_.games if g.advances or g.white_seed]
    seeds = [(bye.player, bye.seed) for bye in round_.byes if bye.seed]
    return hashlib.sha256(json.dumps([round_.number, games, byes, *bracket, *seeds]).encode()).hexdigest()[
        :16
    ]


@cache
def _fields(kind: type) -> list[tuple[str, Any, object]]:
    """Each field's name, type and default."""
    hints = get_type_hints(kind)
    return [(field.name, hints[field.name], field.default) for field in fields(kind)]


def _plain(value: object) -> object:
    """Return a value as JSON holds it, without the fields that have their defaults."""
    if isinstance(value, Enum):
        return value.value
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    if isinstance(value, Fraction):
        return str(value)
    kind: type = type(value)
    return {
        name: _plain(item)
        for name, _, default in _fields(kind)
        if (item := getattr(value, name)) != default or default is MISSING
    }


def _typed(kind: Any, value: Any) -> Any:
    """Undo `_plain`. A missing key takes its default and an unknown one is skipped, as versions differ."""
    if type(value) is kind:
        return value
    if isinstance(kind, UnionType):
        for option in get_args(kind):
            if (option is NoneType) == (value is None):
                with suppress(ValueError):
                    return _typed(option, value)
    elif isinstance(value, dict) and isinstance(kind, type) and is_dataclass(kind):
        return kind(**{name: _typed(hint, value[name]) for name, hint, _ in _fields(kind) if name in value})
    elif isinstance(value, list) and get_origin(kind) is tuple:
        kinds = get_args(kind)
        kinds = kinds[:1] * len(value) if kinds[-1] is ... else kinds
        return tuple(_typed(*pair) for pair in zip(kinds, value, strict=True))
    elif kind is Fraction and isinstance(value, str):
        return Fraction(*map(int, value.split("/")))
    elif isinstance(kind, type) and issubclass(kind, Enum):
        return kind(value)
    raise ValueError(f"not a {kind}")
