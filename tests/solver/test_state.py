"""The state derived from the history table, against a plain reading of the records."""

from dataclasses import asdict
from itertools import combinations

import pytest
from support.events import random_event
from support.plain_state import plain_field, plain_state, separated_pairs

from swissopt.models.features import players_to_pair, position_of
from swissopt.models.rounds import Color, PlayerOutcome


def expected_state(tournament, plain):
    points = tournament.settings.points
    before_last, last = ["", "", *plain.floats][-2:]
    return {
        "id": plain.id,
        "name": tournament.by_id[plain.id].name,
        "pairing_number": plain.pairing_number,
        "color_number": plain.color_number,
        "score": plain.score,
        "rating": plain.rating,
        "colors": plain.colors,
        "opponents": plain.opponents,
        "last_float": last,
        "float_before_last": before_last,
        "unplayed": len(plain.unplayed),
        "had_bye": PlayerOutcome.BYE in plain.unplayed,
        "had_free_win": PlayerOutcome.FORFEIT_WIN in plain.unplayed
        or PlayerOutcome.FULL_BYE in plain.unplayed,
        "had_win_points_unplayed": any(points.of(outcome) >= points.win for outcome in plain.unplayed),
        "topscorer": plain.topscorer,
        "late": plain.late,
    }


@pytest.mark.parametrize(("players", "events"), [((2, 14), 400), ((30, 60), 20)])
def test_position_agrees_with_the_plain_reading(players, events):
    color = {"W": Color.WHITE, "B": Color.BLACK, None: None}
    for seed in range(events):
        tournament = random_event(seed, players)
        position = position_of(tournament)
        assert players_to_pair(tournament) == plain_field(tournament), seed
        assert position.round == len(tournament.rounds) + 1
        assert position.first_color is tournament.settings.first_color
        for state, plain in zip(position.players, plain_state(tournament), strict=True):
            expected = expected_state(tournament, plain)
            assert {key: value for key, value in asdict(state).items() if key in expected} == expected, seed
            wanted, strength = plain.preference
            assert state.preference == (color[wanted], strength), seed
        for strict, groups in ((True, position.keep_apart), (False, position.prefer_apart)):
            pairs = {frozenset(pair) for group in groups for pair in combinations(group, 2)}
            assert pairs == separated_pairs(tournament, strict), seed
