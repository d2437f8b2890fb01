"""What a pairing system tells the scoring: the defaults are those of a Swiss."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from swissopt.models.messages import Message
from swissopt.models.sections import Section


class Progress(NamedTuple):
    """How far a player has come, where that ranks them in place of a score."""

    level: int  # higher is better
    words: Message
    withdrew: bool = False  # while still in; leaving after a loss is no withdrawal
    displaced: bool = False  # won, by a correction, after the next round was paired with somebody else


@dataclass(frozen=True)
class Basis:
    tiebreaks: tuple[str, ...] = ("BH/C1", "BH", "SB")
    # Everybody meets the same opponents. That bars Buchholz, and makes a forfeit count as a game (C.07, 15.2).
    all_play_all: bool = False
    progress: Callable[[Section], Mapping[str, Progress]] | None = None  # None ranks by score
    is_decided: Callable[[Section], bool] | None = None  # None ends with the last of the announced rounds
    under_half: Callable[[Section], Collection[str]] | None = None  # who left before half of their games
