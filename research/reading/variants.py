"""The variants that a scenario lists: names of rule sets, rules files, and tables."""

from dataclasses import replace
from difflib import get_close_matches
from typing import Any, NamedTuple

from swissopt.formats.settings.rules_file import Rules, is_rules_file, read_rules, rules_in
from swissopt.formats.settings.toml_text import Place, canonical_key
from swissopt.formats.settings.values import READERS
from swissopt.models.errors import InputError
from swissopt.models.keys import Kind
from swissopt.models.variant import Variant
from swissopt.research.reading.design_keys import READERS as DESIGN_READERS
from swissopt.research.reading.design_keys import takes
from swissopt.research.reading.keys import ScenarioFile
from swissopt.scoring.codes import parse_tiebreaks
from swissopt.systems.features import Feature
from swissopt.systems.registry import find_system, system_named

_OWN_KEYS = ("name", "rounds", "tiebreaks", "rules", *DESIGN_READERS)  # any other is of a rules file
_OWN_TABLES = ("follow", "us_chess")
_SHARED_TABLES = ("field", "outcomes", "rates")


class Listed(NamedTuple):
    name: str
    variant: Variant
    values: dict[str, Any]  # the scenario's keys that it sets for itself
    place: Place


def variants_in(file: ScenarioFile) -> list[Listed]:
    """Return the variants that can be used, and note the problems of the others in `file`."""
    if "variants" not in file.values and not file.document.found:
        file.fault("variants", 'List what to compare, such as `variants = ["club", "fide-dutch"]`.')
    found: list[Listed] = []
    for index, item in enumerate(file.values.get("variants", [])):
        place = ("variants", index)
        try:
            listed = _listed(file, {"rules": item} if isinstance(item, str) else item, place)
            _require_usable(listed, "position.path" in file.values)
        except (ValueError, InputError) as error:
            file.fault_at(place, str(error))
            continue
        if listed.name.casefold() in (other.name.casefold() for other in found):
            file.fault_at(place, f"Two variants are called {listed.name!r}. Give each its own `name`.")
        found.append(listed)
    if found and not file.document.found:
        _refuse_untaken(file, found)
    return found


def _require_usable(listed: Listed, is_position: bool) -> None:
    system = system_named(listed.variant.base)
    if Feature.TEAMS in system.supports:
        raise ValueError(f"Only rules for individual players can be compared. Remove {system.name!r}.")
    if is_position and Feature.CRITERIA not in system.supports:
        raise ValueError(f"Only Swiss rules can be compared on a [position]. Remove {system.name!r}.")
    for key in listed.values:
        if not takes(system, key):
            raise ValueError(f"{key!r} has no effect under {system.name!r}. Remove it.")
        if is_position and key in DESIGN_READERS:
            raise ValueError(f"{key!r} is for simulated tournaments. Remove it, or remove [position].")
    system.basis.require_usable(parse_tiebreaks(listed.values.get("tiebreaks", ())))


def _refuse_untaken(file: ScenarioFile, found: list[Listed]) -> None:
    """A key for all variants holds for those whose system takes it, so there must be one."""
    systems = [system_named(listed.variant.base) for listed in found]
    for key in (*file.values, *file.sweep):
        if "position.path" in file.values and key in DESIGN_READERS:
            file.fault(key, f"{key!r} is for simulated tournaments. Remove it, or remove [position].")
        elif not any(takes(system, key) for system in systems):
            file.fault(key, f"{key!r} has no effect under any of the variants. Remove it.")


def _listed(file: ScenarioFile, table: dict[str, Any], place: Place) -> Listed:
    rest = {canonical_key(key): value for key, value in table.items()}
    for name in _OWN_TABLES:
        inner = rest.pop(name, {})
        if not isinstance(inner, dict):
            raise ValueError(f"A variant's {name!r} is a table. Write its keys as `{name}.KEY = VALUE`.")
        rest |= {f"{name}.{canonical_key(key)}": value for key, value in inner.items()}
    own = {key: rest.pop(key) for key in _OWN_KEYS if key in rest}
    for key in rest:
        if (table_name := key.partition(".")[0]) in _SHARED_TABLES:
            raise ValueError(f"All variants share [{table_name}]. Set it at the top, or vary it in [sweep].")
        if near := get_close_matches(key, _OWN_KEYS, n=1, cutoff=0.7):
            raise ValueError(f"{key!r} is not a key of a variant. Did you mean {near[0]!r}?")
    values: dict[str, Any] = {}
    for key, value in own.items():
        try:
            values[key] = file.readers.get(key, READERS[Kind.RULES])(value)
        except ValueError as error:
            raise ValueError(f"A variant's {key!r} cannot be used. {error}") from None
    name, source = values.pop("name", ""), values.pop("rules", "")
    if source and rest:
        raise ValueError(f"`rules` cannot go with {next(iter(rest))!r}. To change a rule set, use `base`.")
    system = find_system(str(rest.get("base", "")))
    if system and Feature.CRITERIA not in system.supports:
        raise ValueError(f'{system.name!r} has no criteria to change. Write `rules = "{system.name}"`.')
    if is_rules_file(source):
        rules = read_rules(file.beside(source), file.warn)
    elif source:
        rules = Rules(Variant(source, system_named(source).name))
    elif name:
        rules = rules_in(file.document, rest, place, name, file.criteria)
    else:
        raise ValueError("A variant that is written as a table needs a `name`.")
    values |= {f"points.{key}": points for key, points in rules.points}
    if rules.acceleration or "acceleration" in rest:
        values["acceleration"] = rules.acceleration
    if rules.variant.color_bound is not None:
        values["color_bound"] = rules.variant.color_bound
    name = name or rules.variant.name
    return Listed(name, replace(rules.variant, name=name), values, place)
