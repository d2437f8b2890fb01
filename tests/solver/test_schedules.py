"""How many later rounds can be paired: the construction and the count, against the full model."""

import random
from itertools import combinations

import pytest
from ortools.sat.python import cp_model

from swissopt.models.errors import UnprovenError
from swissopt.solver import schedules
from swissopt.solver.schedules import longest_schedule


def graph_of(players, games):
    return {p: sum(1 << a + b - p for a, b in games if p in (a, b) and {a, b} <= players) for p in players}


def kept_apart(*sizes):
    school = [number for number, size in enumerate(sizes) for _ in range(size)]
    players = set(range(len(school)))
    return graph_of(players, [(a, b) for a, b in combinations(players, 2) if school[a] != school[b]])


def checked_length(graphs):
    rounds = longest_schedule(graphs)
    for graph, partner in zip(graphs, rounds, strict=False):
        assert partner.keys() == graph.keys()
        assert all(graph[a] >> b & 1 and partner[b] == a for a, b in partner.items())
    meetings = [game for partner in rounds for game in partner.items()]
    assert len(set(meetings)) == len(meetings)
    return len(rounds)


def full_model_pairs(graphs, games):
    model = cp_model.CpModel()
    plays = {game: [model.new_bool_var("") for _ in graphs] for game in games}
    for (a, b), rounds in plays.items():
        model.add_at_most_one(rounds)
        model.add_bool_and(~x for x, graph in zip(rounds, graphs, strict=True) if not {a, b} <= graph.keys())
    for number, graph in enumerate(graphs):
        for player in graph:
            model.add_exactly_one(rounds[number] for game, rounds in plays.items() if player in game)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    return solver.solve(model) == cp_model.OPTIMAL


@pytest.mark.parametrize("moves", [schedules._MOVES, 0])
def test_the_schedule_is_legal_and_the_full_model_has_no_longer_one(moves, monkeypatch):
    monkeypatch.setattr(schedules, "_MOVES", moves)
    lengths = set()
    for seed in range(60):
        dice = random.Random(seed)
        size, density = dice.choice((6, 8, 10)), dice.uniform(0.5, 0.9)
        games = [game for game in combinations(range(size), 2) if dice.random() < density]
        fields = [set(dice.sample(range(size), size - dice.choice((0, 0, 0, 2)))) for _ in range(size + 2)]
        graphs = [graph_of(players, games) for players in fields]
        length = checked_length(graphs)
        assert not full_model_pairs(graphs[: length + 1], games), seed
        lengths.add(length)
    assert len(lengths) > 4


def test_forty_players_can_play_a_whole_round_robin():
    assert checked_length([kept_apart(*[1] * 40)] * 40) == 39


def test_large_schools_get_all_the_rounds_that_counting_allows():
    """Each round has one game between the smaller schools, so 12 players need 12 R <= 12 * 17 + R games."""
    assert checked_length([kept_apart(17, 12, 7)] * 19) == 18


def test_two_odd_groups_last_as_many_rounds_as_they_have_games_between_them():
    games = [(a, b) for a, b in combinations(range(40), 2) if (a < 19) == (b < 19) or (b == a + 19 and a < 9)]
    assert checked_length([graph_of(set(range(40)), games)] * 15) == 9


def test_a_question_that_outlasts_the_budget_is_left_open(monkeypatch):
    monkeypatch.setattr(schedules, "_MOVES", 0)
    monkeypatch.setattr(schedules, "_EFFORT", 1e-6)
    with pytest.raises(UnprovenError):
        longest_schedule([kept_apart(17, 12, 7)] * 19)
