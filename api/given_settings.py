"""The settings that a program gives as keyword arguments."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from os import PathLike
from pathlib import Path

from swissopt.director.preparation.configuring import check_own_tiebreaks
from swissopt.formats.roster import Roster
from swissopt.formats.settings.document import Document
from swissopt.formats.settings.rules_file import (
    Rules,
    is_rules_file,
    read_rules,
    rules_in,
    with_section_rules,
)
from swissopt.formats.settings.sections import misspelled_sections
from swissopt.formats.settings.tournament_file import given_settings
from swissopt.models.messages import Warn
from swissopt.models.settings import Settings
from swissopt.models.variant import key_of
from swissopt.solver.rules.criteria import Criterion
from swissopt.systems.event.tiebreaks import tiebreaks_of
from swissopt.systems.registry import system_named


def with_given(
    base: Settings, given: Mapping[str, object], roster: Roster, own_columns: Collection[str], warn: Warn
) -> Settings:
    """Return `base` with each key that is given replaced. `rules` may also be a rules file's keys."""
    table = given.get("rules")
    given, section_rules = _without_section_rules(given)
    document = Document({**given, "rules": None} if isinstance(table, Mapping) else given)
    rules = _rules_from(table) if isinstance(table, Mapping) else None
    values = given_settings(document, roster, own_columns, base)
    settings = replace(base, **values)
    with document.reading(("rules",), "rules"):
        if "rules" in values and (is_rules_file(settings.rules) or isinstance(table, PathLike)):
            rules = read_rules(Path(table if isinstance(table, PathLike) else settings.rules), warn)
        settings = (
            rules.applied_to(settings, warn)
            if rules
            else replace(settings, rules=system_named(settings.rules).name)
        )
    document.raise_any()
    with document.reading(("tiebreaks",), "tiebreaks"):
        tiebreaks_of(settings, values.get("tiebreaks", ()))
    for own in settings.sections if "sections" in values else ():
        with document.reading(("sections", own.name, "rules"), "rules"):
            if own.rules and is_rules_file(own.rules):
                section_rules[own.name] = read_rules(Path(own.rules), warn)
    for name, rules in section_rules.items():
        settings = with_section_rules(settings, name, rules, warn)
    document.raise_any()
    check_own_tiebreaks(document, settings)
    document.raise_any()
    for oversight in misspelled_sections(settings, list(roster.by_id.values())):
        warn(oversight)
    return settings


def _without_section_rules(given: Mapping[str, object]) -> tuple[Mapping[str, object], dict[str, Rules]]:
    """Take out the sections' rules that are given as the keys of a rules file, and read them."""
    if not isinstance(sections := given.get("sections"), Mapping):
        return given, {}
    rest, found = dict(sections), {}
    for name, own in sections.items():
        if isinstance(own, Mapping) and isinstance(own.get("rules"), Mapping):
            place = ("sections", str(name), "rules")
            document = Document({"rules": own["rules"]})
            found[str(name)] = rules_in(document, document.values["rules"], place, "custom")
            document.raise_any()
            rest[name] = {**own, "rules": found[str(name)].variant.base}
    return {**given, "sections": rest}, found


def _rules_from(table: Mapping[str, object]) -> Rules:
    objects: list[Criterion] = []

    def by_name(value: object) -> object:
        if not isinstance(value, Criterion):
            return value
        if value not in objects:
            objects.append(value)
        return key_of(value)

    document = Document({"rules": table}, by_name)
    rules = rules_in(document, document.values["rules"], ("rules",), "custom", objects)
    document.raise_any()
    return rules
