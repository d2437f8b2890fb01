"""The player records, `001`."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from operator import is_
from struct import Struct

from swissopt.formats.trf.source import Record, Source, printable, quoted
from swissopt.models.bulk import from_columns
from swissopt.models.errors import InputError, LimitError
from swissopt.models.limits import MAX_PLAYERS, MAX_ROUNDS
from swissopt.models.messages import Message, msg
from swissopt.models.players import Player, initial_order

_FIRST_CELL, _CELL_WIDTH = 91, 10
_CELL = r"(?: [0-9][0-9][0-9]|[0-9][0-9][0-9][0-9]|  [0-9][0-9]|   [ 0-9]) [-WB ] [-+10=WDLUFHZX? ]  "
_CELLS = re.compile(f"(?:{_CELL})*+")
# For each number of cells, what cuts the four digits of every opponent out of them in one call.
_OPPONENTS = [Struct("4s6x" * count).unpack for count in range(MAX_ROUNDS + 1)]
_BLANK_TO_ZERO = bytes.maketrans(b" ", b"0")
_RANK_FIELD = msg("the starting rank in columns 5-8")
_OLD_TITLES = {"G": "GM", "M": "IM", "F": "FM", "C": "CM", "WG": "WGM", "WM": "WIM", "WF": "WFM", "WC": "WCM"}


@dataclass(slots=True)
class Entry:
    """One player's line. The three sequences have an item for each round that the line reaches."""

    record: Record
    rank: int
    id: str
    name: str
    rating: int | None
    text: str  # the line with its columns in place
    opponents: list[int]  # 0 for none
    colors: str
    results: str  # a blank only where the cell is empty or its game is open

    @property
    def label(self) -> Message:
        return msg("player {rank} ({name})", rank=self.rank, name=self.name)

    @property
    def points(self) -> str:
        return self.text[80:84].strip()

    def pad(self, rounds: int) -> None:
        if len(self.results) < rounds:
            self.opponents += [0] * (rounds - len(self.opponents))
            self.colors, self.results = self.colors.ljust(rounds), self.results.ljust(rounds)


def seeded_players(entries: Sequence[Entry], **more: Sequence[object]) -> tuple[Player, ...]:
    """Return the players, seeded only if rating, title and name would not give the file's order."""
    if all((a.rating or 0) >= (b.rating or 0) for a, b in pairwise(entries)):
        players = _players(entries, **more)
        if all(map(is_, players, initial_order(players))):
            return tuple(players)
    return tuple(_players(entries, **more, seed=range(1, len(entries) + 1)))


def _players(entries: Sequence[Entry], **more: Iterable[object]) -> list[Player]:
    """Return the players that the lines describe. `more` has the columns of any further fields."""
    lines = [entry.text for entry in entries]

    def column(start: int, end: int) -> list[str]:
        return [line[start:end].strip() for line in lines]

    return from_columns(
        Player,
        len(entries),
        id=[entry.id for entry in entries],
        name=[entry.name for entry in entries],
        rating=[entry.rating for entry in entries],
        title=[_OLD_TITLES.get(title, title) for title in map(str.upper, column(10, 13))],
        federation=column(53, 56),
        fide_id=[fide_id if fide_id.strip("0") else "" for fide_id in column(57, 68)],
        sex=["w" if sex == "f" else sex for sex in map(str.lower, column(9, 10))],
        birth_date=column(69, 79),
        **more,
    )


def read_entries(source: Source) -> dict[int, Entry]:
    """Return the players by starting rank, in the order of their lines."""
    records = source.records("001")
    if not records:
        raise InputError(
            msg("{file} has no players: no line starts with 001. Is it a TRF file?", file=source.name)
        )
    if len(records) > MAX_PLAYERS:
        raise LimitError(
            msg(
                "{file} has {players:,} players, but swissopt stops at {limit:,}.",
                file=source.name,
                players=len(records),
                limit=MAX_PLAYERS,
            )
        )
    entries: dict[int, Entry] = {}
    for record in records:
        entry = _entry(source, record)
        first = entries.setdefault(entry.rank, entry)
        if first is not entry:
            raise source.error(
                record,
                msg(
                    "{player} has the same starting rank as {other} on line {line}. "
                    "Give each player a number of their own.",
                    player=entry.label,
                    other=first.name,
                    line=first.record.line,
                ),
            )
    return entries


