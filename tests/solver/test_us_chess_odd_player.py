"""The odd player and their opponent under US Chess 29D1b, against trying every pair."""

import random
from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest

from swissopt.models.position import PlayerState, Position
from swissopt.models.rounds import Color
from swissopt.models.settings import UsChess
from swissopt.solver.explain.switched import SwitchedInquiry
from swissopt.solver.pairing import pair_position
from swissopt.solver.rules.rule_sets import us_chess

RULES = us_chess(UsChess())


def position(upper, lower, met):
    """Two score groups, given by their ratings. Players are A, B, C... and have no colors."""
    entries = [(1, rating) for rating in upper] + [(0, rating) for rating in lower]
    states = (
        replace(
            PlayerState(name, name, n, n, Fraction(score), rating, ""),
            opponents=frozenset("".join(game for game in met if name in game)) - {name},
        )
        for n, (name, (score, rating)) in enumerate(zip("ABCDEFGHIJ", entries, strict=False), start=1)
    )
    return Position(3, tuple(states), Color.WHITE)


def games(position, solver="fast"):
    return {"".join(sorted(board)) for board in pair_position(position, RULES, solver=solver).boards}


@pytest.mark.parametrize(("second", "game"), [(1620, "BD"), (1799, "BD"), (1800, "CE"), (1900, "CE")])
def test_the_smaller_switch_avoids_the_odd_players_rematch(second, game):
    assert game in games(position((2100, second, 1600), (1750, 1550, 1200), ["CD"]))


def can_pair(names, met):
    return not names or any(
        names[0] + other not in met and can_pair(names[1:].replace(other, ""), met) for other in names[1:]
    )


@pytest.mark.parametrize("seed", range(25))
def test_no_other_game_between_the_groups_switches_fewer_points(seed):
    dice = random.Random(seed)
    upper, lower = (sorted(dice.sample(range(1000, 2000), 5), reverse=True) for _ in range(2))
    rating = dict(zip("ABCDEFGHIJ", upper + lower, strict=True))
    met = ["EF"] + [a + b for a, b in product(rating, rating) if a < b and dice.random() < 0.25]
    switched = {
        a + b: (rating[a] - rating["E"] + rating["F"] - rating[b], rating[a])
        for a, b in product("ABCDE", "FGHIJ")
        if a + b not in met
        and can_pair("ABCDE".replace(a, ""), met)
        and can_pair("FGHIJ".replace(b, ""), met)
    }
    before = position(upper, lower, met)

    assert min(switched, key=switched.get) in games(before)
    assert games(before) == games(before, "plain")


def test_the_larger_switch_is_explained_by_the_odd_player_rule():
    inquiry = SwitchedInquiry(position((2100, 1620, 1600), (1750, 1550, 1200), ["CD"]), RULES)
    assert inquiry.baseline.what_if(2, 1 << 4).difference.criterion.name == "odd-player"
