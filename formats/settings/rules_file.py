"""Rules files: a rule set to start from, and the changes to it."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path
from typing import Any

from swissopt.formats.problems import UnusableError, suggestion
from swissopt.formats.settings import values as read
from swissopt.formats.settings.document import Document, TomlDocument, read_format
from swissopt.formats.settings.schema import Reader
from swissopt.formats.settings.toml_text import Place, canonical_key
from swissopt.formats.settings.values import is_rules_file
from swissopt.formats.text import read_text
from swissopt.models.errors import InputError
from swissopt.models.keys import Kind
from swissopt.models.messages import Warn, action, msg, sentences, warning
from swissopt.models.settings import Points, SectionSettings, Settings
from swissopt.models.variant import Variant, VariantError

__all__ = [
    "RULES_KEYS",
    "Rules",
    "is_rules_file",
    "read_rules",
    "rules_in",
    "with_rules_files",
    "with_section_rules",
]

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
                warn(
                    warning(
                        "The tournament's own points for `{key}` count, and not those of its rules file.",
                        key=name,
                    )
                )
        return replace(
            settings,
            rules=self.variant.base,
            variant=self.variant,
            points=replace(settings.points, **points),
            acceleration=settings.acceleration or self.acceleration,
            sections=tuple(_following(own, settings.points, points) for own in settings.sections),
        )


def _following(own: SectionSettings, before: Points, changes: Mapping[str, Fraction]) -> SectionSettings:
    """Pass a change of the event's points on to a section, for the values that it shares with the event."""
    if own.points is None:
        return own
    shared = {
        key: value for key, value in changes.items() if getattr(own.points, key) == getattr(before, key)
    }
    return replace(own, points=replace(own.points, **shared))


def with_rules_files(settings: Settings, folder: Path, warn: Warn) -> Settings:
    """Return the settings under the rules files that the event and its sections name in `folder`."""
    if is_rules_file(settings.rules):
        settings = read_rules(folder / settings.rules, warn).applied_to(settings, warn)
    for own in settings.sections:
        if own.rules and is_rules_file(own.rules):
            settings = with_section_rules(settings, own.name, read_rules(folder / own.rules, warn), warn)
    return settings


def with_section_rules(settings: Settings, section: str, rules: Rules, warn: Warn) -> Settings:
    own, under = settings.own_of(section), rules.applied_to(settings.of_section(section), warn)
    return settings.with_own(
        replace(
            own,
            rules=under.rules,
            variant=under.variant,
            points=under.points if rules.points else own.points,
            acceleration=(rules.acceleration or None) if own.acceleration is None else own.acceleration,
        )
    )


def read_rules(path: Path, warn: Warn) -> Rules:
    if not os.path.isfile(path):  # noqa: PTH113, since Path.is_file raises if the name is too long
        raise InputError(
            msg(
                "There is no rules file {path}. Give its path, or a name that `{remedy}` lists.",
                path=path,
                remedy=action("rules"),
            )
        )
    document = TomlDocument(read_text(path, warn), str(path))
    # Messages speak of "the club rules", so a file called rules.toml cannot lend its name.
    rules = rules_in(document, document.values, (), "custom" if path.stem == "rules" else path.stem)
    document.raise_any()
    return rules


def rules_in(
    document: Document, table: Mapping[str, Any], place: Place, name: str, objects: Sequence[Any] = ()
) -> Rules:
    """Read the keys of a rules file at that place, and note in `document` if they make no rule set.

    `objects` are the criteria that a program gave in place of names.
    """
    from swissopt.systems.event.rule_sets import varied  # the solver is slow to load

    before, reader = len(document.found), _RulesReader(document)
    of_points = reader.readers_of(Points)
    readers = RULES_KEYS | {
        "points": lambda value: Reader(document).table(value, of_points, (*place, "points"))
    }
    values: dict[str, Any] = {"name": name} | reader.table(table, readers, place)
    values.pop("format", None)
    points, acceleration = values.pop("points", {}), values.pop("acceleration", "")
    variant = Variant(**values, objects=tuple(objects))
    if len(document.found) == before:
        try:
            varied(variant)
        except VariantError as error:
            document.fault((*place, error.key, *_item_named(variant, error)), error.message)
        except InputError as error:
            document.fault((*place, "base"), error.message)
    return Rules(variant, tuple(points.items()), acceleration)


def _item_named(variant: Variant, error: VariantError) -> list[int]:
    """The index of the level at fault, since a list of levels may run over many lines."""
    levels = (variant.levels or ()) if error.key == "levels" else ()
    return [index for index, level in enumerate(levels) if error.name in dict(level)][:1]


class _RulesReader(Reader):
    def unknown(self, place: Place, spelling: str, known: Mapping[str, read.Read]) -> None:
        problem = msg("It is not a key of a rules file.")
        self.document.refuse(place, spelling, sentences(problem, suggestion(str(place[-1]), known)))


def _criterion(value: object) -> str:
    name = read.text(value)
    return name if ":" in name else canonical_key(name).replace("_", "-")  # a module's name keeps its case


def _criteria(value: object) -> tuple[str, ...]:
    return tuple(map(_criterion, read.texts(value)))


def _levels(value: object) -> tuple[tuple[tuple[str, int], ...], ...]:
    if not isinstance(value, list):
        example = '["score-groups", {color-equalization = 2, half-split = 1}]'
        raise UnusableError(msg("Write a list, such as {example}.", example=example))
    levels = [level if isinstance(level, dict) else {read.text(level): 1} for level in value]
    for weight in (weight for level in levels for weight in level.values()):
        if type(weight) is not int or not 1 <= weight <= _HEAVIEST:
            raise UnusableError(
                msg(
                    "A weight is a whole number from 1 to {most}, not {weight}.",
                    most=_HEAVIEST,
                    weight=str(weight),
                )
            )
    return tuple(tuple((_criterion(name), weight) for name, weight in level.items()) for level in levels)


RULES_KEYS: dict[str, read.Read] = {
    "format": read_format,
    "name": read.text,
    "base": lambda value: read.text(value).lower(),
    "levels": _levels,
    "drop": _criteria,
    "harden": _criteria,
    "pattern": lambda value: read.text(value).lower(),
    "color_bound": read.points,
    "acceleration": read.READERS[Kind.ACCELERATION],
}
