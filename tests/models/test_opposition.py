"""Buchholz and Sonneborn-Berger for pairing, on an event that is worked out on paper."""

from dataclasses import replace
from fractions import Fraction

from swissopt.models.features import features_of
from swissopt.models.players import Player
from swissopt.models.rounds import Bye, Game, PlayerOutcome, Result, Round
from swissopt.models.settings import Settings, VirtualPoints
from swissopt.models.tournament import Tournament

# Bob stays away after round 1. Ann ends on 2½, Bob on 0, Cem on 1½ and Dan on 2.
EVENT = Tournament(
    Settings(rounds=5),
    tuple(Player(name, name, 2000 - place) for place, name in enumerate(("Ann", "Bob", "Cem", "Dan"))),
    (
        Round(1, (Game(1, "Ann", "Bob", Result.WHITE_WINS), Game(2, "Cem", "Dan", Result.DRAW))),
        Round(2, (Game(1, "Dan", "Ann", Result.DRAW),), (Bye("Cem"),)),
        Round(
            3, (Game(1, "Ann", "Cem", Result.WHITE_WINS_BY_FORFEIT),), (Bye("Dan", PlayerOutcome.FULL_BYE),)
        ),
    ),
)


def index_of(event):
    table = features_of(event, event.by_id)
    return {row.id: (row.buchholz, row.sonneborn_berger, row.index_rank) for row in table.itertuples()}


def test_unplayed_rounds_are_against_oneself_and_a_closing_absence_is_a_draw_to_opponents():
    assert index_of(EVENT) == {
        "Ann": (1 + 2 + 2.5, 1 + 1 + 2.5, 2),
        "Bob": (2.5 + 0 + 0, 0, 4),
        "Cem": (2 + 1.5 + 1.5, 1 + 1.5 + 0, 3),
        "Dan": (1.5 + 2.5 + 2, 0.75 + 1.25 + 2, 1),
    }


def test_virtual_points_are_left_out():
    lifted = replace(EVENT.settings, virtual_points=(VirtualPoints(("Ann", "Bob"), Fraction(1), 1, 5),))
    assert index_of(replace(EVENT, settings=lifted)) == index_of(EVENT)
