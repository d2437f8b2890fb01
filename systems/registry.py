"""The systems that follow a table or a bracket, beside the rule sets that the solver pairs."""

from difflib import get_close_matches

from swissopt.models.errors import InputError
from swissopt.models.settings import Settings
from swissopt.solver.rules.rule_sets import RULE_SETS

ROUND_ROBIN, DOUBLE_ROUND_ROBIN, KNOCKOUT = "round-robin", "double-round-robin", "knockout"
ROUND_ROBINS = (ROUND_ROBIN, DOUBLE_ROUND_ROBIN)
SCHEDULED = (*ROUND_ROBINS, KNOCKOUT)


def scheduled(name: str) -> str | None:
    """Return the scheduled system of that name, or None for any other rules."""
    key = name.strip().lower()
    return key if key in SCHEDULED else None


def system_name(name: str) -> str:
    """Return the proper name of any kind of rules, given in any letter case."""
    key, known = name.strip().lower(), [*RULE_SETS, *SCHEDULED]
    if key not in known:
        nearest = get_close_matches(key, known, n=1)
        hint = f" Did you mean {nearest[0]}?" if nearest else ""
        raise InputError(f"There are no rules called {name!r}.{hint} Choose from: {', '.join(known)}.")
    return key


def rules_name(settings: Settings) -> str:
    """Return what a tournament's rules are called: by their rules file, if they have one."""
    return settings.variant.name if settings.variant else system_name(settings.rules)
