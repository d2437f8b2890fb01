"""What FIDE's rating list says of a player, and which of its three ratings an event uses."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from swissopt.models.errors import InputError
from swissopt.models.players import fold
from swissopt.models.time_control import parse_time_control

_MOST_BLITZ_MINUTES = 10
_LEAST_STANDARD_MINUTES = 60
# The list is ASCII, and these letters have no accent that folding could take off.
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "'": None})


class Speed(StrEnum):
    STANDARD = "standard"
    RAPID = "rapid"
    BLITZ = "blitz"


class Rated(NamedTuple):
    rating: int
    k: int | None


@dataclass(frozen=True, slots=True)
class Listed:
    """One player of the list."""

    fide_id: str
    name: str
    federation: str
    sex: str
    title: str
    birth_year: int | None
    # Only the ratings that the player has. The one rating of a single list is kept as the standard one.
    ratings: Mapping[Speed, Rated]


def speed_of(time_control: str) -> Speed | None:
    """Return the list on which games at this time control are rated, or None if it cannot be read."""
    try:
        minutes = parse_time_control(time_control).player_minutes
    except InputError:
        return None
    if minutes <= _MOST_BLITZ_MINUTES:
        return Speed.BLITZ
    return Speed.RAPID if minutes < _LEAST_STANDARD_MINUTES else Speed.STANDARD


def listed_words(name: str) -> tuple[str, ...]:
    """Return the words of a name without case, accents or punctuation, in the order given."""
    return tuple(re.findall(r"[^\W_]+", fold(name).translate(_PLAIN_LETTERS)))


def listed_id(text: str) -> str:
    """Return a FIDE id as the list writes it. Entry lists often hold 0 for a player who has none."""
    return text.strip().lstrip("0")
