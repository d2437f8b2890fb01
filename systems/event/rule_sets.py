"""The Swiss rule sets by name, and a round by them alone, as the engine and the simulations want it."""

from swissopt.solver.rules.rule_sets import rule_set, rules_of
from swissopt.solver.rules.variants import varied
from swissopt.systems.swiss.rounds import checked_pairing, round_of

__all__ = ["checked_pairing", "round_of", "rule_set", "rules_of", "varied"]
