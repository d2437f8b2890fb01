"""What a rule set needs to pair one round, and what it answers."""

from collections.abc import Callable, Container, Hashable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from fractions import Fraction

from swissopt.models.colors import Preference, claim_after, color_difference, need_after, preference_after
from swissopt.models.rounds import Color


class Float(StrEnum):
    NONE = ""
    DOWN = "down"
    UP = "up"


@dataclass(frozen=True, slots=True)
class PlayerState:
    """One player before a round."""

    id: str
    name: str
    pairing_number: int
    color_number: int  # the pairing number among those who have been or are being paired (5.2.5)
    score: Fraction  # the pairing score, with any virtual points
    rating: int | None = None
    colors: str = ""  # played games only, oldest first, such as "WBW"
    opponents: frozenset[str] = frozenset()  # played games only
    last_float: Float = Float.NONE
    float_before_last: Float = Float.NONE
    unplayed: int = 0
    had_bye: bool = False  # the pairing-allocated one
    had_free_win: bool = False  # a forfeit win or a full-point bye, whatever they were worth
    had_win_points_unplayed: bool = False  # any unplayed round worth a win (C.04.1, 4)
    topscorer: bool = False  # only ever true when the final round is paired (1.8)
    late: bool = False  # a late entry in their first round
    round_colors: str = ""  # a letter for every round, with x where no game was played
    takes_half_bye: bool = False  # has had a half-point bye, or has booked one
    wins_ahead: int = 0  # wins less losses, by the real score and rounded down
    lot: int = 0  # 64 random bits that the tournament's seed, the round and the id determine

    @property
    def preference(self) -> Preference:
        return preference_after(self.colors)


# The features that follow from a player's state alone.
DERIVED: dict[str, Callable[[PlayerState], Hashable]] = {
    "preference": lambda p: preference_after(p.colors),
    "need": lambda p: need_after(p.colors),
    "absolute_color": lambda p: (need := need_after(p.colors)) and need.color,
    "claim": lambda p: claim_after(p.colors),
    "color_difference": lambda p: color_difference(p.colors),
    "plus_two": lambda p: p.wins_ahead >= 2,
    "protected": lambda p: p.rating is None or p.late,
}


@dataclass(frozen=True, slots=True)
class Position:
    """The players to be paired, in rank order: by score, then by pairing number."""

    round: int
    players: tuple[PlayerState, ...]
    first_color: Color = Color.WHITE
    keep_apart: tuple[frozenset[str], ...] = ()  # no two players of one set meet
    prefer_apart: tuple[frozenset[str], ...] = ()  # the same, where possible
    # Gives any further column of the feature table by player id, which is worked out only if it is read.
    column: Callable[[str], Mapping[str, Hashable]] | None = field(default=None, compare=False, repr=False)

    def among(self, ids: Container[str]) -> "Position":
        """The same position with only these players left to pair."""
        return replace(self, players=tuple(player for player in self.players if player.id in ids))


@dataclass(frozen=True, slots=True)
class Pairing:
    """A round as the rules give it: (White's id, Black's id) in board order, and who has the bye."""

    boards: tuple[tuple[str, str], ...]
    bye: str | None = None
