"""The walk through the first candidates gives the model's round, and leaves the rest to CP-SAT."""

import random
from collections import Counter
from dataclasses import replace

import pytest
from support.events import random_event
from support.solving import quick_and_long

from swissopt.models.errors import NoLegalPairingError
from swissopt.models.features import position_of
from swissopt.solver import pairing, shortcuts
from swissopt.solver.candidates import walk
from swissopt.solver.pairing import pair_position
from swissopt.solver.rules import club
from swissopt.solver.rules.rule_sets import CLUB, FIDE_DUTCH, NO_COLORS
from swissopt.solver.search.model import CountModel


def attempt(position, rules, solver="fast"):
    try:
        return pair_position(position, rules, solver)
    except NoLegalPairingError:
        return None


def without_the_walk(position, rules, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(pairing, "pair_in_order", lambda *_: False)
        patch.setattr(shortcuts, "first_candidates", lambda *_: lambda _: False)
        return attempt(position, rules)


def varied(rules, seed):
    """Every other seed reorders the last criteria and drops some, as a rules file may."""
    if seed % 2:
        return rules
    dice = random.Random(seed)

    def mixed(levels):
        return (*levels[:3], *dice.sample(levels[3:], len(levels) - 3 - dice.randrange(2)))

    if rules is FIDE_DUTCH:
        return replace(rules, procedure=rules.procedure.with_levels(mixed(rules.procedure.levels)))
    return replace(rules, levels=mixed(rules.levels), order=dice.choice([rules.order, club.FOLDED_ORDER]))


@pytest.fixture
def solves(monkeypatch):
    count, solve = Counter(), CountModel._solve
    monkeypatch.setattr(CountModel, "_solve", lambda model: count.update(all=1) or solve(model))
    return count


each_rule_set = pytest.mark.parametrize("rules", [FIDE_DUTCH, CLUB, NO_COLORS], ids=lambda rules: rules.name)


@quick_and_long(8, 400)
@each_rule_set
def test_it_gives_the_plain_models_round(rules, seeds):
    for seed in seeds:
        position, own = position_of(random_event(seed + 5000, (4, 18))), varied(rules, seed)
        assert attempt(position, own) == attempt(position, own, "plain"), seed


@quick_and_long(16, 1000)
@each_rule_set
def test_larger_fields_get_the_counting_searchs_round_with_fewer_solves(rules, seeds, solves, monkeypatch):
    spared = 0
    for seed in seeds:
        event = random_event(seed, (70, 140) if seed % 5 == 0 else (8, 40))
        position, own = position_of(event), varied(rules, seed)
        expected = without_the_walk(position, own, monkeypatch)
        spared += solves.pop("all", 0)
        assert attempt(position, own) == expected, seed
        spared -= solves.pop("all", 0)
    assert spared > 0


@each_rule_set
@pytest.mark.parametrize("steps", [0, 2])
def test_a_walk_that_runs_out_of_steps_leaves_the_round_to_the_model(rules, steps, monkeypatch):
    positions = [position_of(random_event(seed, (12, 16))) for seed in range(2)]
    expected = [attempt(position, rules, "plain") for position in positions]
    start, given_up = walk.Walker.__init__, []
    monkeypatch.setattr(walk.TooLongError, "__init__", lambda error: given_up.append(error))
    monkeypatch.setattr(walk.Walker, "__init__", lambda walker, _: start(walker, steps))
    assert [attempt(position, rules) for position in positions] == expected
    assert given_up
