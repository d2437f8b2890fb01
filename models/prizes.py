"""The prizes that a tournament announces, and the terms on which they are paid."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction
from typing import Annotated

from swissopt.models.keys import Key, Kind, Whole
from swissopt.models.limits import MAX_ROUNDS
from swissopt.models.messages import Message, msg, verbatim
from swissopt.models.players import Player, fold
from swissopt.models.teams.settings import MAX_BOARDS

_RATING = Whole(0, 9999, msg("Write a rating such as 1599."))
_ENTRIES = Whole(
    1, 99_999, msg("Write the number of entries at which the prizes are paid in full, such as 50.")
)
MOST_PLACES = 100
_PLACES = Whole(1, MOST_PLACES)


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


class Measure(StrEnum):
    """What ranks the players of a board."""

    PERCENTAGE = "percentage"
    POINTS = "points"
    PERFORMANCE = "performance"


class BoardBy(StrEnum):
    """On which board a team's player competes."""

    GAMES = "games"  # where they played most
    ROSTER = "roster"  # their place in the roster, with the reserves on one board more


# What a prize's `board` may be, besides a number.
EACH_BOARD, ANY_BOARD, RESERVES = BOARD_WORDS = ("each", "any", "reserve")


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
    column: Annotated[str, Key(Kind.ANY_COLUMN)] = ""  # only for those who have `value` in this column
    value: str = ""
    each: Annotated[tuple[str, ...], Key(Kind.ANY_COLUMNS)] = ()  # offered for each value of these columns
    top: Annotated[int | None, Key(_PLACES)] = None  # offered for each place down to this one
    amounts: Annotated[
        tuple[Fraction, ...], Key(Kind.AMOUNTS)
    ] = ()  # by place, instead of one `amount` for each
    teams: Annotated[str, Key(Kind.ANY_COLUMN)] = ""  # for the teams that this column makes
    scorers: Annotated[int | None, Key(_PLACES)] = None  # how many of a team's best scores count
    board: str = ""  # in a team event, makes it a prize for players: a number, or one of BOARD_WORDS
    # A table may stand for many prizes. Each of them has a name that we make up, and its own players.
    title: Annotated[Message | None, Key(Kind.DERIVED)] = None
    among: Annotated[frozenset[str] | None, Key(Kind.DERIVED)] = None
    is_rest: Annotated[bool, Key(Kind.DERIVED)] = False  # what a limit kept the prize's winner from taking

    @property
    def label(self) -> Message:
        return self.title or verbatim(self.name)

    @property
    def places(self) -> int:
        return self.top or len(self.amounts) or 1

    @property
    def place_amounts(self) -> tuple[Fraction, ...]:
        """The cash for each place. The places past the end of `amounts` have none."""
        return self.amounts + (self.amount,) * (self.places - len(self.amounts))

    @property
    def for_each_section(self) -> bool:
        return "section" in map(fold, self.each)

    @property
    def which_board(self) -> int | str:
        word = fold(self.board)
        return int(word) if word.isdecimal() and len(word) < 5 else word

    @property
    def each_column(self) -> tuple[str, ...]:
        """The columns of `each`, apart from the section."""
        return tuple(column for column in self.each if fold(column) != "section")

    @property
    def is_for_group(self) -> bool:
        """Whether it asks for a tag, or for a value in a column."""
        return bool(self.tag or self.column or self.each_column)

    @property
    def needs_section(self) -> bool:
        """Whether the players of every section could claim it, so that none can be given it."""
        return self.is_place and not (self.section or self.special or self.teams or self.for_each_section)

    @property
    def has_rating_bound(self) -> bool:
        return self.min_rating is not None or self.max_rating is not None

    @property
    def is_place(self) -> bool:
        """Whether it asks for nothing but a score."""
        return not (self.has_rating_bound or self.is_for_group or self.unrated is Unrated.ONLY)

    def admits(self, player: Player) -> bool:
        """Whether the player has the rating, the tag and the values that it asks for."""
        if self.among is not None and player.id not in self.among:
            return False
        if self.tag and fold(self.tag) not in map(fold, player.tags):
            return False
        if not player.rating:
            return not self.has_rating_bound if self.unrated is None else self.unrated is not Unrated.NEVER
        return (
            self.unrated is not Unrated.ONLY
            and (self.min_rating is None or player.rating >= self.min_rating)
            and (self.max_rating is None or player.rating <= self.max_rating)
        )

    def faults(self) -> Iterator[tuple[str, Message]]:
        """Yield each key that contradicts another, with what to do about it."""
        if self.max_rating is not None and (self.min_rating or 0) > self.max_rating:
            yield "max_rating", msg("This prize has a max_rating below its min_rating. Swap them.")
        if self.unrated is Unrated.ONLY and self.has_rating_bound:
            yield (
                "unrated",
                msg('This prize is for unrated players only, yet has a rating bound. Write "also".'),
            )
        if self.winner is not None and not self.special:
            yield "winner", msg("This prize names a winner, as only a special prize may. Add special = true.")
        if self.winner is not None and (self.each or self.places > 1 or self.which_board == EACH_BOARD):
            yield (
                "winner",
                msg("This table holds several prizes and names one winner. Write a table for each."),
            )
        yield from self._group_faults()
        yield from self._place_faults()
        yield from self._board_faults()

    def _board_faults(self) -> Iterator[tuple[str, Message]]:
        if self.board and self.which_board not in (*range(1, MAX_BOARDS + 1), *BOARD_WORDS):
            yield "board", msg('`board` takes the number of a board, or "each", "any" or "reserve".')
        if self.board and self.teams:
            yield "board", msg("A board prize is for players, and `teams` makes one for teams. Remove one.")

    def _group_faults(self) -> Iterator[tuple[str, Message]]:
        if self.column and not self.value:
            yield (
                "column",
                msg(
                    "This prize has a column and no value. Add `value`, or for a prize for every value "
                    "write `each` in place of `column`."
                ),
            )
        if self.value and not self.column:
            yield "value", msg('This prize has a value and no column. Add one, such as column = "Grade".')
        if self.section and self.for_each_section:
            yield "section", msg("This prize is for each section, yet names one. Remove `section`.")
        if self.scorers and not self.teams:
            yield (
                "scorers",
                msg('Only a prize for teams has scorers. Add their column, such as teams = "School".'),
            )
        if self.teams and (not self.is_place or self.unrated or self.special):
            yield (
                "teams",
                msg(
                    "A prize for teams is open to every team of its section. "
                    "Remove the keys that choose players, and `special`."
                ),
            )

    def _place_faults(self) -> Iterator[tuple[str, Message]]:
        if self.amounts and self.amount:
            yield "amounts", msg("This prize has both `amount` and `amounts`. Keep one.")
        if len(self.amounts) > (most := self.top or MOST_PLACES):
            yield "amounts", msg("This prize has more amounts than places. Keep at most {most}.", most=most)
        if list(self.amounts) != sorted(self.amounts, reverse=True):
            yield (
                "amounts",
                msg("A lower place has more cash than a higher one. List the largest amount first."),
            )


