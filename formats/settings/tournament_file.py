"""`tournament.toml`. A new setting is a field of Settings and a line in `_SETTINGS`."""

import re
import tomllib
from collections.abc import Collection, Mapping
from dataclasses import fields
from decimal import Decimal
from fractions import Fraction
from typing import Any

from swissopt.formats.problems import Problems, suggestion
from swissopt.formats.roster import Roster
from swissopt.formats.settings import values as read
from swissopt.formats.settings.prizes import FUND, PRIZE, prize_faults
from swissopt.formats.settings.toml_text import normalize
from swissopt.formats.settings.values import Read
from swissopt.formats.sheets.entry_list import LAYOUT
from swissopt.formats.text import clean
from swissopt.models.errors import InputError
from swissopt.models.limits import MAX_ROUNDS
from swissopt.models.players import fold
from swissopt.models.prizes import Prize, PrizeFund
from swissopt.models.settings import FixedBoard, KeepApart, Points, Settings, UsChess, VirtualPoints

FORMAT = 1

# The fields of Settings that have another name in the file.
KEY_OF = {"prizes": "prize", "section_limits": "sections"}

_SHARED_COLUMNS = ("club", "federation", "section", "title", "sex", "name", "tags")


_SETTINGS: dict[str, Read] = {
    "name": read.text,
    "rounds": read.round_count,
    "rules": read.rules,
    "first_color": read.color,
    "tiebreaks": read.texts,
    "acceleration": read.acceleration,
    "look_ahead": read.flag,
    "seed": read.seed,
    "bye_rounds": read.rounds,
    "max_byes": read.count,
    "time_control": read.notice,
    "forfeit_minutes": read.minutes,
    "date": read.notice,
    "venue": read.notice,
    "round_times": read.notices,
    "bye_deadline": read.notice,
    "entry_fee": read.notice,
    "rated": read.notice_or_flag,
    "membership": read.notice_or_flag,
    "currency": read.text,
}
_POINTS: dict[str, Read] = {field.name: read.points for field in fields(Points)}
_US_CHESS: dict[str, Read] = {
    "alternation_limit": read.rating_points,
    "equalization_limit": read.rating_points,
    "variations": read.variations,
}
_SPAN: dict[str, Read] = {"first_round": read.round_number, "last_round": read.round_number}


def canonical_key(key: str) -> str:
    key = re.sub(r"[-\s]+", "_", key.strip().lower()).replace("colour", "color")
    return "tiebreaks" if key == "tie_breaks" else key


def parse_settings(text: str, name: str, roster: Roster, own_columns: Collection[str]) -> Settings:
    """Read the settings. `own_columns` are the director's own headings in the entry list."""
    try:
        document = tomllib.loads(normalize(text), parse_float=Decimal)
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"{name} is not valid TOML: {clean(str(error))}. "
            'Put text in straight quotes ("club"), write decimals with a point (0.5), and give a key once.'
        ) from None
    for key, value in document.items():
        if canonical_key(key) == "format" and str(value) != str(FORMAT):
            raise InputError(
                f"{name} has format {clean(str(value))}, and this swissopt reads format {FORMAT}. "
                "If a newer swissopt wrote the file, upgrade."
            )
    reader = _Reader(text, name, roster, own_columns)
    tables: dict[str, Read] = {
        "format": str,
        "points": lambda value: Points(**reader.table(value, _POINTS, "points")),
        "keep_apart": lambda value: tuple(map(reader.keep_apart, read.tables(value))),
        "virtual_points": lambda value: tuple(map(reader.virtual_points, read.tables(value))),
        "fixed": lambda value: tuple(map(reader.fixed, read.tables(value))),
        "us_chess": lambda value: UsChess(**reader.table(value, _US_CHESS, "us_chess")),
        "sections": read.descriptions,
        "prize": lambda value: tuple(map(reader.prize, read.tables(value))),
        "prize_fund": lambda value: PrizeFund(**reader.table(value, FUND, "prize_fund")),
    }
    values = reader.table(document, _SETTINGS | tables, "")
    reader.problems.raise_any()
    keys = {field.name: KEY_OF.get(field.name, field.name) for field in fields(Settings)}
    return Settings(**{field: values[key] for field, key in keys.items() if key in values})


