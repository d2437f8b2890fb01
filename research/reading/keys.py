"""The keys of a scenario file, each read by itself. A key in a table is dotted, as `field.players`."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from functools import partial
from math import prod
from pathlib import Path
from typing import Any

from swissopt.formats.problems import suggestion
from swissopt.formats.settings import values as read
from swissopt.formats.settings.document import Document, TomlDocument, read_format
from swissopt.formats.settings.rules_file import RULES_KEYS
from swissopt.formats.settings.schema import Reader
from swissopt.formats.settings.toml_text import Place, canonical_key
from swissopt.formats.sheets.entry_list import read_entry_list
from swissopt.formats.text import clean
from swissopt.models.errors import InputError
from swissopt.models.keys import Whole, keys_of
from swissopt.models.limits import MAX_PLAYERS, MAX_ROUNDS
from swissopt.models.messages import Warn, verbatim
from swissopt.models.players import Player
from swissopt.models.settings import Points, Settings
from swissopt.research.own.functions import OwnMetric, name_of
from swissopt.research.playing.outcomes import STRONGEST
from swissopt.research.playing.population import Rates
from swissopt.research.reading.design_keys import LISTS, READERS, one_of
from swissopt.research.reading.own_keys import Criteria, outcome_model, own_metric
from swissopt.scoring.codes import parse_tiebreaks

_TABLES = ("field", "outcomes", "rates", "points", "position", "sweep", "metrics", "follow", "us_chess")
_MOST_SWEEP_POINTS = 1000
RULE_CHANGES = ("levels", "drop", "harden", "pattern", "color_bound")  # fields of a Variant

Step = tuple[str, Any]  # a swept value as text, and as read


class ScenarioFile:
    """A file's `values` and `sweep`. Its `document` holds the problems found so far."""

    def __init__(self, path: Path, content: str | Mapping[str, object], warn: Warn) -> None:
        """`content` is the file's text, or a dict that stands for a file at that path."""
        self.path, self.warn = path, warn
        self.criteria = Criteria()
        self.metrics: list[OwnMetric] = []
        self.document: Document = (
            TomlDocument(content, str(path))
            if isinstance(content, str)
            else Document(content, self.criteria.by_name)
        )
        self.values: dict[str, Any] = {}
        self.sweep: dict[str, list[Step]] = {}
        self._noted: set[tuple[Place, str]] = set()
        reader = Reader(self.document)
        settings = reader.readers_of(Settings)
        points = {f"points.{key}": each for key, each in reader.readers_of(Points).items()}
        self._sweepable = _SWEEPABLE | points | {"acceleration": settings["acceleration"]}
        self._fixed = _FIXED | {"seed": settings["seed"], "position.path": self._event}
        self.readers = self._fixed | self._sweepable | {"field.entries": self._entries}
        for key, value in _flattened(self.document.values):
            try:
                self._read(key, value)
            except (ValueError, InputError) as error:
                self.fault(key, f"{key!r} cannot be used. {error}")
        if prod(map(len, self.sweep.values())) > _MOST_SWEEP_POINTS:
            self.fault("sweep", f"The sweep has over {_MOST_SWEEP_POINTS:,} combinations. Shorten it.")

    def fault(self, key: str, text: str) -> None:
        """Note a problem at the line that sweeps or sets a key, or else at its table."""
        place = tuple(key.split("."))
        self.fault_at(("sweep", *place) if key in self.sweep else place, text)

    def fault_at(self, place: Place, text: str) -> None:
        if (place, text) not in self._noted:  # many cells may share one fault
            self._noted.add((place, text))
            self.document.fault(place, verbatim(text))

    def beside(self, value: object) -> Path:
        """Resolve a path that the file gives."""
        if not isinstance(value, str) or not value.strip():
            raise ValueError("Write a path in quotes, relative to the scenario file.")
        return self.path.parent / value.strip()

    def _read(self, key: str, value: object) -> None:
        name = key.removeprefix("sweep.")
        if key in _TABLES:
            is_file = isinstance(self.document, TomlDocument)
            raise ValueError(
                f"Write it as a table, under the heading [{key}]." if is_file else "Give it as a dict."
            )
        if key.startswith("metrics."):
            self.metrics.append(own_metric(key.removeprefix("metrics."), value))
            return
        if name not in self.readers:
            if name != key:
                raise ValueError(
                    f"It cannot be swept. {self._nearest(name, self._sweepable)} "
                    "To compare changes to the rules, list each under `variants`."
                )
            raise ValueError(f"It is not a key of a scenario. {self._nearest(name, self.readers)}")
        if name in (self.values if name == key else self.sweep):
            raise ValueError("It is given twice. Keep one.")
        if name == key:
            self.values[key] = self._one_value(key, value)
            return
        if name in self._fixed:
            raise ValueError("It cannot be swept. Put it above the first heading, or in its own table.")
        if not isinstance(value, list) or not value:
            raise ValueError("Write the values to try as a list, such as [5, 7, 9].")
        steps = list(zip(_labels(value), map(self.readers[name], value), strict=True))
        if len({step for _, step in steps}) < len(steps):
            raise ValueError("It lists a value twice. Keep one.")
        self.sweep[name] = steps

    def _one_value(self, key: str, value: object) -> object:
        try:
            return self.readers[key](value)
        except ValueError:
            if key in self._fixed or not _is_list_of(self.readers[key], value):
                raise
            raise ValueError("It takes one value. To try several, move the key to [sweep].") from None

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
            text = f"{path}: all play in one section from round 1. Byes and withdrawals follow [rates]."
            self.warn(verbatim(text).as_warning())
        return tuple(
            replace(p, section="", byes=(), house=False, late=False, first_round=1, last_round=None)
            for p in entries
        )


