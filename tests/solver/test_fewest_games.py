"""The rounds with the fewest unwanted games, and the repairs chosen among them, against plain methods."""

import random
from contextlib import suppress
from dataclasses import replace
from itertools import combinations

import pytest
from support.events import random_event

from swissopt.models.errors import NoLegalPairingError
from swissopt.models.features import position_of
from swissopt.solver.bitsets import first, members
from swissopt.solver.field import Field
from swissopt.solver.pairing import best_round, boards_of
from swissopt.solver.plain import PlainSearch
from swissopt.solver.repair import reseat
from swissopt.solver.rules.constraints import legal_games
from swissopt.solver.rules.criteria import Precomputed
from swissopt.solver.rules.rule_sets import CLUB, FIDE_DUTCH, MATCHINGS, US_CHESS
from swissopt.solver.search.fewest import fewest_unwanted
from swissopt.solver.search.witness import first_round
from swissopt.solver.terms import game_costs


def graph_of(size, games):
    return {p: sum(1 << a + b - p for a, b in games if p in (a, b)) for p in range(size)}


def rounds_of(graph, left):
    if not left:
        yield frozenset()
    for b in members(graph[a := first(left)] & left) if left else ():
        yield from (rest | {(a, b)} for rest in rounds_of(graph, left ^ 1 << a ^ 1 << b))


@pytest.mark.parametrize("seeds", [500, pytest.param(20_000, marks=pytest.mark.long)])
def test_the_described_rounds_are_exactly_those_with_the_fewest_unwanted_games(seeds):
    with_odd_sets = impossible = 0
    for seed in range(seeds):
        dice = random.Random(seed)
        size, density, share = dice.choice((6, 8, 10, 12)), dice.uniform(0.2, 0.6), dice.random()
        games = [game for game in combinations(range(size), 2) if dice.random() < density]
        wanted = {game for game in games if dice.random() < share}
        graph, anyone = graph_of(size, games), (1 << size) - 1
        costs = {round_: len(round_ - wanted) for round_ in rounds_of(graph, anyone)}
        found = fewest_unwanted(graph, graph_of(size, wanted))
        if not costs:
            assert found is None, seed
            impossible += 1
            continue
        term = found.crossings
        described = {round_ for round_ in rounds_of(found.graph, anyone) if term.total(round_) == term.floor}
        assert found.unwanted == min(costs.values()), seed
        assert described == {round_ for round_, cost in costs.items() if cost == found.unwanted}, seed
        with_odd_sets += term.floor > 0
    assert with_odd_sets > 20
    assert impossible > 20


@pytest.mark.parametrize("rules", [CLUB, FIDE_DUTCH, US_CHESS, MATCHINGS["dutch"]], ids=lambda r: r.name)
def test_a_repair_is_the_plain_models_round_with_the_new_games_as_its_first_level(rules):
    rules = replace(rules, last_resorts=())
    compared = 0
    for seed in range(150):
        position = position_of(random_event(seed, players=(8, 14), rules=rules.name, house=False))
        with suppress(NoLegalPairingError):
            field = Field(position)
            boards = boards_of(field, rules, first_round(field, legal_games(field, rules.constraints))).boards
            gone = {player for board in boards[:2] for player in board[seed % 2 :][:1]}
            field = Field(position.among(set(field.number) - gone))
            repaired = reseat(field.position, rules, boards[2:])
            if len(repaired.boards) < 2:
                continue
            graph = legal_games(field, rules.constraints)
            published = {tuple(sorted(map(field.number.get, board))) for board in boards[2:]}
            new = {(a, b): int((a, b) not in published) for a, b in combinations(graph, 2)}
            led = rules.led_by(Precomputed("new-games", "", "", term=game_costs(new)))
            plain = boards_of(field, rules, best_round(field, led, graph, PlainSearch))
            kept = set(map(frozenset, boards))
            assert repaired.boards == tuple(b for b in plain.boards if frozenset(b) not in kept), seed
            assert repaired.bye == plain.bye, seed
            compared += 1
            if compared == 8:
                return
    pytest.fail("too few repairs broke a board")
