"""Long events and large clubs: the shortcuts give the plain model's round, and keep the models few."""

import random
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import combinations

import pytest
from support.solving import quick_and_long

from swissopt.models.errors import NoLegalPairingError
from swissopt.models.position import PlayerState, Position
from swissopt.solver.bitsets import set_of
from swissopt.solver.pairing import pair_position
from swissopt.solver.search.classes import Classes
from swissopt.solver.search.counting import CountingSearch
from swissopt.solver.search.model import CountModel
from swissopt.solver.search.nested import most_games, remainder
from swissopt.solver.terms import games_between, tabulate
from swissopt.systems.event.rule_sets import rule_set


def field(seed, size, groups, met, club=0, strict=True):
    """Any two players have met with the chance `met`, and the highest `club` players are kept apart."""
    dice = random.Random(seed)
    scores = sorted((dice.randrange(groups) for _ in range(size)), reverse=True)
    opponents = [set() for _ in scores]
    for a, b in combinations(range(size), 2):
        if dice.random() < met:
            opponents[a].add(str(b))
            opponents[b].add(str(a))
    players = tuple(
        PlayerState(
            *(str(n), f"P{n}", n + 1, n + 1, Fraction(score)),
            rating=2500 - 3 * n,
            colors=dice.choice(["WB", "BW", "WBW", "BWB", "WB", "BW", "WW", "BB"]),
            opponents=frozenset(opponents[n]),
        )
        for n, score in enumerate(scores)
    )
    apart = (frozenset(map(str, range(club))),)
    return Position(9, players, **{"keep_apart" if strict else "prefer_apart": apart})


def attempt(position, rules, solver="fast"):
    try:
        return pair_position(position, rule_set(rules), solver=solver)
    except NoLegalPairingError:
        return None


@quick_and_long(2, 60)
@pytest.mark.parametrize("rules", ["club", "no-colors", "fide-dutch", "us-chess"])
def test_a_club_that_fills_score_groups_is_paired_as_by_the_plain_model(rules, seeds):
    for seed in seeds:
        position = field(seed, 28 + seed % 5, 3 + seed % 3, 0.12, club=12, strict=seed % 4 != 3)
        expected = attempt(position, rules, "plain")
        assert expected is not None
        assert attempt(position, rules) == expected, seed


@quick_and_long(2, 60)
@pytest.mark.parametrize("rules", ["club", "fide-dutch", "us-chess"])
def test_a_late_round_is_paired_as_by_the_plain_model(rules, seeds):
    paired = 0
    for seed in seeds:
        position = field(seed, 22 + seed % 7, 10, 0.65)
        expected = attempt(position, rules, "plain")
        assert attempt(position, rules) == expected, seed
        paired += expected is not None
    assert paired > len(seeds) // 2


def test_a_large_club_needs_far_fewer_models_than_it_has_players(monkeypatch):
    models, minimize = [], CountModel.minimize
    monkeypatch.setattr(CountModel, "minimize", lambda *given: models.append(given) or minimize(*given))
    attempt(field(1, 400, 5, 0.01, club=160), "fide-dutch")
    assert 0 < len(models) < 60


def test_a_model_of_a_late_round_holds_fewer_terms_than_there_are_games(monkeypatch):
    held, hold = Counter(), CountModel.hold
    monkeypatch.setattr(CountModel, "hold", lambda model, *term: held.update([model]) or hold(model, *term))
    attempt(field(1, 60, 30, 0.85), "no-colors")
    assert 0 < max(held.values()) <= 30


def test_a_count_less_a_part_of_it_leaves_the_other_games():
    whole, part = games_between(0b1, 0b1110), games_between(0b1, 0b1000)
    assert remainder(whole, part).parts == (0b1, 0b0110)
    assert remainder(part, whole) is None
    assert remainder(whole, whole) is None
    assert remainder(whole, games_between(0b10000, 0b1000)) is None
    assert remainder(whole, tabulate([(0, 0b1), (1, 0b1000)], lambda a, b: 2 * (a != b))) is None


def test_two_players_with_one_possible_opponent_make_one_game():
    graph = {0: 0b0100, 1: 0b0100, 2: 0b0011, 3: 0}
    assert most_games(graph, games_between(0b0011, 0b1100), 0b1111) == 1


def test_one_refusal_settles_a_whole_class():
    """Players 6 and 7 can meet only 8 and 9, which leaves neither of those for the first six."""
    alike, wanted = set_of(range(6)), set_of([8, 9])
    graph = {n: alike ^ 1 << n | wanted for n in range(6)} | {6: wanted, 7: wanted, 8: 255, 9: 255}
    witness = {n: n ^ 1 for n in range(6)} | {6: 8, 8: 6, 7: 9, 9: 7}
    search = CountingSearch(graph, witness, [alike, set_of([6, 7]), wanted])
    assert not search.prefer(0, wanted)
    assert [search.graph[n] & wanted for n in range(6)] == [0] * 6


def test_a_held_sum_over_zones_says_that_a_game_leaves_each_odd_one():
    """Three groups of three, two and three players. The relaxation alone must see both crossings."""
    groups = [0b111, 0b11000, 0b11100000]
    term = replace(tabulate(list(enumerate(groups)), lambda a, b: abs(a - b)), zones=(0b111, 0b11111))
    model = CountModel(Classes(groups, {n: 255 ^ 1 << n for n in range(8)}))
    model.hold(term, 2)
    proto = model.model.proto
    inside = [list(variable.domain) for variable in proto.variables][len(model.classes.links) :]
    assert inside == [[0, 1], [0, 2]]
    assert model.minimize([games_between(groups[0], groups[1])])[1] == [0]
