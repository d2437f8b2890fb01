"""Each part of the engine against an oracle of its own."""

import random
import subprocess
import sys
from itertools import combinations

import networkx as nx
import pytest
from ortools.sat.python import cp_model

from swissopt.models.errors import UnprovenError
from swissopt.solver.bitsets import members, set_of
from swissopt.solver.graphs import pairs_among
from swissopt.solver.narrowing import Run
from swissopt.solver.search import model
from swissopt.solver.search.blossom import find_path, pair_up
from swissopt.solver.search.classes import Classes
from swissopt.solver.search.counting import CountingSearch
from swissopt.solver.search.screening import useless_links
from swissopt.solver.terms import tabulate


def random_graph(rng, size, density):
    graph = dict.fromkeys(range(size), 0)
    for a, b in combinations(range(size), 2):
        if rng.random() < density:
            graph[a] |= 1 << b
            graph[b] |= 1 << a
    return graph


def all_rounds(graph, players):
    if not players:
        yield []
        return
    a, *others = players
    for b in others:
        if graph[a] >> b & 1:
            for rest in all_rounds(graph, [p for p in others if p != b]):
                yield [(a, b), *rest]


def random_term(rng, size):
    kind = [rng.randrange(3) for _ in range(size)]
    costs = {(a, b): rng.choice((0, 0, 1, 3)) for a in range(3) for b in range(a, 3)}
    parts = [(k, set_of(p for p in range(size) if kind[p] == k)) for k in sorted(set(kind))]
    return tabulate(parts, lambda a, b: costs[a, b], incidental=rng.random() < 0.3)


def test_paths_pair_as_many_as_blossom_matching_and_prove_the_rest():
    for seed in range(400):
        rng = random.Random(seed)
        size = rng.randint(2, 40)
        graph, partner, everyone = random_graph(rng, size, rng.uniform(1, 4) / size), {}, (1 << size) - 1
        left, shortages = pair_up(graph, partner, everyone, everyone)

        edges = [(a, b) for a in graph for b in members(graph[a])]
        assert size - left.bit_count() == 2 * len(nx.max_weight_matching(nx.Graph(edges))), seed
        assert all(graph[a] >> b & 1 and partner[b] == a for a, b in partner.items())
        scarce = sum(shortage.scarce for shortage in shortages)
        odd_sets = [odd for shortage in shortages for odd in shortage.odd_sets]
        assert len(odd_sets) - scarce.bit_count() == left.bit_count()
        for odd in odd_sets:
            assert odd.bit_count() % 2
            assert not any(graph[player] & ~odd & ~scarce for player in members(odd))


def test_a_search_without_a_goal_finds_the_shortage_of_one_whose_goal_is_out_of_reach():
    for seed in range(300):
        rng = random.Random(seed)
        size = 2 * rng.randint(1, 20) + 1
        graph, partner, everyone = random_graph(rng, size, rng.uniform(2, 8) / size), {}, (1 << size) - 1
        left, _ = pair_up(graph, partner, everyone, everyone)
        for root in members(left):
            quick, plain = (find_path(graph, partner, everyone ^ left, root, goal) for goal in (0, 1 << size))
            assert (set(quick.odd_sets), quick.scarce) == (set(plain.odd_sets), plain.scarce), seed


@pytest.mark.parametrize("widest", [2**30, 1], ids=["packed", "one-level-a-solve"])
def test_arbitrary_terms_get_their_lexicographic_optimum_and_the_first_round(widest, monkeypatch):
    monkeypatch.setattr("swissopt.solver.search.counting.SMALL", 0)
    monkeypatch.setattr(model, "_WIDEST_OBJECTIVE", widest)
    solved = 0
    for seed in range(250):
        rng = random.Random(seed)
        graph, everyone = random_graph(rng, 10, rng.uniform(0.25, 0.9)), 2**10 - 1
        terms = [random_term(rng, 10) for _ in range(3)]
        rounds = list(all_rounds(graph, list(graph)))
        if not rounds:
            continue
        witness = {a: b for pair in rng.choice(rounds) for a, b in (pair, pair[::-1])}
        search = CountingSearch(dict(graph), witness, [everyone])
        search.minimize(terms)
        for player in graph:
            if search.open >> player & 1:
                search.name(player, [Run(everyone)])

        best = min(rounds, key=lambda pairs: ([term.total(pairs) for term in terms], pairs))
        assert pairs_among(search.partner, everyone) == best, seed
        solved += 1
    assert solved > 150


def test_screening_drops_links_but_never_one_that_an_optimal_round_uses():
    dropped = 0
    for seed in range(100):
        rng = random.Random(seed)
        graph, term = random_graph(rng, 8, 0.8), random_term(rng, 8)
        rounds = list(all_rounds(graph, list(graph)))
        least = min(map(term.total, rounds))
        useless = useless_links(Classes([1 << player for player in graph], graph), [(term, least)])
        assert not any(pair in useless for pairs in rounds if term.total(pairs) == least for pair in pairs)
        dropped += len(useless)
    assert dropped > 100


@pytest.mark.parametrize("status", [cp_model.FEASIBLE, cp_model.UNKNOWN, cp_model.MODEL_INVALID])
def test_an_unproven_solve_is_neither_a_result_nor_a_dead_end(status, monkeypatch):
    monkeypatch.setattr(cp_model.CpSolver, "solve", lambda *_: status)
    with pytest.raises(UnprovenError):
        model.CountModel(Classes([0b11], {0: 0b10, 1: 0b01})).minimize([])


def test_ctrl_c_still_reaches_python_after_a_solve():
    program = """
import signal
from swissopt.solver.search.classes import Classes
from swissopt.solver.search.model import CountModel

signal.signal(signal.SIGINT, lambda *_: print("handled"))
CountModel(Classes([0b11], {0: 0b10, 1: 0b01})).minimize([])
signal.raise_signal(signal.SIGINT)
"""
    assert (
        subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "handled\n"
    )
