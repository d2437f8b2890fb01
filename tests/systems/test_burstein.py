"""The Burstein rules against a literal reading of them, and their seeding rounds against the Dutch rules."""

from collections import Counter
from dataclasses import replace
from itertools import permutations

import pytest
from support.brute_burstein import BursteinField, brute_burstein, plain_index
from support.events import random_event
from support.solving import quick_and_long, solve

from swissopt.models.features import position_of
from swissopt.models.sections import sections_of
from swissopt.systems.burstein.brackets import Bracket
from swissopt.systems.event.rule_sets import checked_pairing
from swissopt.systems.registry import system_named

RULES = "fide-burstein"


def with_unplayed_games(seed):
    """Up to 12 players, of whom somebody in the next round has missed a game."""
    for attempt in range(100):
        event = random_event(100 * seed + attempt, (5, 12), played=(1, 6), rules=RULES)
        if any(player.unplayed for player in position_of(event).players):
            return event
    raise AssertionError("no event has an unplayed game")


def planned(event):
    (section,) = sections_of(event)
    return system_named(RULES).plan(section, (), "fast")


def of_length(event, rounds):
    return replace(event, settings=replace(event.settings, rounds=rounds))


def ordinary_event(played):
    return random_event(1, (30, 30), played=(played, played), rules=RULES, virtual_points=False, house=False)


@quick_and_long(20, 1000)
def test_both_solvers_give_the_round_of_a_literal_reading(seeds):
    seen = Counter()
    for seed in seeds:
        event = with_unplayed_games(seed)
        expected = brute_burstein(event)
        assert solve(event, RULES) == expected, seed
        assert solve(event, RULES, "plain") == expected, seed
        seen.update(
            paired=expected is not None,
            dead_ends=expected is None,
            byes=bool(expected and expected.bye),
            not_dutch=expected != solve(event, "fide-dutch"),
        )
    print(dict(seen))
    assert min(seen.values()) > 0


def test_the_index_is_that_of_a_literal_reading():
    for seed in range(30):
        event = with_unplayed_games(seed)
        column = position_of(event).column
        buchholz, berger = column("buchholz"), column("sonneborn_berger")
        assert {player: (buchholz[player], berger[player]) for player in buchholz} == plain_index(event), seed


@pytest.mark.parametrize(("rounds", "seeding"), [(3, 1), (5, 2), (7, 3), (8, 4), (13, 4), (None, 4)])
def test_half_of_the_rounds_and_at_most_four_are_dutch(rounds, seeding):
    for played, rules, other in ((seeding - 1, "fide-dutch", RULES), (seeding, RULES, "fide-dutch")):
        event = of_length(ordinary_event(played), rounds)
        expected, round_ = solve(event, rules), planned(event).round
        assert expected != solve(event, other)
        assert checked_pairing(event, [p.id for p in position_of(event).players]) == expected
        assert tuple((game.white, game.black) for game in round_.games) == expected.boards


@pytest.mark.parametrize(
    ("rounds", "played", "warns"), [(None, 0, True), (None, 3, True), (None, 4, False), (5, 0, False)]
)
def test_a_seeding_round_of_an_event_of_unknown_length_warns(rounds, played, warns):
    (section,) = sections_of(of_length(ordinary_event(played), rounds))
    messages = system_named(RULES).coming_notes(section)
    assert any("number of rounds is not set" in str(message) for message in messages) == warns


def test_the_natural_pairing_is_the_first_that_floats_a_resident():
    field = BursteinField(random_event(0, (7, 7), played=(0, 0), keep_apart=False, late=False, byes=False))
    for size in (4, 5, 7):
        everyone = frozenset(range(size))
        for incoming in ({}, *map(set, permutations(everyone, 3))):
            games = next(
                games
                for games, floaters in field.pairings(everyone)
                if len(floaters) == size % 2 and floaters.isdisjoint(incoming)
            )
            arrivals = sum(1 << player for player in incoming)
            natural = Bracket((1 << size) - 1 ^ arrivals, arrivals, sorted(everyone)).natural()
            assert {game for game in natural.items() if game[0] < game[1]} == set(games)