def _flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for spelling, value in table.items():
        key = prefix + canonical_key(spelling)
        if isinstance(value, dict) and key == "metrics":
            yield from ((f"metrics.{name}", metric) for name, metric in value.items())
        elif isinstance(value, dict) and key.removeprefix("sweep.") not in ("variants", *LISTS):
            yield from _flattened(value, f"{key}.")
        else:
            yield key, value


def _is_list_of(reader: read.Read, value: object) -> bool:
    try:
        return isinstance(value, list) and bool([reader(item) for item in value])
    except ValueError:
        return False


def _labels(values: list[object]) -> list[str]:
    """Name a sweep's values. Functions that share a name, as lambdas do, are numbered."""
    texts = list(map(as_text, values))
    return [
        f"{text} {texts[:at].count(text) + 1}" if texts.count(text) > 1 else text
        for at, text in enumerate(texts)
    ]


def as_text(value: object) -> str:
    if callable(value):
        return name_of(value)
    if isinstance(value, dict):
        return " ".join(f"{key}={as_text(item)}" for key, item in value.items())
    if isinstance(value, list):
        return " ".join(map(as_text, value)) or "none"
    return str(value).lower() if isinstance(value, bool) else clean(str(value))


def _whole(least: int, most: int) -> read.Read:
    return partial(read.whole, Whole(least, most))


def _chance(value: object) -> float:
    if type(value) not in (int, Decimal) or not 0 <= float(str(value)) <= 1:
        raise ValueError("Write a probability from 0 to 1, such as 0.05 for 5%.")
    return float(str(value))


def _advantage(value: object) -> int:
    if type(value) is not int or abs(value) > 1000:
        raise ValueError("Write a whole number of rating points from -1,000 to 1,000, such as 35.")
    return value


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
    "format": read_format,
    "name": read.text,
    "description": read.text,
    "tournaments": _whole(1, 10**9),
    "variants": _variants,
    "metric": read.text,
    "position.round": _whole(1, MAX_ROUNDS),
}
_SWEEPABLE: dict[str, read.Read] = {
    "rounds": _whole(1, MAX_ROUNDS),
    "tiebreaks": _tiebreaks,
    **{key: RULES_KEYS[key] for key in RULE_CHANGES},
    "color_bound": _color_bound,
    "field.players": _whole(2, MAX_PLAYERS),
    **READERS,
    "field.clubs": _whole(1, MAX_PLAYERS),
    "field.distribution": one_of("uniform", "normal"),
    **{f"field.{key}": _whole(0, STRONGEST) for key in ("lowest", "highest", "mean", "unrated")},
    "field.deviation": _whole(1, STRONGEST),
    "field.rating_noise": _noise,
    "outcomes.model": outcome_model,
    "outcomes.white_advantage": _advantage,
    "outcomes.draws": _chance,
    "outcomes.clamp": read.READERS[bool],
    **{f"rates.{key}": _chance for key in keys_of(Rates)},
}
