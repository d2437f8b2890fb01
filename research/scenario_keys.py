"""The keys of a scenario file, each read by itself. A key in a table is dotted, as `field.players`."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import fields
from decimal import Decimal
from fractions import Fraction
from math import prod
from pathlib import Path
from typing import Any

from swissopt.formats.problems import Problems, suggestion
from swissopt.formats.settings import values as read
from swissopt.formats.settings.toml_text import normalize
from swissopt.formats.settings.tournament_file import canonical_key
from swissopt.formats.sheets.entry_list import read_entry_list
from swissopt.formats.text import Warn, clean
from swissopt.models.errors import InputError
from swissopt.models.limits import MAX_PLAYERS, MAX_ROUNDS
from swissopt.models.messages import verbatim
from swissopt.models.players import Player
from swissopt.models.settings import Points
from swissopt.research.outcomes import MODELS, STRONGEST
from swissopt.research.population import Rates
from swissopt.scoring.codes import parse_tiebreaks

FORMAT = 1
_TABLES = ("field", "outcomes", "rates", "points", "position", "sweep")
_MOST_SWEEP_POINTS = 1000

Step = tuple[str, Any]  # a swept value as text, and as read


class ScenarioFile:
    """A file's `values` and `sweep`, and the problems found in it so far."""

    def __init__(self, path: Path, text: str, warn: Warn) -> None:
        self.path, self.warn, self.text = path, warn, normalize(text)
        self.problems = Problems(str(path))
        self.lines = dict(reversed(list(_lines(self.text))))
        self.values: dict[str, Any] = {}
        self.sweep: dict[str, list[Step]] = {}
        self.readers = _FIXED | _SWEEPABLE | {"field.entries": self._entries, "position.path": self._event}
        try:
            document = tomllib.loads(self.text, parse_float=Decimal)
        except (ValueError, RecursionError) as error:
            raise InputError(f"{path} is not valid TOML: {clean(str(error))}.") from None
        items = list(_flattened(document))
        if (version := str(dict(items).get("format", FORMAT))) != str(FORMAT):
            self.fault("format", f"This swissopt reads format {FORMAT}, not {clean(version)}. Upgrade it.")
            self.raise_any()
        for key, value in items:
            try:
                self._read(key, value)
            except (ValueError, InputError) as error:
                self.fault(key, f"{key!r} cannot be used. {error}")
        if prod(map(len, self.sweep.values())) > _MOST_SWEEP_POINTS:
            self.fault("sweep", f"The sweep has over {_MOST_SWEEP_POINTS:,} combinations. Shorten it.")

    def fault(self, key: str, text: str) -> None:
        """Note a problem at the line that sweeps or sets a key, or else at its table."""
        places = (f"sweep.{key}", key, key.partition(".")[0])
        self.fault_at(next((self.lines[place] for place in places if place in self.lines), 0), text)

    def fault_at(self, line: int, text: str) -> None:
        if (line, verbatim(text)) not in self.problems.found:  # many cells may share one fault
            self.problems.add(line, text)

    def raise_any(self) -> None:
        self.problems.raise_any()

    def beside(self, value: object) -> Path:
        """Resolve a path that the file gives."""
        if not isinstance(value, str) or not value.strip():
            raise ValueError("Write a path in quotes, relative to the scenario file.")
        return self.path.parent / value.strip()

    def _read(self, key: str, value: object) -> None:
        name = key.removeprefix("sweep.")
        if key in _TABLES:
            raise ValueError(f"Write it as a table, under the heading [{key}].")
        if name not in self.readers:
            if name != key:
                raise ValueError(
                    f"It cannot be swept. {self._nearest(name, _SWEEPABLE)} "
                    "To compare changes to the rules, list each under `variants`."
                )
            raise ValueError(f"It is not a key of a scenario. {self._nearest(name, self.readers)}")
        if name in (self.values if name == key else self.sweep):
            raise ValueError("It is given twice. Keep one.")
        if name == key:
            self.values[key] = self.readers[key](value)
            return
        if name in _FIXED or name == "position.path":
            raise ValueError("It cannot be swept. Put it above the first heading, or in its own table.")
        if not isinstance(value, list) or not value:
            raise ValueError("Write the values to try as a list, such as [5, 7, 9].")
        steps = [(_as_text(item), self.readers[name](item)) for item in value]
        if len({step for _, step in steps}) < len(steps):
            raise ValueError("It lists a value twice. Keep one.")
        self.sweep[name] = steps

    def _nearest(self, key: str, keys: Mapping[str, read.Read]) -> str:
        word = key.rpartition(".")[2]
        if word in keys:
            return f"Put {word!r} above the first heading in square brackets."
        plural = [known for known in keys if known == f"{key}s"]
        if same := plural or [known for known in keys if known.endswith(f".{word}")]:
            return f"Did you mean {same[0]!r}?"
        return str(suggestion(key, keys))

    def _event(self, value: object) -> Path:
        path = self.beside(value)
        if not path.exists():
            raise ValueError(f"There is no TRF file or tournament folder {clean(str(path))}.")
        return path.resolve()

    def _entries(self, value: object) -> tuple[Player, ...]:
        path = self.beside(value)
        if not path.is_file():
            raise ValueError(f"There is no entry list {clean(str(path))}.")
        entries = read_entry_list(path, self.warn)
        if len(entries) < 2:
            raise ValueError(f"{path} needs at least two players.")
        if any(p.section or p.byes or p.house or p.first_round > 1 or p.last_round for p in entries):
            self.warn(f"{path}: all play in one section from round 1. Byes and withdrawals follow [rates].")
        return tuple(Player(p.id, p.name, p.rating, p.title, seed=p.seed) for p in entries)


