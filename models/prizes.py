"""The prizes that a tournament announces, and the terms on which they are paid."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import Annotated

from swissopt.models.keys import Key, Kind, Whole
from swissopt.models.messages import msg
from swissopt.models.players import Player, fold

_RATING = Whole(0, 9999, msg("Write a rating such as 1599."))
_ENTRIES = Whole(
    1, 99_999, msg("Write the number of entries at which the prizes are paid in full, such as 50.")
)


class Unrated(StrEnum):
    """Whether a prize is open to unrated players."""

    ONLY = "only"
    ALSO = "also"
    NEVER = "never"


class Sharing(StrEnum):
    """How players with equal scores share cash."""

    EQUAL = "equal"
    HORT = "hort"
    TIEBREAK = "tiebreak"


@dataclass(frozen=True, slots=True)
class Prize:
    name: Annotated[str, Key(fallback="")]
    amount: Annotated[Fraction, Key(Kind.MONEY)] = Fraction(0)
    min_rating: Annotated[int | None, Key(_RATING)] = None  # both bounds are inclusive
    max_rating: Annotated[int | None, Key(_RATING)] = None
    tag: str = ""
    section: str = ""
    trophy: bool = False
    unrated: Unrated | None = None  # None admits them unless the prize has a rating bound
    guaranteed: bool = False  # paid in full even from a based-on fund
    special: bool = False  # comes on top of a player's one prize
    winner: Annotated[str | None, Key(Kind.OPTIONAL_PLAYER)] = None  # the director's choice, if special

    @property
    def has_rating_bound(self) -> bool:
        return self.min_rating is not None or self.max_rating is not None

    @property
    def is_place(self) -> bool:
        """Whether it asks for nothing but a score."""
        return not (self.has_rating_bound or self.tag or self.unrated is Unrated.ONLY)

    def admits(self, player: Player) -> bool:
        """Whether the player has the rating and the tag that it asks for."""
        if self.tag and fold(self.tag) not in map(fold, player.tags):
            return False
        if not player.rating:
            return not self.has_rating_bound if self.unrated is None else self.unrated is not Unrated.NEVER
        return (
            self.unrated is not Unrated.ONLY
            and (self.min_rating is None or player.rating >= self.min_rating)
            and (self.max_rating is None or player.rating <= self.max_rating)
        )


@dataclass(frozen=True, slots=True)
class PrizeFund:
    based_on: Annotated[int | None, Key(_ENTRIES)] = None
    # The part of each prize, 0 to 1, that is paid however few enter.
    guaranteed: Annotated[Fraction | None, Key(Kind.GUARANTEE)] = None
    unrated_limit: Annotated[Fraction | None, Key(Kind.MONEY)] = None
    sharing: Sharing = Sharing.EQUAL
    withdrawn: bool = False  # whether a player who has withdrawn may win


def money(amount: Fraction, currency: str = "") -> str:
    """Write whole cents as 150, €12.50 or 12.50 EUR."""
    whole, cents = divmod(int(amount * 100), 100)
    figure = f"{whole}.{cents:02}" if cents else str(whole)
    if currency[-1:].isalpha() or currency.endswith("."):
        return f"{figure} {currency}"
    return f"{currency}{figure}"