def _entry(source: Source, record: Record) -> Entry:
    text = record.text
    if not (text.isascii() and text.isprintable()):
        text = _aligned(text)
    rank = source.integer(record, text[3:9], _RANK_FIELD)
    if rank > MAX_PLAYERS:
        raise LimitError(
            source.at(
                record,
                msg("starting rank {rank} is beyond the limit of {limit:,}.", rank=rank, limit=MAX_PLAYERS),
            )
        )
    if rank == 0:
        raise source.error(record, msg("the starting rank is 0. Number the players from 1."))
    # Lichess starts the name a column late, so it may end a column late.
    name = unicodedata.normalize("NFC", " ".join(text[14:48].split())) or f"Player {rank}"
    entry = Entry(record, rank, str(rank), name, None, text, [], "", "")
    rating = text[48:53].strip()
    shifted = text[47:48].isdigit() and text[51:52] == " " and text[48:49].isdigit()
    if rating and (shifted or len(rating) > 4 or not (rating.isascii() and rating.isdigit())):
        raise source.error(
            record,
            msg(
                "{player} has {text} around the rating. "
                "Put the name in columns 15-47, and a number or blanks in columns 49-52.",
                player=entry.label,
                text=quoted(text[47:53]),
            ),
        )
    entry.rating = int(rating or 0) or None
    if text[79:80].strip() or text[84:85].strip() or text[89:_FIRST_CELL].strip():
        raise source.error(
            record,
            msg(
                "the columns of {player} are out of line. "
                "Put the points in columns 81-84, the rank in 86-89 and the first opponent in 92-95.",
                player=entry.label,
            ),
        )
    _read_cells(source, entry)
    return entry


def _read_cells(source: Source, entry: Entry) -> None:
    cells = entry.text[_FIRST_CELL:].upper()
    cells += " " * (-len(cells) % _CELL_WIDTH)
    if len(cells) > MAX_ROUNDS * _CELL_WIDTH:
        message = msg(
            "{player} has more than {limit} rounds, which is where swissopt stops.",
            player=entry.label,
            limit=MAX_ROUNDS,
        )
        raise LimitError(source.at(entry.record, message))
    match = _CELLS.match(cells)
    good = match.end() if match else 0
    if good < len(cells):
        start = _FIRST_CELL + good
        raise source.error(
            entry.record,
            msg(
                "round {round} of {player} reads {text}. "
                "Put the opponent in columns {first}-{last}, the color (w, b or -) in {color} and the "
                "result (1 = 0 + - W D L U F H Z) in {result}.",
                round=good // _CELL_WIDTH + 1,
                player=entry.label,
                text=quoted(entry.text[start : start + _CELL_WIDTH]),
                first=start + 1,
                last=start + 4,
                color=start + 6,
                result=start + 8,
            ),
        )
    digits = _OPPONENTS[len(cells) // _CELL_WIDTH](cells.encode().translate(_BLANK_TO_ZERO))
    entry.opponents = list(map(int, digits))
    entry.colors, entry.results = cells[5::_CELL_WIDTH], cells[7::_CELL_WIDTH]
    if " " in entry.results:
        # "0000 -" with a blank result is an absence that was entered, unlike an empty cell.
        entry.results = "".join(
            "Z" if code == " " and not opponent and cells[n * _CELL_WIDTH :][:6].strip() else code
            for n, (code, opponent) in enumerate(zip(entry.results, entry.opponents, strict=True))
        )


def _aligned(text: str) -> str:
    """Return the reading of a line with tabs or accents that puts its numbers in their columns."""
    readings = [text.replace("\t", " "), text.expandtabs(8), text.expandtabs(4)] if "\t" in text else [text]
    # Some programs pad the name to 33 bytes of UTF-8 rather than to 33 characters.
    raw = readings[0].encode(errors="replace")
    readings.append(raw[:47].decode(errors="ignore").ljust(47) + raw[47:].decode(errors="ignore"))
    readings.append(unicodedata.normalize("NFC", readings[0]))  # accents saved apart from their letters
    best = max(readings, key=lambda line: (line[82:83] == ".", line[51:52].isdigit() and line[47] == " "))
    return "".join(printable(c) or " " for c in best).rstrip() if not best.isprintable() else best.rstrip()
