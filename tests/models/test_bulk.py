"""Records that are made a column at a time, and state that is carried from round to round."""

import gc
from dataclasses import FrozenInstanceError, replace

import pytest

from swissopt.models.bulk import from_columns, uncollected
from swissopt.models.players import Player
from swissopt.models.position import PlayerState
from swissopt.models.rounds import Game, Result, Round
from swissopt.models.settings import Settings
from swissopt.models.tournament import Tournament


def test_records_from_columns_equal_those_of_the_constructor_and_are_frozen():
    games = from_columns(Game, 2, board=range(1, 3), white="ac", black="bd", result=[Result.DRAW] * 2)
    assert games == [Game(1, "a", "b", Result.DRAW), Game(2, "c", "d", Result.DRAW)]
    with pytest.raises(FrozenInstanceError):
        games[0].board = 3


@pytest.mark.parametrize("kind", [Game, Player, PlayerState])
def test_the_records_made_in_bulk_have_no_check_that_would_be_skipped(kind):
    assert not hasattr(kind, "__post_init__")


def test_the_collector_comes_back_after_an_error_and_not_before_the_outer_work_ends():
    with pytest.raises(KeyError), uncollected():
        with uncollected():
            pass
        assert not gc.isenabled()
        raise KeyError
    assert gc.isenabled()


def test_a_tournament_followed_by_a_round_is_like_one_made_afresh():
    before = Tournament(Settings(), (Player("1", "Ann", 1500), Player("2", "Bob", 1900)))
    round_ = Round(1, (Game(1, "1", "2", Result.DRAW),))
    carried, fresh = before.followed_by(round_), replace(before, rounds=(round_,))
    assert (carried, carried.seeding, carried.by_id) == (fresh, fresh.seeding, fresh.by_id)
