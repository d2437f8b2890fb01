"""Goes once nobody imports it."""

from collections.abc import Collection
from typing import NamedTuple

from swissopt.models.messages import Level
from swissopt.models.rounds import Round
from swissopt.models.sections import Section
from swissopt.models.tournament import Tournament
from swissopt.systems.breaches import board_faults, round_faults
from swissopt.systems.event import planning
from swissopt.systems.event.rule_sets import checked_pairing, round_of

__all__ = [
    "Planned",
    "board_faults",
    "checked_pairing",
    "plan_allowing",
    "plan_round",
    "round_faults",
    "round_of",
]


class Planned(NamedTuple):
    round: Round
    warnings: list[str]


def plan_round(tournament: Tournament) -> Planned:
    return plan_allowing(tournament, ())[1]


def plan_allowing(tournament: Tournament, allow: Collection[str]) -> tuple[Tournament, Planned, list[str]]:
    plan = planning.plan_round(tournament, allow)
    warnings = [str(text) for text in plan.messages if text.level is Level.WARNING]
    notes = [str(text) for text in plan.messages if text.level is not Level.WARNING]
    return plan.before, Planned(plan.round, warnings), notes


def in_section(section: Section, text: str) -> str:
    return f"Section {section.name}: {text}" if section.name else text
