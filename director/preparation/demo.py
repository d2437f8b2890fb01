"""A sample tournament, played through with seeded results."""

import random

from swissopt.director.rounds.pair import pair_next_round
from swissopt.director.rounds.results import record_results
from swissopt.director.rounds.slips import Slip
from swissopt.formats.store import Outcome, State
from swissopt.models.players import Player
from swissopt.models.rounds import Color, PlayerOutcome, Result
from swissopt.models.settings import Settings
from swissopt.models.tournament import Tournament

_ROUNDS = 5
_UNRATED_STRENGTH = 1400
# An odd field with an unrated player, a requested bye and a late entry, as on a real club night.
_PLAYERS = (
    Player("1", "Athena", 2150),
    Player("2", "Odysseus", 2080),
    Player("3", "Daedalus", 1990),
    Player("4", "Penelope", 1935, byes=((3, PlayerOutcome.HALF_BYE),)),
    Player("5", "Palamedes", 1870),
    Player("6", "Ariadne", 1820),
    Player("7", "Nestor", 1765),
    Player("8", "Cassandra", 1700),
    Player("9", "Hermes", 1640, first_round=2),
    Player("10", "Atalanta", 1585),
    Player("11", "Orpheus", 1510),
    Player("12", "Circe", 1450),
    Player("13", "Icarus"),
)


def sample_tournament() -> Tournament:
    return Tournament(Settings(name="Demo Open", rounds=_ROUNDS, first_color=Color.WHITE), _PLAYERS)


def play_round(state: State, dice: random.Random, boards: int | None = None) -> Outcome[None]:
    """Pair the next round, and roll its results: all of them, or those of the first `boards`."""
    state, (round_,), _ = pair_next_round(state)
    players = state.tournament.by_id
    games = round_.games[:boards]
    slips = [Slip(game.board, _play(players[game.white], players[game.black], dice)) for game in games]
    return Outcome(record_results(state, slips).state, None)


def _play(white: Player, black: Player, dice: random.Random) -> Result:
    """Roll a result whose mean is the Elo expectation."""
    lead = (white.rating or _UNRATED_STRENGTH) - (black.rating or _UNRATED_STRENGTH)
    expected = 1 / (1 + 10 ** (-lead / 400))
    draw_chance = expected * (1 - expected)
    roll = dice.random()
    if abs(roll - expected) < draw_chance / 2:
        return Result.DRAW
    return Result.WHITE_WINS if roll < expected else Result.BLACK_WINS
