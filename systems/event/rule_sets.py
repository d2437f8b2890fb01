"""The Swiss rule sets by name, and a round by them alone, as the engine and the simulations want it."""

from collections.abc import Collection

from swissopt.models.errors import InputError
from swissopt.models.position import Pairing
from swissopt.models.sections import Section
from swissopt.models.settings import Settings
from swissopt.models.tournament import Tournament
from swissopt.models.variant import Variant, VariantError
from swissopt.solver.rules.rule_set import RuleSet
from swissopt.solver.rules.variants import rules_for, vary
from swissopt.systems.registry import SYSTEMS, base_name, unknown_rules
from swissopt.systems.swiss.rounds import pair_field, round_of
from swissopt.systems.swiss.system import Swiss
from swissopt.systems.teams.system import ForTeams

__all__ = ["checked_pairing", "round_of", "rule_set", "rules_of", "varied"]


def rule_set(name: str) -> RuleSet:
    """Return the rule set of that name, in any letter case."""
    return _swiss(name).rules


def _swiss(name: str) -> Swiss:
    """A team Swiss is found as the system that pairs its teams."""
    inner = (system.among_teams if isinstance(system, ForTeams) else system for system in SYSTEMS)
    known = {system.name: system for system in inner if isinstance(system, Swiss)}
    if system := known.get(name.strip().lower()):
        return system
    raise InputError(unknown_rules(name, known))


def rules_of(settings: Settings) -> RuleSet:
    """Return a tournament's rule set, with its own options and its rules file."""
    return rules_for(rule_set(base_name(settings)), settings)


def varied(variant: Variant) -> RuleSet:
    """Return what a rules file makes of its base, or raise VariantError."""
    try:
        base = rule_set(variant.base)
    except InputError as error:
        raise VariantError(error.message, "base", variant.base) from None
    return vary(base, variant)


def checked_pairing(tournament: Tournament, field: Collection[str]) -> Pairing:
    """Pair `field` for the next round by the tournament's rule set and nothing else.

    Under team rules, the tournament is that of `team_section`.
    """
    swiss = _swiss(base_name(tournament.settings))
    rules = swiss.rules_in(Section("", frozenset(field), tournament))
    return pair_field(tournament, field, rules, swiss.rulebook)
