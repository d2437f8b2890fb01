"""Keys and values to be read, from a TOML file or from a program, and the problems found in them."""

import tomllib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from functools import cached_property
from math import isfinite
from os import PathLike, fspath
from typing import Any

from swissopt.formats.problems import Problems, UnusableError, located
from swissopt.formats.settings.toml_text import Place, canonical_key, lines_of, normalize
from swissopt.formats.text import clean
from swissopt.models.errors import InputError
from swissopt.models.keys import toml_key
from swissopt.models.messages import Argument, Message, lines, msg, sentences, verbatim

FORMAT = 1

_DEEPEST = 8  # levels of nesting, which ends a list that holds itself


class Document:
    """A program's keyword arguments. A problem names the argument, such as `points['bye']`."""

    def __init__(
        self, values: Mapping[str, object], by_name: Callable[[Any], Any] = lambda value: value
    ) -> None:
        """`by_name` replaces the objects that a file could only name."""
        self.values: dict[str, Any] = _as_in_toml(values, by_name, _DEEPEST)
        self.found: list[tuple[Place, Message]] = []

    def fault(self, place: Place, problem: Message) -> None:
        self.found.append((place, problem))

    def refuse(self, place: Place, spelling: str, remedy: Message) -> None:
        self.fault(place, remedy)

    @contextmanager
    def reading(self, place: Place, spelling: str) -> Iterator[None]:
        """Note why a key cannot be used, and go on to the next."""
        try:
            yield
        except (UnusableError, InputError) as error:
            self.refuse(place, spelling, error.message)
        except ValueError as error:  # Python will not print a number of thousands of digits.
            self.refuse(place, spelling, verbatim(str(error)))

    def raise_any(self) -> None:
        if self.found:
            raise InputError(lines(*(located(_argument(place), 0, problem) for place, problem in self.found)))


class TomlDocument(Document):
    """A file. A problem names the line."""

    def __init__(self, text: str, file: str) -> None:
        self.text, self.file, self.found = normalize(text), file, []
        try:
            self.values = tomllib.loads(self.text, parse_float=Decimal)
        except (ValueError, RecursionError) as error:
            raise InputError(
                msg(
                    '{file} is not valid TOML: {cause}. Put text in straight quotes ("club"), '
                    "write decimals with a point (0.5), and give a key once.",
                    file=file,
                    cause=clean(str(error)),
                )
            ) from None
        # A later format may have keys that this one lacks, so it is refused before they are read.
        for key, value in self.values.items():
            if canonical_key(key) == "format":
                with self.reading(("format",), key):
                    read_format(value)
        self.raise_any()

    @cached_property
    def lines(self) -> dict[Place, int]:
        return lines_of(self.text)

    def refuse(self, place: Place, spelling: str, remedy: Message) -> None:
        self.fault(place, sentences(msg("{key} cannot be used.", key=label(place, spelling)), remedy))

    def raise_any(self) -> None:
        problems = Problems(self.file)
        for at, problem in self.found:
            place = tuple(canonical_key(part) if isinstance(part, str) else part for part in at)
            while place and place not in self.lines:
                place = place[:-1]
            problems.add(self.lines.get(place, 0), problem)
        problems.raise_any()


def read_format(value: object) -> None:
    if str(value) != str(FORMAT):
        raise UnusableError(
            msg(
                "The file has format {given}, and this swissopt reads format {known}. "
                "If a later swissopt wrote it, upgrade.",
                given=clean(str(value)),
                known=FORMAT,
            )
        )


def heading(place: Place) -> str:
    return ".".join(toml_key(part) for part in place if isinstance(part, str))


def label(place: Place, spelling: str) -> Message:
    """Name a key as it was spelled, with its table."""
    if table := heading(place[:-1]):
        return msg("{key!r} in [{table}]", key=spelling, table=table)
    return verbatim(repr(spelling))


def _argument(place: Place) -> Argument:
    return Argument(f"{place[0]}{''.join(f'[{part!r}]' for part in place[1:])}")


def _as_in_toml(value: Any, by_name: Callable[[Any], Any], depth: int) -> Any:
    """Return a Python value as tomllib would give it. None stands for a key that is left out."""
    if isinstance(value, Enum):
        value = value.value
    if hasattr(value, "tolist") and not isinstance(value, type):  # numpy's and pandas' own types
        value = value.tolist()
    if isinstance(value, Mapping) and depth:
        return {
            str(by_name(key)): _as_in_toml(item, by_name, depth - 1)
            for key, item in value.items()
            if item is not None
        }
    if isinstance(value, list | tuple | range | set | frozenset) and depth:
        items: Iterable[object] = sorted(value, key=str) if isinstance(value, set | frozenset) else value
        return [_as_in_toml(item, by_name, depth - 1) for item in items]
    if isinstance(value, float) and isfinite(value):
        return int(value) if value.is_integer() else Decimal(repr(value))
    if isinstance(value, Fraction):
        if value.denominator == 1:
            return value.numerator
        return str(value) if 10_000 % value.denominator else Decimal(value.numerator) / value.denominator
    return fspath(value) if isinstance(value, PathLike) else by_name(value)
