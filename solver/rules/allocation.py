"""Who has White under FIDE's Swiss systems (5.2 of each), and the order of the boards (C.04.2, 3.6)."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import StrEnum, auto
from operator import attrgetter
from typing import NamedTuple

from swissopt.models.colors import Preference, Strength, color_difference
from swissopt.models.position import PlayerState
from swissopt.models.rounds import Color
from swissopt.solver.bitsets import members
from swissopt.solver.field import Field
from swissopt.solver.graphs import Pair


class Ground(StrEnum):
    """Why a game has its colors. Most say what is true of the winner of two claims to one color."""

    ONLY_CLAIM = auto()  # nobody is denied the color that they are due
    LOT = auto()
    STRONGER_CLAIM = auto()
    LAST_DIFFERENCE = auto()  # had the other color when their played games last differed
    HIGHER_RANK = auto()
    HIGHER_INDEX = auto()  # ranks higher by Buchholz, then Sonneborn-Berger, then pairing number
    THIRD_IN_A_ROW = auto()  # would otherwise have the other color three times running
    IMBALANCE = auto()  # has colors further out of balance
    LATEST_ROUND = auto()  # has the better claim from the latest round that differed, gaps included
    LOWER_RANK = auto()  # ranks lower on a minus score
    LOWER_DIFFERENCE = auto()  # White goes to the lower color difference
    ALTERNATION = auto()  # a team gets the opposite of its last color, for want of any other ground
    NO_SIDES = auto()


class Allocation(NamedTuple):
    color: Color  # of the higher-ranked player
    article: str  # the rule that decided
    ground: Ground


ColorRule = Callable[[PlayerState, PlayerState, Color], Allocation]


def fide_colors(higher: PlayerState, lower: PlayerState, first_color: Color) -> Allocation:
    (wanted, strength), (other_wanted, other_strength) = higher.preference, lower.preference
    if wanted is None:
        if other_wanted is not None:
            return Allocation(other_wanted.opposite, "5.2.1", Ground.ONLY_CLAIM)
        return Allocation(_by_lot(higher, first_color), "5.2.5", Ground.LOT)
    if wanted is not other_wanted:
        return Allocation(wanted, "5.2.1", Ground.ONLY_CLAIM)
    lead = strength - other_strength
    if not lead and strength is Strength.ABSOLUTE:
        lead = abs(color_difference(higher.colors)) - abs(color_difference(lower.colors))
    if lead:
        return Allocation(wanted if lead > 0 else wanted.opposite, "5.2.2", Ground.STRONGER_CLAIM)
    if color := alternated(higher, lower):
        return Allocation(color, "5.2.3", Ground.LAST_DIFFERENCE)
    return Allocation(wanted, "5.2.4", Ground.HIGHER_RANK)


@dataclass(frozen=True)
class ArticleFive:
    """The color rule that the Dubov and Burstein systems share (C.04.4.1 and C.04.4.2, 5.2)."""

    due: Callable[[PlayerState], Preference] = attrgetter("preference")
    by_rank: Ground = Ground.HIGHER_RANK  # what it means in this system to be the higher-ranked player

    def __call__(self, higher: PlayerState, lower: PlayerState, first_color: Color) -> Allocation:
        if not higher.colors and not lower.colors:
            return Allocation(_by_lot(higher, first_color), "5.2.1", Ground.LOT)
        (wanted, strength), (other_wanted, other_strength) = self.due(higher), self.due(lower)
        if wanted is None:
            assert other_wanted is not None, "a player who has played has a preference"
            return Allocation(other_wanted.opposite, "5.2.2", Ground.ONLY_CLAIM)
        if wanted is not other_wanted:
            return Allocation(wanted, "5.2.2", Ground.ONLY_CLAIM)
        if lead := strength - other_strength:
            return Allocation(wanted if lead > 0 else wanted.opposite, "5.2.3", Ground.STRONGER_CLAIM)
        if color := alternated(higher, lower):
            return Allocation(color, "5.2.4", Ground.LAST_DIFFERENCE)
        return Allocation(wanted, "5.2.5", self.by_rank)


def _by_lot(higher: PlayerState, first_color: Color) -> Color:
    return first_color if higher.color_number % 2 else first_color.opposite


def alternated(higher: PlayerState, lower: PlayerState) -> Color | None:
    """The opposite of the higher-ranked player's color when their played games last differed, if they did."""
    for own, other in zip(reversed(higher.colors), reversed(lower.colors), strict=False):
        if own != other:
            return Color.BLACK if own == "W" else Color.WHITE
    return None


def no_sides(higher: PlayerState, lower: PlayerState, first_color: Color) -> Allocation:
    """A game without sides still has two columns in a file, and the higher-ranked player takes the first."""
    return Allocation(Color.WHITE, "", Ground.NO_SIDES)


def in_board_order(field: Field, pairs: Iterable[Pair]) -> list[Pair]:
    """Sort pairs, given higher-ranked first, by that player's score, the other's score, and then rank."""
    group_of = [number for number, group in enumerate(field.score_groups) for _ in members(group)]
    return sorted(pairs, key=lambda pair: (group_of[pair[0]], group_of[pair[1]], pair[0]))