def titled(prizes: Iterable[Prize]) -> list[Prize]:
    """Return the prizes, with a title for each that the director did not name."""
    return [
        prize if prize.name else replace(prize, title=msg("Prize {number}", number=number))
        for number, prize in enumerate(prizes, start=1)
    ]


@dataclass(frozen=True, slots=True)
class PrizeFund:
    based_on: Annotated[int | None, Key(_ENTRIES)] = None
    # The part of each prize, 0 to 1, that is paid however few enter.
    guaranteed: Annotated[Fraction | None, Key(Kind.GUARANTEE)] = None
    unrated_limit: Annotated[Fraction | None, Key(Kind.MONEY)] = None
    sharing: Sharing = Sharing.EQUAL
    withdrawn: bool = False  # whether a player who has withdrawn may win
    # These three rank the players of a team event, board by board.
    board_measure: Measure = Measure.PERCENTAGE
    board_games: Annotated[int | None, Key(Whole(1, MAX_ROUNDS))] = None  # the fewest that qualify
    board_by: BoardBy = BoardBy.GAMES

    def games_needed(self, rounds: int) -> int:
        """By default a board prize asks for a game in half of the rounds."""
        return self.board_games or (rounds + 1) // 2


def money(amount: Fraction, currency: str = "") -> str:
    """Write whole cents as 150, €12.50 or 12.50 EUR."""
    whole, cents = divmod(int(amount * 100), 100)
    figure = f"{whole}.{cents:02}" if cents else str(whole)
    if currency[-1:].isalpha() or currency.endswith("."):
        return f"{figure} {currency}"
    return f"{currency}{figure}"
