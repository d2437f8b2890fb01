"""Rules files: a rule set to start from, and the changes to it."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from typing import Any

from swissopt.formats.problems import Problems, suggestion
from swissopt.formats.settings import values as read
from swissopt.formats.settings.toml_text import normalize
from swissopt.formats.settings.tournament_file import canonical_key
from swissopt.formats.text import Warn, clean, read_text
from swissopt.models.errors import InputError
from swissopt.models.settings import Points, Settings
from swissopt.models.variant import Variant

FORMAT = 1
_HEAVIEST = 1000  # which keeps a weighted level far inside the solver's integers


@dataclass(frozen=True)
class Rules:
    """What a rules file says."""

    variant: Variant
    points: tuple[tuple[str, Fraction], ...] = ()  # only those that it sets, by their names in Points
    acceleration: str = ""

    def applied_to(self, settings: Settings, warn: Warn) -> Settings:
        """Return settings under these rules. Where the tournament has its own points, they stand."""
        usual, points = Points(), {}
        for name, value in self.points:
            if getattr(settings.points, name) in (getattr(usual, name), value):
                points[name] = value
            else:
                warn(f"The tournament's own points for `{name}` count, and not those of its rules file.")
        return replace(
            settings,
            rules=self.variant.base,
            variant=self.variant,
            points=replace(settings.points, **points),
            acceleration=settings.acceleration or self.acceleration,
        )


def is_rules_file(rules: str) -> bool:
    """Whether a value of `rules` is a path, and not the name of a rule set."""
    return bool(re.search(r"[./\\]", rules))


def read_rules(path: Path, warn: Warn) -> Rules:
    if not path.is_file():
        raise InputError(
            f"There is no rules file {path}. Give its path, or a name that `swissopt rules` lists."
        )
    text = normalize(read_text(path, warn))
    try:
        document = tomllib.loads(text, parse_float=Decimal)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not valid TOML: {clean(str(error))}.") from None
    # Messages speak of "the club rules", so a file called rules.toml cannot lend its name.
    return rules_from(document, "custom" if path.stem == "rules" else path.stem, str(path), text)


def rules_from(table: Mapping[str, Any], name: str, source: str, text: str = "") -> Rules:
    """Read the keys of a rules file, and check that they make a rule set. `text` gives errors their lines."""
    from swissopt.solver.rules.variants import varied

    problems, values = Problems(source), dict[str, Any](name=name)
    for spelling, value in table.items():
        key = canonical_key(spelling)
        try:
            if key not in _KEYS:
                raise ValueError(f"It is not a key of a rules file. {suggestion(key, _KEYS)}")
            values[key] = _KEYS[key](value)
        except ValueError as error:
            problems.add(_line(text, spelling), f"{spelling!r} cannot be used. {error}")
    problems.raise_any()
    values.pop("format", None)
    points, acceleration = values.pop("points", ()), values.pop("acceleration", "")
    variant = Variant(**values)
    try:
        varied(variant)
    except InputError as error:
        quoted = re.search(r"'([^']+)'", str(error))
        problems.add(_line(text, quoted[1]) if quoted else 0, str(error))
    problems.raise_any()
    return Rules(variant, points, acceleration)


def _line(text: str, word: str) -> int:
    lines = (line.partition("#")[0] for line in text.split("\n"))
    return next((number for number, line in enumerate(lines, start=1) if word in line), 0)


def _format(value: object) -> None:
    if str(value) != str(FORMAT):
        raise ValueError(f"This swissopt reads format {FORMAT}. A later format needs a later swissopt.")


def _criterion(value: object) -> str:
    name = read.text(value)
    return name if ":" in name else canonical_key(name).replace("_", "-")  # a module's name keeps its case


def _criteria(value: object) -> tuple[str, ...]:
    return tuple(map(_criterion, read.texts(value)))


def _levels(value: object) -> tuple[tuple[tuple[str, int], ...], ...]:
    if not isinstance(value, list):
        raise ValueError('Write a list, such as ["score-groups", {color-equalization = 2, half-split = 1}].')
    levels = [level if isinstance(level, dict) else {read.text(level): 1} for level in value]
    for weight in (weight for level in levels for weight in level.values()):
        if type(weight) is not int or not 1 <= weight <= _HEAVIEST:
            raise ValueError(f"A weight is a whole number from 1 to {_HEAVIEST}, not {weight}.")
    return tuple(tuple((_criterion(name), weight) for name, weight in level.items()) for level in levels)


def _points(value: object) -> tuple[tuple[str, Fraction], ...]:
    if not isinstance(value, dict):
        raise ValueError("Write it as a table, under the heading [points].")
    known = [field.name for field in fields(Points)]
    for key in map(canonical_key, value):
        if key not in known:
            raise ValueError(f"There are no points for {key!r}. {suggestion(key, known)}")
    return tuple((canonical_key(key), read.points(points)) for key, points in value.items())


_KEYS: dict[str, read.Read] = {
    "format": _format,
    "name": read.text,
    "base": lambda value: read.text(value).lower(),
    "levels": _levels,
    "drop": _criteria,
    "harden": _criteria,
    "pattern": lambda value: read.text(value).lower(),
    "color_bound": read.points,
    "acceleration": read.acceleration,
    "points": _points,
}
