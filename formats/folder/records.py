"""`rounds/NN.known.json`: what was known when a round was paired.

A record names each earlier round by a digest, and holds its text only if no earlier record does.
"""

import hashlib
import json
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction
from functools import cache
from typing import TYPE_CHECKING, Any
from zlib import crc32

from swissopt.formats.store import Archive
from swissopt.models.limits import MAX_ROUNDS
from swissopt.models.players import Player, fold
from swissopt.models.progress import people_in
from swissopt.models.rounds import Bye, Game, Round
from swissopt.models.settings import Settings
from swissopt.models.tournament import Tournament
from swissopt.systems.event.matches import team_tables

if TYPE_CHECKING:
    from cattrs import Converter

FORMAT = 1

_DAMAGE = (AttributeError, ValueError, TypeError, LookupError, ArithmeticError, RecursionError)


class Made(StrEnum):
    SOLVER = "solver"
    REPAIRED = "repaired"


@dataclass(frozen=True, slots=True)
class Earlier:
    """An earlier round as it then stood."""

    digest: str
    held_in: int  # the round whose record holds the text

    def stands_for(self, round_: Round) -> bool:
        """Records of an older swissopt have digests that leave out the boards within a match."""
        return self.digest == _digest(round_) or self.digest == _digest(round_, with_seats=False)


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


def record_name(number: int, section: str | None = None) -> str:
    """Return the name of a round's record, or of the one that a section has of its own."""
    if section is None:
        return f"rounds/{number:02}.known.json"
    # A section's name need not be a possible file name, and the checksum keeps "A+" apart from "A-".
    letters = "-".join(re.findall("[a-z0-9]+", fold(section)))[:24]
    return f"rounds/{number:02}.{letters}-{crc32(fold(section).encode()):08x}.known.json"


class Records:
    """The event's records, or one section's. Each is read once, and a damaged one counts as missing."""

    def __init__(self, archive: Archive, section: str | None = None) -> None:
        self._archive, self.section = archive, section
        self._documents: dict[int, Any] = {}
        self._records: dict[int, Record | None] = {}
        self._own: dict[str, Records] = {}

    def of(self, section: str | None) -> "Records":
        """Return the records that a section has of its own, or with None these."""
        return self if section is None else self._own.setdefault(section, Records(self._archive, section))

    def name(self, number: int) -> str:
        return record_name(number, self.section)

    def numbers(self) -> list[int]:
        """The rounds that have a record's file, sound or not."""
        ending = self.name(1).partition(".")[2]
        return [n for n in range(1, MAX_ROUNDS + 1) if f"rounds/{n:02}.{ending}" in self._archive]

    def get(self, number: int) -> Record | None:
        if number not in self._records:
            self._records[number] = None
            with suppress(*_DAMAGE):
                record = _json().structure(self._document(number), Record)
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
            now if earlier.stands_for(now) else self._held(earlier, now.number)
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
            with_criteria(before.settings.as_recorded(), ()),
            players,
            published,
            tuple(earlier),
            tuple(held),
            carried,
        )
        return record_text(record)

    def _document(self, number: int) -> Any:
        if number not in self._documents:
            self._documents[number] = None
            document = json.loads(self._archive[self.name(number)])
            if document["format"] == FORMAT:
                self._documents[number] = document
        return self._documents[number]

    def _held(self, earlier: Earlier, number: int) -> Round | None:
        with suppress(*_DAMAGE):
            for text in self._document(earlier.held_in)["held"]:
                if text["number"] == number:
                    round_ = _json().structure(text, Round)
                    if earlier.stands_for(round_):
                        return round_
        return None


def record_text(record: Record) -> bytes:
    return json.dumps(_json().unstructure(record), separators=(",", ":")).encode() + b"\n"


def with_criteria(settings: Settings, objects: tuple[object, ...]) -> Settings:
    """A record names the criteria that a program gave as objects, and cannot hold the objects themselves."""
    return replace(settings, variant=settings.variant and replace(settings.variant, objects=objects))


def _without_private(players: Iterable[Player], settings: Settings) -> Iterable[Player]:
    """A record may be handed to a player who disputes a pairing, so it holds only what pairing reads."""
    read = {fold(rule.column) for rule in settings.keep_apart}
    read |= {fold(column) for each in team_tables(settings) for column in (each.column, each.board_column)}
    for player in players:
        if player.birth_date or player.other:
            other = tuple(cell for cell in player.other if fold(cell[0]) in read)
            yield replace(player, birth_date="", other=other)
        else:
            yield player


def _digest(round_: Round, with_seats: bool = True) -> str:
    games = [(g.board, g.white, g.black, g.result.value, g.rated) for g in round_.games]
    byes = [(bye.player, bye.kind.value) for bye in round_.byes]
    # Only a knockout has these, so every other round keeps the digest that its records hold.
    bracket = [(g.white, g.advances, g.white_seed) for g in round_.games if g.advances or g.white_seed]
    seeds = [(bye.player, bye.seed) for bye in round_.byes if bye.seed]
    # Likewise, only a team event has these.
    rows: tuple[Game | Bye, ...] = (*round_.games, *round_.byes) if with_seats else ()
    seats = [row.seat.board for row in rows if row.seat]
    text = json.dumps([round_.number, games, byes, *bracket, *seeds, *seats])
    return hashlib.sha256(text.encode()).hexdigest()[:16]


@cache
def _json() -> "Converter":
    """Return the codec. It leaves out defaults and skips unknown keys, since versions differ in both."""
    from cattrs import Converter  # most commands read no record, and need not wait for this

    converter = Converter(omit_if_default=True, detailed_validation=False)
    converter.register_unstructure_hook(Fraction, str)
    converter.register_structure_hook(Fraction, lambda text, _: Fraction(*map(int, str(text).split("/"))))
    converter.register_structure_hook_func(lambda kind: kind in (str, int, bool), _exactly)
    return converter


def _exactly(value: object, kind: type) -> object:
    """Refuse a value of another type, which would otherwise be converted and hide the damage."""
    if type(value) is not kind:
        raise TypeError(kind)
    return value
