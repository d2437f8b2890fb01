"""The round that docs/solver.md follows is what the plain model gives, level by level."""

import re
from pathlib import Path

import pytest
from ortools.sat.python import cp_model

from swissopt.models.features import position_of
from swissopt.models.players import Player
from swissopt.models.rounds import Game, Result, Round
from swissopt.models.settings import Settings
from swissopt.models.tournament import Tournament
from swissopt.solver.pairing import pair_position
from swissopt.solver.plain import MOST_PLAYERS, RoundModel
from swissopt.solver.rules.rule_sets import CLUB

PAGE = (Path(__file__).parents[2] / "docs" / "solver.md").read_text(encoding="utf-8")


def table(first_heading):
    """The rows of the page's table that starts with this heading, without its header."""
    block = re.search(rf"^\| {first_heading} \|.*?\n\n", PAGE, re.MULTILINE | re.DOTALL)[0]
    return [[cell.strip(" `") for cell in line.split("|")[1:-1]] for line in block.strip().splitlines()[2:]]


@pytest.fixture
def position():
    players = tuple(Player(name, name, int(rating)) for name, rating, *_ in table("Player"))
    results = re.findall(r"(\w+) - (\w+) (1-0|0-1)", PAGE)
    games = tuple(
        Game(board, white, black, Result.WHITE_WINS if result == "1-0" else Result.BLACK_WINS)
        for board, (white, black, result) in enumerate(results, start=1)
    )
    return position_of(Tournament(Settings(), players, (Round(1, games, ()),)))


def solutions(model):
    """Every round that a model still allows."""
    model, found = model.clone(), []
    model.model.clear_objective()

    class Collector(cp_model.CpSolverSolutionCallback):
        def on_solution_callback(self):
            found.append([pair for pair, plays in model.plays.items() if self.value(plays)])

    solver = cp_model.CpSolver()
    solver.parameters.enumerate_all_solutions = True
    solver.parameters.catch_sigint_signal = False
    solver.solve(model.model, Collector())
    return found


def test_the_page_lists_the_club_rules_in_order_and_the_size_limit():
    assert [row[0] for row in table("Constraint")] == [c.name for c in CLUB.constraints]
    assert [row[0] for row in table("Criterion")] == [c.name for c in (*CLUB.levels, CLUB.order)]
    assert f"for up to {MOST_PLAYERS} players" in PAGE


def test_the_players_stand_as_the_page_says(position):
    found = [
        [p.name, str(p.rating), str(p.score), *p.opponents, p.preference.color.name.lower()]
        for p in position.players
    ]
    assert found == table("Player")


def test_the_levels_that_decide_have_the_costs_and_leave_the_rounds_on_the_page(position, monkeypatch):
    names, deciding = [player.name for player in position.players], []
    minimize_and_fix = RoundModel.minimize_and_fix

    def watched(model, costs):
        totals = {
            ", ".join(f"{names[a]}-{names[b]}" for a, b in pairs): sum(costs.get(pair, 0) for pair in pairs)
            for pairs in solutions(model)
        }
        if len(set(totals.values())) > 1:
            deciding.append(totals)
        return minimize_and_fix(model, costs)

    monkeypatch.setattr(RoundModel, "minimize_and_fix", watched)
    pairing = pair_position(position, CLUB, solver="plain")

    assert deciding == [{row[0]: int(row[n]) for row in table("Round") if row[n]} for n in (1, 2, 3)]
    assert f"**{', '.join(f'{white} - {black}' for white, black in pairing.boards)}**" in PAGE