class _Reader:
    def __init__(self, text: str, name: str, roster: Roster, own_columns: Collection[str]) -> None:
        self.roster = roster
        self.own_columns = {fold(heading) for heading in own_columns}
        self.problems = Problems(name)
        self.visits: dict[str, int] = {}
        self.seated: set[tuple[int, str]] = set()  # (round, id) on the fixed boards so far
        # tomllib keeps no positions, so note the line of each (table, its number, key).
        self.lines: dict[tuple[str, int, str], int] = {}
        section, counts = "", {"": 1}
        for number, line in enumerate(normalize(text).split("\n"), start=1):
            if heading := re.match(r"\s*\[\[?([\w -]+)\]", line):
                section = canonical_key(heading[1])
                counts[section] = counts.get(section, 0) + 1
                self.lines.setdefault(("", 1, section), number)
                self.lines[section, counts[section], ""] = number
            elif key := re.match(r'\s*"?([\w-]+)"?\s*=', line):
                self.lines[section, counts[section], canonical_key(key[1])] = number

    def fault(self, section: str, key: str, text: str) -> None:
        self.problems.add(self.lines.get((section, self.visits[section], key), 0), text)

    def table(self, given: object, readers: Mapping[str, Read], section: str) -> dict[str, Any]:
        if not isinstance(given, dict):
            raise ValueError(f"Write it as a table, under the heading [{section}].")
        self.visits[section] = self.visits.get(section, 0) + 1
        values = {}
        for spelling, value in given.items():
            key = canonical_key(spelling)
            where = f"{spelling!r} in [{section}]" if section else repr(spelling)
            if key in values:
                self.fault(section, key, f"{where} is given twice. Keep one.")
            elif key in readers:
                try:
                    values[key] = readers[key](value)
                except ValueError as error:
                    self.fault(section, key, f"{where} cannot be used. {error}")
            elif section and key in _SETTINGS:
                self.fault(section, key, f"{where} belongs above the first heading in square brackets.")
            elif section != "prize_fund" and key in FUND:
                self.fault(section, key, f"{where} belongs under the heading [prize_fund].")
            elif not section and key in _POINTS:
                self.fault(section, key, f"{where} belongs under the heading [points].")
            else:
                self.fault(section, key, f"{where} is not a setting. {suggestion(key, readers)}")
        if values.get("first_round", 1) > values.get("last_round", MAX_ROUNDS):
            self.fault(section, "last_round", f"last_round is before first_round in [{section}]. Swap them.")
        return values

    def keep_apart(self, given: dict[str, Any]) -> KeepApart:
        before = len(self.problems.found)
        readers = {"players": self._players, "column": self._column, "strict": read.flag, **_SPAN}
        rule = KeepApart(**self.table(given, readers, "keep_apart"))
        if len(self.problems.found) == before and len(rule.players) < 2 and not rule.column:
            self.fault("keep_apart", "", "[[keep_apart]] needs two or more players, or a column.")
        return rule

    def virtual_points(self, given: dict[str, Any]) -> VirtualPoints:
        readers = {"players": self._players, "points": read.points, **_SPAN}
        values = self.table(given, readers, "virtual_points")
        if missing := {"players", "points", "last_round"} - set(map(canonical_key, given)):
            self.fault("virtual_points", "", f"[[virtual_points]] needs {' and '.join(sorted(missing))}.")
        return VirtualPoints(
            values.get("players", ()),
            values.get("points", Fraction(0)),
            values.get("first_round", 1),
            values.get("last_round", 1),
        )

    def fixed(self, given: dict[str, Any]) -> FixedBoard:
        readers = {
            "round": read.round_number,
            "white": self._player,
            "black": self._optional_player,
            "force": read.flag,
        }
        values = self.table(given, readers, "fixed")
        if missing := {"round", "white"} - set(map(canonical_key, given)):
            self.fault("fixed", "", f"[[fixed]] needs {' and '.join(sorted(missing))}.")
        board = FixedBoard(**{"round": 0, "white": "", **values})
        for side, player in (("white", board.white), ("black", board.black)):
            if board.round and player:
                if (board.round, player) in self.seated:
                    name = self.roster.by_id[player].name
                    self.fault("fixed", side, f"{name} is fixed twice in round {board.round}. Keep one.")
                self.seated.add((board.round, player))
        return board

    def prize(self, given: dict[str, Any]) -> Prize:
        values = self.table(given, {**PRIZE, "winner": self._optional_player}, "prize")
        values["name"] = values.get("name") or f"Prize {self.visits['prize']}"
        prize = Prize(**values)
        for key, text in prize_faults(prize):
            self.fault("prize", key, text)
        return prize

    def _player(self, value: object) -> str:
        return self.roster.find(read.text(value)).id

    def _optional_player(self, value: object) -> str | None:
        return self._player(value) if read.text(value) else None

    def _players(self, value: object) -> tuple[str, ...]:
        ids, faults = [], []
        for text in read.texts(value):
            try:
                ids.append(self.roster.find(text).id)
            except ValueError as error:
                faults.append(str(error))
        if faults:
            raise ValueError(" ".join(faults[:5]))
        return tuple(dict.fromkeys(ids))

    def _column(self, value: object) -> str:
        text = read.text(value)
        if not text or fold(text) in self.own_columns:
            return text
        field = LAYOUT.field_of(text)
        if field is None or field not in _SHARED_COLUMNS:
            near = suggestion(fold(text), [*_SHARED_COLUMNS, *sorted(self.own_columns)])
            raise ValueError(f"The entry list has no column {text!r} that players could share. {near}")
        return field
