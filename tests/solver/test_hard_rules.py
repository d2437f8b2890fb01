"""The validator learns the rules from the system and the settings, and enforces what a rules file hardens."""

from dataclasses import replace
from fractions import Fraction

import pytest
from support.events import random_event
from support.validating import validate_board, validate_round

from swissopt.models.entries import players_to_pair
from swissopt.models.errors import NoLegalPairingError
from swissopt.models.features import position_of
from swissopt.models.players import Player
from swissopt.models.rounds import Game, Result, Round
from swissopt.models.settings import KeepApart, Settings
from swissopt.models.tournament import Tournament
from swissopt.models.variant import Variant, key_of
from swissopt.solver.pairing import pair_position
from swissopt.solver.rules.criteria import Criterion
from swissopt.solver.rules.rule_sets import CLUB
from swissopt.solver.rules.variants import rules_for
from swissopt.systems.event.rule_sets import round_of

PLAYERS = tuple(
    Player(name[0], name, 2000 - n) for n, name in enumerate(["Ann", "Bob", "Cy", "Di", "Ed", "Flo"])
)


def breaches(white, black, past=(), **settings):
    rounds = tuple(
        Round(n, tuple(Game(b, *game, Result.DRAW) for b, game in enumerate(games.split(), start=1)))
        for n, games in enumerate(past, start=1)
    )
    return [str(m) for m in validate_board(Tournament(Settings(**settings), PLAYERS, rounds), white, black)]


def test_a_hardened_wish_bars_a_board_that_is_fixed_by_hand():
    wish = {"keep_apart": (KeepApart(("A", "B"), strict=False),)}
    hard = Variant("v", harden=("prefer-apart",))
    assert breaches("A", "B", **wish) == breaches("A", "C", variant=hard, **wish) == []
    assert breaches("A", "B", variant=hard, **wish) == [
        "Ann and Bob may not meet under the hard rule prefer-apart."
    ]


def test_halves_are_those_of_the_whole_field():
    hard = Variant("v", harden=("half-split",))
    assert [len(breaches("A", other, variant=hard)) for other in "BCDEF"] == [1, 1, 0, 0, 0]


def test_a_hardened_criterion_may_bar_the_bye():
    top = Criterion("top", "", "", ("pairing_number",), unpaired_cost=lambda a: int(a.pairing_number == 1))
    hard = Variant("v", harden=(key_of(top),), objects=(top,))
    assert breaches("A", None, variant=hard) == ["Ann may not have the bye under the hard rule top."]
    assert breaches("B", None, variant=hard) == []


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({}, "must both have Black"),
        ({"rules": "fide-dutch"}, "must both have Black"),
        ({"rules": "us-chess"}, None),
        ({"rules": "no-colors"}, None),
        ({"rules": "matching-monrad"}, "more than the bound"),
        ({"variant": Variant("v", drop=("absolute-color",))}, None),
        ({"variant": Variant("v", "matching-dutch", drop=("color-bound",))}, None),
        ({"variant": Variant("v", color_bound=Fraction(2))}, "more than the bound"),
        ({"variant": Variant("v", color_bound=Fraction(3))}, None),
    ],
)
def test_the_settings_say_which_color_rule_holds(settings, expected):
    found = breaches("A", "B", ["AC BD", "AD BC"], **settings)
    assert [expected in text for text in found] == ([True] if expected else [])


def test_a_constraint_that_the_rule_set_has_lost_is_still_checked():
    lax = replace(
        CLUB, constraints=tuple(c for c in CLUB.constraints if c.name != "absolute-color"), levels=()
    )
    caught = 0
    for seed in range(60):
        event = random_event(seed, players=(12, 16))
        try:
            pairing = pair_position(position_of(event), lax)
        except NoLegalPairingError:
            continue
        found = validate_round(event, round_of(event, [pairing]), players_to_pair(event))
        caught += any("must both have" in str(breach) for breach in found)
    assert caught


@pytest.mark.parametrize("name", ["prefer-apart", "half-split", "color-equalization"])
def test_the_solvers_rounds_keep_what_is_hardened(name):
    paired = 0
    for seed in range(40):
        event = random_event(seed, players=(6, 14))
        event = replace(event, settings=replace(event.settings, variant=Variant("v", harden=(name,))))
        try:
            pairing = pair_position(position_of(event), rules_for(CLUB, event.settings))
        except NoLegalPairingError:
            continue
        assert validate_round(event, round_of(event, [pairing]), players_to_pair(event)) == [], seed
        paired += 1
    assert paired > 10
