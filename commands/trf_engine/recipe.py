"""What a random tournament should be like: from a configuration file, from a model, or by lot."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from difflib import get_close_matches
from fractions import Fraction
from pathlib import Path
from random import Random

from swissopt.formats.text import read_text
from swissopt.formats.trf.scoring import XXS_CODES
from swissopt.formats.trf.source import quoted
from swissopt.models.errors import InputError, LimitError
from swissopt.models.limits import MAX_PLAYERS, MAX_ROUNDS
from swissopt.models.messages import Warn, verbatim
from swissopt.models.rounds import PlayerOutcome, Result
from swissopt.models.settings import Points, Settings
from swissopt.models.tournament import Tournament
from swissopt.systems.registry import TRF_DEFAULT

_BYE_RATES = {
    "RetiredRate": PlayerOutcome.ABSENT,
    "ZPBRate": PlayerOutcome.ABSENT,
    "HalfPointByeRate": PlayerOutcome.HALF_BYE,
    "HPBRate": PlayerOutcome.HALF_BYE,
    "FPBRate": PlayerOutcome.FULL_BYE,
}
_POINTS = {
    "PointsForWin": PlayerOutcome.WIN,
    "PointsForDraw": PlayerOutcome.DRAW,
    "PointsForLoss": PlayerOutcome.LOSS,
    "PointsForZPB": PlayerOutcome.ABSENT,
    "PointsForForfeitLoss": PlayerOutcome.FORFEIT_LOSS,
    "PointsForPAB": PlayerOutcome.BYE,
    **{f"{code}Points": outcome for code, outcome in XXS_CODES.items()},
}
_ANY = (0, 10**9)
_RANGES = {
    "PlayersNumber": (2, MAX_PLAYERS),
    "RoundsNumber": (1, MAX_ROUNDS),
    "HighestRating": (0, 9999),
    "LowestRating": (0, 9999),
    "DrawPercentage": (0, 100),
    **dict.fromkeys(("ForfeitRate", "QuickgameRate", "Groups", "Separator", *_BYE_RATES), _ANY),
}
_KEYS = {key.lower(): key for key in (*_RANGES, *_POINTS)}


@dataclass(frozen=True)
class Odds:
    """The chance that a game is forfeited, and that a played game is drawn or unrated."""

    forfeit: float
    draw: float
    unrated: float = 0


@dataclass(frozen=True)
class Recipe:
    settings: Settings
    ratings: Mapping[str, int | None]  # by id, in the order of the pairing numbers
    odds: Odds
    byes: Mapping[PlayerOutcome, float]  # the chance that a player asks for each kind in a round


def read_config(path: Path, warn: Warn) -> dict[str, Fraction]:
    """Return the values of a file of `Key=value` lines, in the keys of either program."""
    config: dict[str, Fraction] = {}
    for number, line in enumerate(read_text(path, warn).splitlines(), start=1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        place = f"{path}, line {number}"
        word, _, text = (part.strip() for part in line.partition("="))
        key = _KEYS.get(word.lower())
        if key is None:
            nearest = get_close_matches(word.lower(), _KEYS, n=1)
            hint = f"Did you mean {_KEYS[nearest[0]]}?" if nearest else "Write lines such as RoundsNumber=9."
            raise InputError(f"{place}: there is no key {quoted(word)}. {hint}")
        value = _value(key, text, place)
        if config.setdefault(key, value) != value:
            raise InputError(f"{place}: {key} already has another value. Remove one of the lines.")
        if key in ("Groups", "Separator"):
            warn(
                verbatim(
                    f"{place}: {key} has no effect. Ratings are spread evenly from the lowest to the highest."
                )
            )
    if config.get("LowestRating", 0) > config.get("HighestRating", 9999):
        raise InputError(f"{path}: LowestRating is above HighestRating. Swap them.")
    values: dict[PlayerOutcome, str] = {}
    for key in filter(_POINTS.__contains__, config):
        if config[other := values.setdefault(_POINTS[key], key)] != config[key]:
            raise InputError(f"{path}: {other} and {key} differ. Give both the same value.")
    return config


def _value(key: str, text: str, place: str) -> Fraction:
    if key in _POINTS:
        if not re.fullmatch(r"[0-9]{1,2}(\.[0-9]?0{0,9})?|\.[0-9]", text):
            raise InputError(f"{place}: {key} is {quoted(text)}. Write points such as 1.0 or 0.5.")
        return Fraction(text)
    least, most = _RANGES[key]
    message = f"{place}: {key} is {quoted(text)}. Write a whole number from {least} to {most}."
    if not re.fullmatch(r"[0-9]{1,18}", text) or int(text) < least:
        raise InputError(message)
    if int(text) > most:
        raise (LimitError if key.endswith("Number") else InputError)(message)
    return Fraction(text)


def recipe_from(config: Mapping[str, Fraction], rng: Random) -> Recipe:
    """Draw by lot whatever the configuration leaves open."""

    def chosen(key: str, least: int, most: int) -> int:
        return int(config.get(key, rng.randint(least, most)))

    def one_in(number: float | Fraction) -> float:
        return 1 / float(number) if number else 0

    fewest = max(15, 2 * int(config.get("RoundsNumber", 0)))
    players = chosen("PlayersNumber", fewest, fewest + 100)
    longest = min(11, max(players // 2, 1))
    rounds = chosen("RoundsNumber", min(5, longest), longest)
    highest = int(config.get("HighestRating", max(rng.randint(2400, 2800), config.get("LowestRating", 0))))
    lowest = int(config.get("LowestRating", min(rng.randint(1400, 2000), highest)))
    ratings = sorted((rng.randint(lowest, highest) for _ in range(players)), reverse=True)
    rates = {PlayerOutcome.ABSENT: rng.randint(5, 30), PlayerOutcome.HALF_BYE: rng.randint(5, 30)}
    rates |= {kind: int(config[key]) for key, kind in _BYE_RATES.items() if key in config}
    points = {kind.name.lower(): config[key] for key, kind in _POINTS.items() if key in config}
    return Recipe(
        Settings(rounds=rounds, rules=TRF_DEFAULT.name, points=Points(**points)),
        {str(rank): rating or None for rank, rating in enumerate(ratings, start=1)},
        Odds(
            forfeit=one_in(chosen("ForfeitRate", 10, 50)),
            draw=chosen("DrawPercentage", 10, 40) / 100,
            unrated=one_in(config.get("QuickgameRate", 0)),
        ),
        {kind: one_in(rate) / rounds for kind, rate in rates.items()},
    )


def recipe_like(model: Tournament, name: str) -> Recipe:
    """Keep a tournament's ratings and settings, and its shares of forfeits, draws and byes."""
    rounds = model.settings.rounds or len(model.rounds)
    if not rounds or len(model.players) < 2:
        raise InputError(f'{name} cannot be a model: that needs two players and a line such as "142 9".')
    games = [game for round_ in model.rounds for game in round_.games if game.result is not Result.PENDING]
    played = [game for game in games if game.result.outcomes[0].played]
    byes = Counter(bye.kind for round_ in model.rounds for bye in round_.byes)
    places = len(model.players) * len(model.rounds)
    byes[PlayerOutcome.ABSENT] += (
        places - byes.total() - 2 * sum(len(round_.games) for round_ in model.rounds)
    )
    return Recipe(
        replace(model.settings, rounds=rounds),
        {player.id: player.rating for player in model.seeding},
        Odds(
            forfeit=(len(games) - len(played)) / max(len(games), 1),
            draw=sum(game.result is Result.DRAW for game in played) / len(played) if played else 0.25,
            unrated=sum(not game.rated for game in played) / max(len(played), 1),
        ),
        {kind: count / max(places, 1) for kind, count in byes.items() if kind is not PlayerOutcome.BYE},
    )
