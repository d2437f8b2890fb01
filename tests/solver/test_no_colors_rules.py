"""The rules for games without sides, against the club rules' brute force with every color taken out."""

from dataclasses import replace

import pytest
from support import brute_club
from support.events import random_event
from support.solving import quick_and_long, solve
from support.validating import validate_round

from swissopt.models.entries import players_to_pair
from swissopt.models.variant import Variant, VariantError
from swissopt.solver.rules.rule_sets import CLUB, NO_COLORS
from swissopt.solver.rules.variants import vary
from swissopt.systems.event.rule_sets import round_of


class SidelessField(brute_club.ClubField):
    def _may_meet(self, a, b):
        one, two = self.players[a], self.players[b]
        return two.id not in one.opponents and frozenset((one.id, two.id)) not in self._strict

    def color_of_higher(self, a, b):
        return "W"

    def denied(self, a, b, *strengths):
        return 0


@quick_and_long(200, 3000)
def test_small_fields_equal_brute_force_and_pass_the_validator(seeds, monkeypatch):
    monkeypatch.setattr(brute_club, "ClubField", SidelessField)
    unlike_club = 0
    for seed in seeds:
        event = random_event(seed, players=(2, 10))
        event = replace(event, settings=replace(event.settings, rules="no-colors"))
        pairing = solve(event, "no-colors")
        assert pairing == brute_club.brute_club(event), seed
        if pairing:
            assert validate_round(event, round_of(event, [pairing]), players_to_pair(event)) == [], seed
        unlike_club += pairing != solve(event, "club")
    assert unlike_club > len(seeds) / 4


def test_no_rule_speaks_of_colors():
    parts = (*NO_COLORS.constraints, *NO_COLORS.levels, NO_COLORS.order, *NO_COLORS.offers)
    assert not [part.name for part in parts if "color" in f"{part.name} {part.meaning}"]
    assert CLUB.has_colors
    assert not NO_COLORS.has_colors


def test_a_color_bound_is_refused():
    with pytest.raises(VariantError, match="no colors to bound"):
        vary(NO_COLORS, Variant("v", "no-colors", color_bound=2))
