"""Pair a tournament's next round, with None for a round that has no legal pairing."""

import pytest

from swissopt.models.errors import NoLegalPairingError
from swissopt.models.features import position_of
from swissopt.solver.pairing import pair_position
from swissopt.systems.event.rule_sets import rule_set


def solve(tournament, rules="club", solver="fast"):
    try:
        return pair_position(position_of(tournament), rule_set(rules), solver=solver)
    except NoLegalPairingError:
        return None


def quick_and_long(quick, long):
    """Parametrize `seeds` with a slice for every run and the full range for `-m long`."""
    runs = [
        pytest.param(range(quick), id="quick"),
        pytest.param(range(long), id="long", marks=pytest.mark.long),
    ]
    return pytest.mark.parametrize("seeds", runs)
