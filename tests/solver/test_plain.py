"""The plain model: what it is made of, and that the fast search gives its answer under every rule set."""

import ast
import random
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest
from ortools.sat.python import cp_model
from support.events import random_event
from support.solving import quick_and_long

from swissopt.models.errors import LimitError, NoLegalPairingError, UnprovenError
from swissopt.models.features import position_of
from swissopt.models.players import Player
from swissopt.models.position import Pairing, Position
from swissopt.models.settings import US_VARIATIONS, Settings, UsChess
from swissopt.models.tournament import Tournament
from swissopt.models.variant import Variant
from swissopt.solver import plain
from swissopt.solver.field import Field
from swissopt.solver.pairing import pair_position
from swissopt.solver.rules.rule_sets import CLUB, us_chess
from swissopt.solver.search.counting import CountingSearch
from swissopt.solver.search.model import CountModel
from swissopt.systems.event.rule_sets import rule_set, varied
from swissopt.systems.features import Feature
from swissopt.systems.registry import SYSTEMS

RULE_SETS = [system.name for system in SYSTEMS if Feature.CRITERIA in system.supports]
RULES_FILES = {
    "weighted": Variant("v", levels=((("score-groups", 1),), (("half-split", 2), ("color-equalization", 3)))),
    "hardened": Variant("v", harden=("color-equalization",), pattern="fold"),
    "dutch-dropped": Variant("v", "fide-dutch", drop=("color-preference",), color_bound=Fraction(3, 2)),
}


def seeded_position(seed, name="club"):
    """Up to 30 players. One field in four has played so many rounds that it may be at a dead end."""
    players, played = ((4, 14), (5, 10)) if seed % 4 == 3 else ((2, 30), None)
    return position_of(random_event(seed, players, played=played, unrated=name != "fide-dubov"))


def seeded_rules(name, seed):
    if name in RULES_FILES:
        return varied(RULES_FILES[name])
    if name != "us-chess":
        return rule_set(name)
    dice = random.Random(seed)
    limits = dice.choice(((80, 200), (300, 600)))
    return us_chess(UsChess(*limits, tuple(code for code in US_VARIATIONS if dice.random() < 0.15)))


def attempt(position, rules, solver, expected=None):
    try:
        return pair_position(position, rules, solver, expected)
    except NoLegalPairingError:
        return None


def fresh_field(size):
    players = tuple(Player(str(n), f"P{n}", 2500 - n) for n in range(1, size + 1))
    return position_of(Tournament(Settings(), players))


@quick_and_long(16, 1000)
@pytest.mark.parametrize("name", [*RULE_SETS, *RULES_FILES])
def test_the_fast_search_gives_the_plain_models_round(name, seeds):
    seen = Counter()
    for seed in seeds:
        position, rules = seeded_position(seed, name), seeded_rules(name, seed)
        expected = attempt(position, rules, "plain")
        assert attempt(position, rules, "fast") == expected, seed
        seen.update(
            paired=expected is not None,
            dead_ends=expected is None,
            byes=bool(expected and expected.bye),
            kept_apart=bool(position.keep_apart),
            absences=any(player.unplayed for player in position.players),
            free_wins=any(player.had_free_win for player in position.players),
        )
    print(name, dict(seen))
    assert min(seen.values()) > 0
    assert seen["paired"] > seen["dead_ends"]


@quick_and_long(8, 300)
@pytest.mark.parametrize("name", RULE_SETS)
def test_the_round_that_a_search_starts_from_never_changes_its_answer(name, seeds):
    """The guesses are the answer itself, and arbitrary games with strangers and a player seated twice."""
    for seed in seeds:
        position, rules = seeded_position(seed, name), seeded_rules(name, seed)
        answer = attempt(position, rules, "fast")
        ids = [player.id for player in position.players]
        ids = random.Random(seed).sample([*ids, ids[0], "stranger"], len(ids) + 2)
        for guess in (answer, Pairing(tuple(zip(ids[1::2], ids[2::2], strict=False)), ids[0])):
            assert attempt(position, rules, "fast", guess) == answer, seed


@pytest.mark.parametrize("name", RULE_SETS)
def test_the_plain_model_pairs_without_the_fast_search(name, monkeypatch):
    """Otherwise the comparison above would prove nothing. The US Chess switches are included."""
    rounds = [(seeded_position(seed, name), seeded_rules(name, seed)) for seed in range(3)]
    expected = [attempt(position, rules, "fast") for position, rules in rounds]
    for fast_part in (CountingSearch, CountModel):
        monkeypatch.setattr(fast_part, "__init__", lambda *_: pytest.fail("the fast search ran"))
    assert [attempt(position, rules, "plain") for position, rules in rounds] == expected


def test_the_plain_model_imports_nothing_of_the_fast_search():
    tree = ast.parse(Path(plain.__file__).read_text(encoding="utf-8"))
    imported = [node.module for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)]
    assert "ortools.sat.python" in imported
    assert not [module for module in imported if module.startswith("swissopt.solver.search")]


def test_each_pair_has_a_boolean_and_each_hard_constraint_has_its_name():
    """1 and 2 have met, 3 has had the bye, 4 and 5 need Black, and 1 and 5 are kept apart."""
    facts = [
        {"opponents": {"2"}},
        {"opponents": {"1"}},
        {"had_bye": True},
        {"colors": "WW"},
        {"colors": "WW"},
    ]
    players = tuple(replace(p, **own) for p, own in zip(fresh_field(5).players, facts, strict=True))
    field = Field(Position(3, players, keep_apart=(frozenset("15"),)))

    proto = plain.legal_rounds(field, CLUB.constraints).model.proto

    assert [list(variable.domain) for variable in proto.variables] == [[0, 1]] * 15
    barred = {
        constraint.name: [proto.variables[-literal - 1].name for literal in constraint.bool_and.literals]
        for constraint in proto.constraints
        if not constraint.name.startswith("one game")
    }
    assert barred == {
        "no-rematch": ["0 plays 1"],
        "absolute-color": ["3 plays 4"],
        "one-bye": ["2 plays 5"],
        "keep-apart": ["0 plays 4"],
    }


@pytest.mark.parametrize("name", RULE_SETS)
@pytest.mark.parametrize("size", [0, 1, 2])
def test_the_smallest_fields_are_paired_alike(name, size):
    position, rules = fresh_field(size), rule_set(name)
    assert pair_position(position, rules, solver="plain") == pair_position(position, rules)


def test_a_field_past_the_limit_is_refused_before_a_model_is_built(monkeypatch):
    monkeypatch.setattr(cp_model, "CpModel", lambda: pytest.fail("a model was built"))
    with pytest.raises(LimitError) as refusal:
        pair_position(fresh_field(plain.MOST_PLAYERS + 1), CLUB, solver="plain")
    assert refusal.value.message.values["players"] == plain.MOST_PLAYERS + 1
    assert "solver='fast'" in str(refusal.value)


def test_a_field_at_the_limit_is_paired():
    pairing = pair_position(fresh_field(plain.MOST_PLAYERS), CLUB, solver="plain")
    assert {abs(int(white) - int(black)) for white, black in pairing.boards} == {plain.MOST_PLAYERS // 2}


@pytest.mark.parametrize("status", [cp_model.FEASIBLE, cp_model.UNKNOWN, cp_model.MODEL_INVALID])
def test_an_unproven_solve_is_neither_a_round_nor_a_dead_end(status, monkeypatch):
    monkeypatch.setattr(cp_model.CpSolver, "solve", lambda *_: status)
    with pytest.raises(UnprovenError):
        pair_position(fresh_field(4), CLUB, solver="plain")
