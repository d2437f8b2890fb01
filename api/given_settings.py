"""The settings that a program gives as keyword arguments."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from os import PathLike
from pathlib import Path

from swissopt.formats.roster import Roster
from swissopt.formats.settings.document import Document
from swissopt.formats.settings.rules_file import Rules, is_rules_file, read_rules, rules_in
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
    document = Document({**given, "rules": None} if isinstance(table, Mapping) else given)
    rules = _rules_from(table) if isinstance(table, Mapping) else None
    values = given_settings(document, roster, own_columns)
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
    document.raise_any()
    return settings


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
