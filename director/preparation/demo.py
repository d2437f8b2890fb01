"""A sample tournament, played through with seeded results."""

import random
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path

from swissopt.director.rounds.pair import pair_next_round
from swissopt.director.rounds.results import record_result
from swissopt.formats.folder.store import Folder
from swissopt.models.errors import InputError
from swissopt.models.players import Player
from swissopt.models.rounds import Color, Outcome, Result
from swissopt.models.settings import Settings
from swissopt.models.tournament import Tournament

_ROUNDS = 5
_UNRATED_STRENGTH = 1400
# An odd field with an unrated player, a requested bye and a late entry, as on a real club night.
_PLAYERS = (
    Player("1", "Athena", 2150),
    Player("2", "Odysseus", 2080),
    Player("3", "Daedalus", 1990),
    Player("4", "Penelope", 1935, byes=((3, Outcome.HALF_BYE),)),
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


def unused_demo_path() -> Path:
    paths = (Path("swissopt-demo" if n == 1 else f"swissopt-demo-{n}") for n in count(1))
    return next(path for path in paths if not path.exists())


def play_demo(path: Path, seed: int, warn: Callable[[str], None]) -> Iterator[Tournament]:
    """Make the sample folder, and yield the tournament as each round ends."""
    if path.exists() and (not path.is_dir() or any(path.iterdir())):
        raise InputError(f"{path} is already in use. Give the demo a new or empty folder.")
    settings = Settings(name="Demo Open", rounds=_ROUNDS, first_color=Color.WHITE)
    folder = Folder.create(path, Tournament(settings, _PLAYERS), warn)
    dice = random.Random(seed)
    for _ in range(_ROUNDS):
        tournament = pair_next_round(folder).tournament
        for game in tournament.rounds[-1].games:
            result = _play(tournament.by_id[game.white], tournament.by_id[game.black], dice)
            tournament = record_result(folder, game.board, result).tournament
        yield tournament


def _play(white: Player, black: Player, dice: random.Random) -> Result:
    """Roll a result whose mean is the Elo expectation."""
    lead = (white.rating or _UNRATED_STRENGTH) - (black.rating or _UNRATED_STRENGTH)
    expected = 1 / (1 + 10 ** (-lead / 400))
    draw_chance = expected * (1 - expected)
    roll = dice.random()
    if abs(roll - expected) < draw_chance / 2:
        return Result.DRAW
    return Result.WHITE_WINS if roll < expected else Result.BLACK_WINS
