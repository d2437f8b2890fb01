"""Settings as plain values: what `tournament.toml` would say, in the types that JSON has."""

from collections.abc import Mapping
from dataclasses import is_dataclass
from fractions import Fraction
from typing import Any

from swissopt.formats.settings.toml_text import canonical_key
from swissopt.models.keys import Kind, keys_of
from swissopt.models.players import fold
from swissopt.models.settings import SectionSettings, Settings

Plain = dict[str, Any]


def plain_settings(settings: Settings) -> Plain:
    """Return the keys that are not at their defaults. A rules file is given as its rules' name and .toml."""
    values = plain_table(settings) | _rules(settings)
    sections = {name: {"who": who} for name, who in settings.section_limits}
    for own in settings.sections:
        sections.setdefault(spelling_in(sections, own.name), {}).update(plain_section(own, settings))
    sections = {name: table or {"who": ""} for name, table in sections.items()}  # as an empty table reads
    return values | {"sections": sections} if sections else values


def plain_table(record: Any, inherited: Any = None) -> Plain:
    """Return the keys in which a record differs from the one that it inherits from, or from its defaults."""
    values = {}
    for name, each in keys_of(record.__class__).items():
        value = getattr(record, each.field)
        usual = each.default if inherited is None else getattr(inherited, each.field)
        if value != usual and each.key.kind is not Kind.SECTIONS:
            values[name] = _guarantee(value) if each.key.kind is Kind.GUARANTEE else _plain(value)
    return values


def merged(values: Plain, changes: Mapping[str, Any], are_sections: bool = False) -> Plain:
    """Return the values with these changes. A table is changed key by key, and None takes a key out."""
    result = dict(values)
    for spelling, change in changes.items():
        key = spelling_in(result, str(spelling)) if are_sections else canonical_key(str(spelling))
        if change is None:
            result.pop(key, None)
        elif isinstance(change, Mapping):
            held = result.get(key)
            result[key] = merged(held if isinstance(held, dict) else {}, change, key == "sections")
        elif are_sections:
            result[key] = {**result.get(key, {}), "who": change}
        else:
            result[key] = change
    return result


def spelling_in(sections: Mapping[str, object], name: str) -> str:
    """Return a section's name as these tables spell it, or as it is if they do not have it."""
    return next((key for key in sections if fold(key) == fold(name)), name)


def _rules(record: Settings | SectionSettings) -> Plain:
    if record.variant:
        return {"rules": f"{record.variant.name}.toml"}
    return {"rules": record.rules} if record.rules else {}


def plain_section(own: SectionSettings, event: Settings) -> Plain:
    """Return the keys that a section has of its own."""
    values = plain_table(own) | _rules(own)
    for name, each in keys_of(SectionSettings).items():
        if is_dataclass(table := getattr(own, each.field)):
            values[name] = plain_table(table, getattr(event, each.field))
    return {name: value for name, value in values.items() if value != {}}


def _guarantee(part: Fraction | None) -> str | bool:
    return False if part is None else f"{part * 100}%"


def _plain(value: Any) -> Any:
    if is_dataclass(value):
        return plain_table(value)
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    if isinstance(value, Fraction):
        if value.denominator == 1:
            return value.numerator
        return str(value) if 10_000 % value.denominator else float(value)
    return getattr(value, "value", value)
