"""The Dubov rule set, against a literal reading of its rules, the plain model, and rounds worked by hand."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction

import pytest
from support.brute_dubov import brute_dubov
from support.events import random_event
from support.solving import quick_and_long, solve

from swissopt.models.errors import InputError
from swissopt.models.features import features_of
from swissopt.models.players import Player
from swissopt.models.position import Float, PlayerState, Position
from swissopt.models.rounds import Color, Game, Result, Round
from swissopt.models.settings import Settings
from swissopt.models.tournament import Tournament
from swissopt.solver.pairing import pair_position
from swissopt.systems.dubov.rules import FIDE_DUBOV


@quick_and_long(24, 1000)
def test_both_solvers_equal_brute_force(seeds):
    seen = Counter()
    for seed in seeds:
        played = (3, 7) if seed % 2 else None
        event = random_event(seed, (8 if played else 2, 13), played=played, rules="fide-dubov", unrated=False)
        expected = brute_dubov(event)
        assert solve(event, "fide-dubov") == expected, seed
        assert solve(event, "fide-dubov", "plain") == expected, seed
        seen.update(
            paired=expected is not None,
            dead_ends=expected is None,
            byes=bool(expected and expected.bye),
            unplayed=any(
                r.byes or not all(g.result.outcomes[0].played for g in r.games) for r in event.rounds
            ),
            decided_by_upfloats=expected != brute_dubov(event, without=["C8", "C9", "C10"]),
        )
    print(dict(seen))
    assert min(seen.values()) > 0


def state(number, score, colors, **more):
    return PlayerState(str(number), f"P{number}", number, number, Fraction(score), 1500, colors, **more)


def games(players, **columns):
    """Pair players who were made by hand. A column gives the values that differ from 0, by number."""
    columns["rating"] = dict.fromkeys(range(20), 1500)

    def column(name):
        return {player.id: columns.get(name, {}).get(int(player.id), 0) for player in players}

    boards = pair_position(Position(5, tuple(players), column=column), FIDE_DUBOV).boards
    return sorted(tuple(sorted(map(int, board))) for board in boards)


@pytest.mark.parametrize(
    ("met", "expected"), [((), [(1, 4), (2, 5), (3, 6)]), (("1", "4"), [(1, 5), (2, 4), (3, 6)])]
)
def test_the_middle_seeker_is_shifted_and_the_lowest_average_meets_the_highest_seed(met, expected):
    """By average, the White seekers are 1, 4, 2, 3. So 4 is shifted, and 1, 2, 3 face 4, 5, 6."""
    players = [
        state(n, 1, "WB" if n < 5 else "BW", opponents=frozenset(met if str(n) in met else ()) - {str(n)})
        for n in range(1, 7)
    ]
    assert games(players, aro={1: 1500, 4: 1600, 2: 1700, 3: 1800}) == expected


@pytest.mark.parametrize(
    ("columns", "repeats", "pulled"),
    [
        ({}, False, 2),
        ({}, True, 3),
        ({"max_upfloater": {2: True}, "upfloats": {2: 3}}, False, 3),
        ({"max_upfloater": {3: True, 4: True}, "upfloats": {3: 3, 4: 3}}, True, 2),
        ({"max_upfloater": {2: True, 3: True, 4: True}, "upfloats": {2: 4, 3: 4, 4: 3}}, False, 4),
        ({"max_upfloater": {2: True}, "upfloats": {2: 3}, "final_round": {2: True}}, True, 2),
    ],
    ids=["rank", "C10", "C8", "C8 before C10", "C9", "final round"],
)
def test_past_upfloats_choose_the_upfloater(columns, repeats, pulled):
    second = state(2, 1, "BW", last_float=Float.UP if repeats else Float.NONE)
    assert games([state(1, 2, "WB"), second, state(3, 1, "BW"), state(4, 1, "BW")], **columns)[0] == (
        1,
        pulled,
    )


def event(ratings, *rounds):
    players = tuple(Player(name, name, rating) for name, rating in ratings.items())
    played = (
        Round(
            number, tuple(Game(n, *pair, Result.WHITE_WINS) for n, pair in enumerate(pairs.split(), start=1))
        )
        for number, pairs in enumerate(rounds, start=1)
    )
    return Tournament(Settings(rules="fide-dubov", rounds=4, first_color=Color.WHITE), players, tuple(played))


def test_the_average_rounds_halves_up_and_upfloats_count_games_against_more_points():
    table = features_of(event({"A": 2101, "B": 2000, "C": 1800, "D": 1700}, "AC BD", "CB DA")).set_index("id")
    assert (table.aro["C"], table.aro["A"]) == (2051, 1750)
    assert table.upfloats.to_dict() == {"A": 0, "B": 0, "C": 1, "D": 1}


def test_an_unrated_player_is_refused_by_name():
    with pytest.raises(
        InputError, match=r"rating for every player, and C and D have none\. Enter a provisional"
    ):
        solve(event({"A": 2100, "B": 2000, "C": None, "D": None}), "fide-dubov")


def test_an_unrated_player_who_has_left_matters_only_as_a_past_opponent():
    whole = event({"A": 2100, "B": 2000, "C": 1900, "D": 1800, "E": None}, "AC BE")
    left = replace(whole, players=(*whole.players[:4], replace(whole.players[4], last_round=1)))
    with pytest.raises(InputError, match="E has none"):
        solve(left, "fide-dubov")
    assert len(solve(replace(left, rounds=event({}, "AC BD").rounds), "fide-dubov").boards) == 2
