"""Criteria that a program defines, and the faults of a variant as data."""

import sys
from types import ModuleType

import pytest

from swissopt import Criterion, InputError
from swissopt.models.features import position_of
from swissopt.models.players import Player
from swissopt.models.settings import Settings
from swissopt.models.tournament import Tournament
from swissopt.models.variant import Variant, VariantError, key_of
from swissopt.solver.pairing import pair_position
from swissopt.solver.rules.rule_sets import CLUB
from swissopt.solver.rules.variants import vary

EVENT = Tournament(
    Settings(), tuple(Player(name, name, 2000 - n) for n, name in enumerate(["Ann", "Bob", "Cy", "Di"]))
)


def wanting(opponent):
    return Criterion("mine", "", "", ["id"], lambda a, b: int({a.id, b.id} != {"Ann", opponent}))


def anns_game(name, *objects):
    rules = vary(CLUB, Variant("v", levels=(((name, 1),),), objects=objects))
    return set(pair_position(position_of(EVENT), rules).boards[0])


def test_a_criterion_that_is_defined_again_takes_effect(monkeypatch):
    notebook = ModuleType("notebook")
    monkeypatch.setitem(sys.modules, "notebook", notebook)
    for opponent in ("Bob", "Di"):
        notebook.MINE = wanting(opponent)
        assert (
            anns_game("notebook:MINE") == anns_game(key_of(notebook.MINE), notebook.MINE) == {"Ann", opponent}
        )


def test_an_asymmetric_cost_names_two_players():
    lopsided = Criterion("mine", "", "", ("id",), lambda a, b: int((a.id, b.id) == ("Di", "Bob")))
    with pytest.raises(InputError, match="cost 0 for Bob and Di, but 1 for Di and Bob"):
        anns_game(key_of(lopsided), lopsided)


def test_a_criterion_reads_a_column_that_is_no_part_of_a_players_state():
    by_round = Criterion(
        "mine",
        "",
        "",
        ("round", "pairing_number"),
        lambda a, b: abs(abs(a.pairing_number - b.pairing_number) - a.round),
    )
    assert anns_game(key_of(by_round), by_round) == {"Ann", "Bob"}


@pytest.mark.parametrize(
    ("changes", "key", "name"),
    [
        ({"levels": ((("half-spilt", 1),),)}, "levels", "half-spilt"),
        ({"levels": ((("half-split", 1),),) * 2}, "levels", "half-split"),
        ({"levels": ((("half-split", 1), ("score-groups", 2)),)}, "levels", "score-groups"),
        ({"levels": (((":lost", 1),),)}, "levels", ":lost"),
        ({"drop": ("no-rematch",)}, "drop", "no-rematch"),
        ({"harden": ("score-groups",)}, "harden", "score-groups"),
        ({"pattern": "zigzag"}, "pattern", "zigzag"),
        ({"color_bound": 0}, "color_bound", ""),
    ],
)
def test_an_error_carries_the_key_and_the_entry_at_fault(changes, key, name):
    with pytest.raises(VariantError) as caught:
        vary(CLUB, Variant("v", **changes))
    assert (caught.value.key, caught.value.name) == (key, name)
