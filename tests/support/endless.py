"""A model that only Ctrl-C can end."""

import signal
from random import Random

import pytest
from ortools.sat.python import cp_model


@pytest.fixture
def heeding_ctrl_c():
    """A test run in the background inherits an ignored SIGINT."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def market_split(rows, spare=0):
    """Cornuéjols and Dawande's problem. With 9 rows it is far beyond any search by branching."""
    model, dice = cp_model.CpModel(), Random(1)
    chosen = [model.new_bool_var("") for _ in range(10 * (rows - 1))]
    for _ in range(rows):
        weights = [dice.randrange(100) for _ in chosen]
        model.add(cp_model.LinearExpr.weighted_sum(chosen, weights) == sum(weights) // 2)
    for _ in range(spare):
        model.new_bool_var("")
    return model
