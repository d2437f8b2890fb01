"""What an arbiter decides away from the boards: bonus and penalty points, and the results of play-offs."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from swissopt.models.keys import Key, Kind, Whole
from swissopt.models.limits import MAX_ROUNDS


@dataclass(frozen=True, slots=True)
class Adjustment:
    """Points added to a player's score, or taken from it if they are negative: TRF's record 299."""

    player: Annotated[str, Key(Kind.PLAYER)]
    points: Fraction
    reason: str = ""
    # It is part of the score after this round and every later one. 0 is from the start.
    round: Annotated[int, Key(Whole(0, MAX_ROUNDS))] = 0
    # Neither pairing nor any tiebreak reads it. TRF says so with round 999.
    standings_only: bool = False


@dataclass(frozen=True, slots=True)
class Playoff:
    """The order, best first, of players who were level on points after a round."""

    players: Annotated[tuple[str, ...], Key(Kind.PLAYERS)]
    round: Annotated[int, Key(Kind.ROUND)]