def _flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for spelling, value in table.items():
        key = prefix + canonical_key(spelling)
        if isinstance(value, dict) and key != "variants":
            yield from _flattened(value, f"{key}.")
        else:
            yield key, value


def _lines(text: str) -> Iterator[tuple[str, int]]:
    """The line of each dotted key and heading, which tomllib does not keep."""
    table = ""
    for number, line in enumerate(text.split("\n"), start=1):
        if heading := re.match(r"\s*\[\[?([\w. -]+)\]\]?\s*(#|$)", line):
            table = canonical_key(heading[1]) + "."
            yield table[:-1], number
        elif key := re.match(r"""\s*([\w."'-]+)\s*=""", line):
            yield table + canonical_key(re.sub("[\"']", "", key[1])), number


def _as_text(value: object) -> str:
    if isinstance(value, list):
        return " ".join(map(_as_text, value)) or "none"
    return str(value).lower() if isinstance(value, bool) else clean(str(value))


def _whole(least: int, most: int) -> read.Read:
    def whole(value: object) -> int:
        if not re.fullmatch(r"[0-9]{1,12}", str(value)) or not least <= int(str(value)) <= most:
            raise ValueError(f"Write a whole number from {least:,} to {most:,}.")
        return int(str(value))

    return whole


def _one_of(*choices: str) -> read.Read:
    def choice(value: object) -> str:
        if (word := read.text(value).lower()) not in choices:
            raise ValueError(f"There is no {word!r}. {suggestion(word, choices)}")
        return word

    return choice


def _chance(value: object) -> float:
    if type(value) not in (int, Decimal) or not 0 <= float(str(value)) <= 1:
        raise ValueError("Write a probability from 0 to 1, such as 0.05 for 5%.")
    return float(str(value))


def _noise(value: object) -> int | None:
    if value == "by-strength":
        return None
    if type(value) is not int or not 0 <= value <= 1000:
        raise ValueError('Write a whole number of rating points from 0 to 1,000, or "by-strength".')
    return value


def _tiebreaks(value: object) -> tuple[str, ...]:
    codes = read.texts(value)
    parse_tiebreaks(codes)
    return codes


def _color_bound(value: object) -> Fraction:
    if (bound := read.points(value)) <= 0:
        raise ValueError("Write a number above 0, such as 2.")
    return bound


def _variants(value: object) -> list[Any]:
    if not isinstance(value, list) or not value or not all(isinstance(item, str | dict) for item in value):
        raise ValueError('Write a list of rule sets, rules files or tables, such as ["club", "fide-dutch"].')
    return value


_FIXED: dict[str, read.Read] = {
    "format": str,
    "name": read.text,
    "description": read.text,
    "seed": read.seed,
    "tournaments": _whole(1, 10**9),
    "variants": _variants,
    "position.round": _whole(1, MAX_ROUNDS),
}
_SWEEPABLE: dict[str, read.Read] = {
    "rounds": _whole(1, MAX_ROUNDS),
    "tiebreaks": _tiebreaks,
    "acceleration": read.acceleration,
    "color_bound": _color_bound,
    "field.players": _whole(2, MAX_PLAYERS),
    "field.distribution": _one_of("uniform", "normal"),
    **{f"field.{key}": _whole(0, STRONGEST) for key in ("lowest", "highest", "mean", "unrated")},
    "field.deviation": _whole(1, STRONGEST),
    "field.rating_noise": _noise,
    "outcomes.model": _one_of(*MODELS),
    "outcomes.draws": _chance,
    "outcomes.clamp": read.flag,
    **{f"rates.{field.name}": _chance for field in fields(Rates)},
    **{f"points.{field.name}": read.points for field in fields(Points)},
}
