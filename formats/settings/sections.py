"""The table [sections]: who may enter each section, and the settings that it has of its own."""

from collections.abc import Iterator, Sequence
from dataclasses import is_dataclass, replace
from difflib import get_close_matches
from functools import partial
from typing import Any

from swissopt.formats.problems import UnusableError
from swissopt.formats.settings import values as read
from swissopt.formats.settings.schema import Reader
from swissopt.formats.settings.toml_text import Place
from swissopt.models.keys import Kind, keys_of
from swissopt.models.messages import Message, msg, warning
from swissopt.models.players import Player, fold
from swissopt.models.settings import SectionSettings, Settings, section_heading

Tables = dict[str, dict[str, Any]]  # each section's values by key; a table in it holds only the keys given


def read_sections(reader: Reader, given: object) -> Tables:
    if not isinstance(given, dict):
        raise UnusableError(
            msg('Write it under the heading [sections], in lines such as Reserve = "Under 1600".')
        )
    tables: Tables = {}
    with_settings: set[str] = set()
    for spelling, value in given.items():
        name, place = read.text(spelling), ("sections", spelling)
        with reader.document.reading(place, spelling):
            if not isinstance(value, dict):
                tables[name] = {"who": read.READERS[Kind.NOTICE](value)}
                continue
            if fold(name) in with_settings:
                raise UnusableError(msg("Another table names the same section. Join the two."))
            with_settings.add(fold(name))
            tables[name] = reader.table(value, _readers(reader, place), place)
    return tables


def section_fields(tables: Tables, event: Settings) -> dict[str, Any]:
    """Return the two fields of the settings that these tables fill."""
    limits = ((name, table.get("who", "")) for name, table in tables.items() if "who" in table or not table)
    own = (_own(name, table, event) for name, table in tables.items() if table.keys() - {"who"})
    return {"section_limits": tuple(limits), "sections": tuple(own)}


def misspelled_sections(settings: Settings, players: Sequence[Player]) -> Iterator[Message]:
    """Warn of the settings of a section that nobody is in, if one that has none is spelled nearly alike."""
    entered = {fold(player.section): player.section for player in players}
    described = {fold(own.name) for own in settings.sections}
    for own in settings.sections:
        if fold(own.name) not in entered:
            for near in get_close_matches(fold(own.name), entered.keys() - described, n=1, cutoff=0.66):
                yield warning(
                    "Nobody is in section {section}, so [{table}] has no effect. If it is meant for "
                    "section {near}, head it [{right}].",
                    section=own.name,
                    table=section_heading(own.name),
                    near=entered[near],
                    right=section_heading(entered[near]),
                ).in_forms(
                    msg(
                        "Nobody is in section {section}, so its settings have no effect. Were they meant for "
                        "section {near}?",
                        section=own.name,
                        near=entered[near],
                    )
                )


def _readers(reader: Reader, place: Place) -> dict[str, read.Read]:
    readers = reader.readers_of(SectionSettings, place)
    for key, each in keys_of(SectionSettings).items():
        if isinstance(each.type, type) and is_dataclass(each.type):
            at = (*place, key)
            readers[key] = partial(reader.table, readers=reader.readers_of(each.type, at), place=at)
    return readers | {"who": read.READERS[Kind.NOTICE], "rules": _rules}


def _rules(value: object) -> str:
    from swissopt.systems.registry import system_named  # most folders have no section with its own rules

    rules: str = read.READERS[Kind.RULES](value)
    return rules if read.is_rules_file(rules) else system_named(rules).name


def _own(name: str, table: dict[str, Any], event: Settings) -> SectionSettings:
    if "based_on" in table.get("prize_fund", ()):
        table.setdefault("based_on", table["prize_fund"].pop("based_on"))
    values = {}
    for key, each in keys_of(SectionSettings).items():
        if key in table and not is_dataclass(each.type):
            values[each.field] = table[key]
        elif table.get(key):
            given = {keys_of(each.type)[inner].field: value for inner, value in table[key].items()}
            values[each.field] = replace(getattr(event, each.field), **given)
    return SectionSettings(name, **values)
