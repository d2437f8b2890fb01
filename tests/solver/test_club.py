"""The `club` rules against brute force, blossom matching and the plain model."""

import pytest
from support.blossom_club import blossom_club
from support.brute_club import brute_club
from support.events import random_event
from support.solving import quick_and_long, solve

from swissopt.models.errors import InputError, NoLegalPairingError
from swissopt.models.players import Player
from swissopt.models.position import Pairing, PlayerState, Position
from swissopt.models.settings import Settings
from swissopt.models.tournament import Tournament
from swissopt.solver.pairing import pair_position
from swissopt.solver.rules.rule_sets import CLUB
from swissopt.solver.search import counting
from swissopt.systems.event.rule_sets import rule_set


@quick_and_long(600, 5000)
def test_small_fields_equal_brute_force(seeds):
    dead_ends = 0
    for seed in seeds:
        event = random_event(seed, players=(2, 12))
        expected = brute_club(event)
        assert solve(event) == expected, seed
        dead_ends += expected is None
    assert 0 < dead_ends < len(seeds) / 2


@quick_and_long(400, 3000)
def test_counting_classes_equals_brute_force_even_in_tiny_groups(seeds, monkeypatch):
    """Classes are at their least accurate here, so this is what exercises their splitting."""
    monkeypatch.setattr(counting, "SMALL", 0)
    for seed in seeds:
        event = random_event(seed, players=(6, 12))
        assert solve(event) == brute_club(event), seed


@quick_and_long(10, 200)
def test_large_fields_equal_blossom_matching(seeds):
    for seed in seeds:
        event = random_event(seed, players=(30, 100))
        assert solve(event) == blossom_club(event), seed


@quick_and_long(8, 200)
def test_every_shortcut_gives_the_plain_models_answer(seeds):
    for seed in seeds:
        event = random_event(seed, players=(30, 100))
        assert solve(event) == solve(event, solver="plain"), seed


@quick_and_long(60, 1000)
def test_nearly_exhausted_fields_equal_the_plain_model(seeds):
    for seed in seeds:
        event = random_event(seed, players=(16, 30), played=(9, 15))
        assert solve(event) == solve(event, solver="plain"), seed


def test_a_game_that_a_term_now_at_zero_forbids_is_refused_without_a_model():
    event = random_event(1184, players=(2, 12))
    assert solve(event) == brute_club(event)


def group(histories, met=()):
    """One score group, numbered from 1, with these color histories and earlier games."""
    players = []
    for number, colors in enumerate(histories, start=1):
        opponents = frozenset(str(a + b - number) for a, b in met if number in (a, b))
        players.append(PlayerState(str(number), f"P{number}", number, number, 1, 2000, colors, opponents))
    return Position(3, tuple(players))


def test_an_unrated_player_is_passed_over_for_the_first_bye():
    players = [Player(str(n), f"P{n}", 2000 - n if n < 7 else None) for n in range(1, 8)]
    expected = Pairing((("1", "4"), ("5", "2"), ("3", "7")), "6")
    assert solve(Tournament(Settings(), tuple(players))) == expected


def test_a_transposition_grants_all_four_colors():
    assert pair_position(group(["WB", "BW", "WB", "BW"]), CLUB).boards == (("1", "4"), ("3", "2"))


def test_halves_are_exchanged_only_when_no_transposition_is_legal():
    boards = pair_position(group(["WB", "BW", "BW", "BW"], met=[(1, 3), (1, 4)]), CLUB).boards
    assert boards == (("1", "2"), ("4", "3"))


def test_a_dead_end_names_the_players_who_cause_it():
    position = group([""] * 6, met=[(a, b) for a in (1, 2, 3) for b in (4, 5, 6)])
    with pytest.raises(
        NoLegalPairingError, match=r"P1, P2 and P3 can be paired only with each other.*P4, P5"
    ):
        pair_position(position, CLUB)


def test_a_mistyped_rule_set_gets_the_nearest_name():
    with pytest.raises(InputError, match="Did you mean club"):
        rule_set("clbu")
