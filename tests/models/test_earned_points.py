"""A game that states its own points, as a team match does in game points, has them in the history."""

from fractions import Fraction

from swissopt.models.history import history_of
from swissopt.models.players import Player
from swissopt.models.rounds import Game, Result, Round
from swissopt.models.settings import Settings
from swissopt.models.tournament import Tournament


def test_earned_points_replace_those_of_the_result_and_widen_the_scale():
    players = tuple(Player(name, name, seed=seed) for seed, name in enumerate("abcd", start=1))
    match = Game(1, "b", "a", Result.WHITE_WINS, earned=(Fraction(7, 3), Fraction(5, 4)))
    round_ = Round(1, (match, Game(2, "c", "d", Result.DRAW)))
    history = history_of(Tournament(Settings(), players, (round_,)))
    assert history.scale == 12
    assert history.grid("ticks").tolist() == [[15], [28], [6], [6]]
