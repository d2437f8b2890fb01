"""Pricing against a list of every round, and against the plain model."""

import random
from itertools import combinations

import numpy as np
import pytest

from swissopt.solver.bitsets import set_of
from swissopt.solver.graphs import pairs_among
from swissopt.solver.narrowing import Run
from swissopt.solver.plain import PlainSearch
from swissopt.solver.search import counting, relaxation
from swissopt.solver.search.odd_sets import leading_runs, tight_knit
from swissopt.solver.search.pricing import minimize_by_prices
from swissopt.solver.terms import tabulate


def random_games(rng, size):
    """A graph, and a round of it."""
    order = rng.sample(range(size), size)
    witness = dict(zip(order[::2], order[1::2], strict=True))
    witness |= {b: a for a, b in witness.items()}
    games = {
        pair for pair in combinations(range(size), 2) if rng.random() < 0.7 or witness[pair[0]] == pair[1]
    }
    return {a: set_of(sum(game) - a for game in games if a in game) for a in range(size)}, witness


def distances(rng, size):
    """A cost between points in small clusters, which tempts a relaxation into odd cycles and has ties."""
    unit, noise = rng.choice([1, 1000, 10**8]), rng.choice([1, 3])
    spots = [(10 * (player // 3) + rng.randrange(noise), 1 << player) for player in range(size)]
    return tabulate(spots, lambda a, b: unit * abs(a - b) + 1)


def colors(rng, size):
    return tabulate(
        [(rng.choice([-1, 0, 0, 0, 0, 0, 1]), 1 << player) for player in range(size)], lambda a, b: abs(a + b)
    )


def every_round(graph, players):
    if not players:
        yield []
    for other in players[1:]:
        if graph[players[0]] >> other & 1:
            for rest in every_round(graph, [p for p in players[1:] if p != other]):
                yield [(players[0], other), *rest]


def spoiled(solve, noise):
    def solve_badly(*arguments):
        duals, used = solve(*arguments)
        dice = np.random.default_rng(0)
        return relaxation.Duals(*(part + dice.normal(0, noise, len(part)) for part in duals)), used[::2]

    return solve_badly


@pytest.mark.parametrize("noise", [0, 0.3, 1e30])
def test_no_optimal_round_is_lost_whatever_the_linear_program_suggests(noise, monkeypatch):
    if noise:
        monkeypatch.setattr(relaxation.Relaxation, "solve", spoiled(relaxation.Relaxation.solve, noise))
    everyone, dropped, odd_sets = 2**10 - 1, 0, 0
    for seed in range(40):
        rng = random.Random(seed)
        graph, earlier, term = random_games(rng, 10)[0], colors(rng, 10), distances(rng, 10)
        rounds = list(every_round(graph, list(graph)))
        start = min(rounds, key=earlier.total)
        rounds = [pairs for pairs in rounds if earlier.total(pairs) == earlier.total(start)]
        least = min(map(term.total, rounds))
        optimal = [pairs for pairs in rounds if term.total(pairs) == least]
        kept, partner = dict(graph), dict(start) | {b: a for a, b in start}

        implied = minimize_by_prices(kept, partner, everyone, [(earlier, earlier.total(start))], term)

        assert pairs_among(partner, everyone) in optimal, seed
        assert all(kept[a] >> b & kept[b] >> a & 1 for pairs in optimal for a, b in pairs), seed
        assert all(other.total(pairs) == 1 for other in implied for pairs in optimal), seed
        dropped += sum((graph[player] ^ kept[player]).bit_count() for player in graph)
        odd_sets += len(implied)
    assert noise > 1 or (dropped > 400 and odd_sets > 3)


@pytest.mark.parametrize("seeds", [range(12), pytest.param(range(12, 400), marks=pytest.mark.long)])
def test_a_priced_search_gives_the_plain_models_round(seeds, monkeypatch):
    monkeypatch.setattr(counting, "_MANY", 4)
    monkeypatch.setattr(relaxation, "_PATIENCE", 0)
    for seed in seeds:
        rng = random.Random(seed)
        graph, witness = random_games(rng, 20)
        terms = [colors(rng, 20), distances(rng, 20), colors(rng, 20), distances(rng, 20)]
        found = []
        for engine in (counting.CountingSearch, PlainSearch):
            search = engine(dict(graph), dict(witness), [set_of(graph)])
            search.minimize(terms)
            for player in graph:
                if search.open >> player & 1:
                    search.name(player, [Run(search.open)])
            found.append(search.partner)
        assert found[0] == found[1], seed


def test_two_triangles_of_half_games_give_their_odd_sets_and_every_run_between():
    triangles = [*combinations((0, 1, 2), 2), *combinations((5, 6, 7), 2)]
    shares = dict.fromkeys(triangles, 0.5) | {(3, 4): 1.0}
    assert list(tight_knit(shares)) == [[0, 1, 2], [5, 6, 7]]
    assert list(leading_runs(shares, range(8))) == [[0, 1, 2], [0, 1, 2, 3, 4]]
