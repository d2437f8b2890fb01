"""`tournament.toml`. A new setting is a field of Settings and a line in `_SETTINGS`."""

import re
import tomllib
from collections.abc import Callable, Collection, Mapping
from dataclasses import fields
from decimal import Decimal
from fractions import Fraction
from typing import Any

from swissopt.formats import cells
from swissopt.formats.entry_list import LAYOUT
from swissopt.formats.problems import Problems, suggestion
from swissopt.formats.roster import Roster
from swissopt.formats.text import clean
from swissopt.formats.toml_text import normalize
from swissopt.models.errors import InputError, LimitError
from swissopt.models.limits import MAX_ROUNDS
from swissopt.models.players import fold
from swissopt.models.rounds import Color
from swissopt.models.settings import FixedBoard, KeepApart, Points, Settings, VirtualPoints

FORMAT = 1

Read = Callable[[Any], Any]

_SHARED_COLUMNS = ("club", "federation", "section", "title", "sex", "name", "tags")
_MAX_POINTS = 1000


def _text(value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise ValueError("Write text in quotes.")
    return clean(str(value))


def _texts(value: object) -> tuple[str, ...]:
    items = value if isinstance(value, list) else re.split("[,;]", _text(value))
    return tuple(text for text in map(_text, items) if text)


def _round(value: object) -> int:
    return cells.round_number(str(value).strip())


def _round_count(value: object) -> int:
    number = cells.whole_number(str(value).strip())
    if number > MAX_ROUNDS:
        raise LimitError(f"{number} rounds are past the limit of {MAX_ROUNDS}.")
    return number


def _rounds(value: object) -> tuple[int, ...]:
    return tuple(sorted({_round(word) for text in _texts(value) for word in text.split()}))


def _count(value: object) -> int:
    if not re.fullmatch(r"[0-9]{1,2}", str(value).strip()):
        raise ValueError(f"Write a whole number from 0 to {MAX_ROUNDS}.")
    return int(str(value))


def _points(value: object) -> Fraction:
    text = str(value).strip().replace(",", ".").replace("½", ".5")
    exact = re.fullmatch(r"-?([0-9]{1,4}|[0-9]{0,4}\.[0-9]{1,4}0*|[0-9]{1,4}/[1-9][0-9]?)", text)
    if not exact or abs(Fraction(text)) > _MAX_POINTS:
        raise ValueError(f"Write a number such as 1 or 0.5, up to {_MAX_POINTS} and with at most 4 decimals.")
    return Fraction(text)


def _flag(value: object) -> bool:
    return cells.yes_or_no(str(value))


def _color(value: object) -> Color:
    word = fold(_text(value))
    for color, words in ((Color.WHITE, ("white", "w", "λευκα")), (Color.BLACK, ("black", "b", "μαυρα"))):
        if word in words:
            return color
    raise ValueError('Write "white" or "black".')


def _rules(value: object) -> str:
    if not _text(value):
        raise ValueError('Write the name of a rule set, such as "club".')
    text = str(value).strip()
    return text if re.search(r"[./\\]", text) else text.lower()  # a path keeps its case


def _acceleration(value: object) -> str:
    word = "" if value is False else fold(_text(value))
    if word not in ("", "none", "baku"):
        raise ValueError('Write "baku", or remove the line.')
    return "" if word == "none" else word


_SETTINGS: dict[str, Read] = {
    "name": _text,
    "rounds": _round_count,
    "rules": _rules,
    "first_color": _color,
    "tiebreaks": _texts,
    "acceleration": _acceleration,
    "look_ahead": _flag,
    "bye_rounds": _rounds,
    "max_byes": _count,
}
_POINTS: dict[str, Read] = {field.name: _points for field in fields(Points)}
_SPAN: dict[str, Read] = {"first_round": _round, "last_round": _round}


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
        "keep_apart": lambda value: tuple(map(reader.keep_apart, _tables(value))),
        "virtual_points": lambda value: tuple(map(reader.virtual_points, _tables(value))),
        "fixed": lambda value: tuple(map(reader.fixed, _tables(value))),
        "prize": _tables,
    }
    values = reader.table(document, _SETTINGS | tables, "")
    reader.problems.raise_any()
    return Settings(**{key: value for key, value in values.items() if key not in ("format", "prize")})


def _tables(value: object) -> list[Any]:
    items = value if isinstance(value, list) else [value]
    if not all(isinstance(item, dict) for item in items):
        raise ValueError("Write each as a table, under a heading in double square brackets.")
    return items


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
            elif not section and key in _POINTS:
                self.fault(section, key, f"{where} belongs under the heading [points].")
            else:
                self.fault(section, key, f"{where} is not a setting. {suggestion(key, readers)}")
        if values.get("first_round", 1) > values.get("last_round", MAX_ROUNDS):
            self.fault(section, "last_round", f"last_round is before first_round in [{section}]. Swap them.")
        return values

    def keep_apart(self, given: dict[str, Any]) -> KeepApart:
        before = len(self.problems.found)
        readers = {"players": self._players, "column": self._column, "strict": _flag, **_SPAN}
        rule = KeepApart(**self.table(given, readers, "keep_apart"))
        if len(self.problems.found) == before and len(rule.players) < 2 and not rule.column:
            self.fault("keep_apart", "", "[[keep_apart]] needs two or more players, or a column.")
        return rule

    def virtual_points(self, given: dict[str, Any]) -> VirtualPoints:
        readers = {"players": self._players, "points": _points, **_SPAN}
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
        readers = {"round": _round, "white": self._player, "black": self._opponent, "force": _flag}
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

    def _player(self, value: object) -> str:
        return self.roster.find(_text(value)).id

    def _opponent(self, value: object) -> str | None:
        return self._player(value) if _text(value) else None

    def _players(self, value: object) -> tuple[str, ...]:
        ids, faults = [], []
        for text in _texts(value):
            try:
                ids.append(self.roster.find(text).id)
            except ValueError as error:
                faults.append(str(error))
        if faults:
            raise ValueError(" ".join(faults[:5]))
        return tuple(dict.fromkeys(ids))

    def _column(self, value: object) -> str:
        text = _text(value)
        if not text or fold(text) in self.own_columns:
            return text
        field = LAYOUT.field_of(text)
        if field is None or field not in _SHARED_COLUMNS:
            near = suggestion(fold(text), [*_SHARED_COLUMNS, *sorted(self.own_columns)])
            raise ValueError(f"The entry list has no column {text!r} that players could share. {near}")
        return field
