"""The pairing systems, and what one of them, or a rules file, pairs by."""

from pathlib import Path

from swissopt.formats.settings.rules_file import is_rules_file, read_rules
from swissopt.models.messages import Warn
from swissopt.solver.rules.rule_set import RuleSet
from swissopt.systems.event.rule_sets import rule_set, varied
from swissopt.systems.features import Feature
from swissopt.systems.protocol import System
from swissopt.systems.registry import SYSTEMS, find_system, system_named


def systems() -> list[System]:
    return list(SYSTEMS)


def offered_systems(in_force: str = "") -> list[System]:
    """Return the systems that a director chooses among. One for research is there only while in force."""
    return [system for system in SYSTEMS if not system.is_for_research or system is find_system(in_force)]


def rules_named(name: str, warn: Warn) -> RuleSet | System:
    """Return the criteria of a rules file or a system, or the system itself if it has none."""
    if is_rules_file(name):
        return varied(read_rules(Path(name), warn).variant)
    system = system_named(name)
    return rule_set(system.name) if Feature.CRITERIA in system.supports else system
