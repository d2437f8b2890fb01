"""What happened in a round: games, their results, and byes."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from fractions import Fraction


class Color(StrEnum):
    WHITE = "white"
    BLACK = "black"

    @property
    def opposite(self) -> "Color":
        return Color.BLACK if self is Color.WHITE else Color.WHITE


class PlayerOutcome(StrEnum):
    """One player's side of one round."""

    WIN = "win"
    DRAW = "draw"
    LOSS = "loss"
    FORFEIT_WIN = "forfeit-win"
    FORFEIT_LOSS = "forfeit-loss"
    BYE = "bye"  # the pairing-allocated bye
    FULL_BYE = "full-bye"
    HALF_BYE = "half-bye"
    ABSENT = "absent"
    PENDING = "pending"

    @property
    def played(self) -> bool:
        """Whether a game was finished over the board. Only those give a color and count as a meeting."""
        return self in (PlayerOutcome.WIN, PlayerOutcome.DRAW, PlayerOutcome.LOSS)


class Result(StrEnum):
    """The result of a board, spelled as in a round file."""

    PENDING = ""
    POSTPONED = "postponed"  # or adjourned: still open, and a draw for pairing only (C.04.2, 3.1)
    WHITE_WINS = "1-0"
    BLACK_WINS = "0-1"
    DRAW = "draw"
    WHITE_WINS_BY_FORFEIT = "1F-0F"
    BLACK_WINS_BY_FORFEIT = "0F-1F"
    DOUBLE_FORFEIT = "0F-0F"
    # An arbiter may award less than one point in all for a played game.
    BOTH_LOSE = "0L-0L"
    WHITE_DRAWS_BLACK_LOSES = "draw-0"
    WHITE_LOSES_BLACK_DRAWS = "0-draw"

    @property
    def outcomes(self) -> tuple[PlayerOutcome, PlayerOutcome]:
        """White's side of the result, then Black's."""
        return _OUTCOMES[self]


_OUTCOMES = {
    Result.PENDING: (PlayerOutcome.PENDING, PlayerOutcome.PENDING),
    Result.POSTPONED: (PlayerOutcome.PENDING, PlayerOutcome.PENDING),
    Result.WHITE_WINS: (PlayerOutcome.WIN, PlayerOutcome.LOSS),
    Result.BLACK_WINS: (PlayerOutcome.LOSS, PlayerOutcome.WIN),
    Result.DRAW: (PlayerOutcome.DRAW, PlayerOutcome.DRAW),
    Result.WHITE_WINS_BY_FORFEIT: (PlayerOutcome.FORFEIT_WIN, PlayerOutcome.FORFEIT_LOSS),
    Result.BLACK_WINS_BY_FORFEIT: (PlayerOutcome.FORFEIT_LOSS, PlayerOutcome.FORFEIT_WIN),
    Result.DOUBLE_FORFEIT: (PlayerOutcome.FORFEIT_LOSS, PlayerOutcome.FORFEIT_LOSS),
    Result.BOTH_LOSE: (PlayerOutcome.LOSS, PlayerOutcome.LOSS),
    Result.WHITE_DRAWS_BLACK_LOSES: (PlayerOutcome.DRAW, PlayerOutcome.LOSS),
    Result.WHITE_LOSES_BLACK_DRAWS: (PlayerOutcome.LOSS, PlayerOutcome.DRAW),
}


@dataclass(frozen=True, slots=True)
class Seat:
    """A place in a team match."""

    match: int
    board: int  # within the match, from 1


@dataclass(frozen=True, slots=True)
class Game:
    """One board. `white` and `black` are player ids."""

    board: int
    white: str
    black: str
    result: Result = Result.PENDING
    rated: bool = True  # False for a game that ended before both had moved: TRF's W, D and L
    advances: str | None = None  # in a knockout, the id of the player who goes on from a draw
    white_seed: int | None = None  # in a knockout's round 1, where it fixes the place in the bracket
    seat: Seat | None = None  # in a team event
    # White's and Black's points, where the result does not say them: the game points of a team match.
    earned: tuple[Fraction, Fraction] | None = None


@dataclass(frozen=True, slots=True)
class Bye:
    """A round without an opponent: `kind` is BYE, FULL_BYE, HALF_BYE or ABSENT.

    In a team match, a player who faces an empty board has a FORFEIT_WIN and a seat.
    """

    player: str
    kind: PlayerOutcome = PlayerOutcome.BYE
    seed: int | None = None  # as a game's `white_seed`
    seat: Seat | None = None


@dataclass(frozen=True, slots=True)
class Round:
    """A paired round. A player who appears nowhere in it was absent."""

    number: int
    games: tuple[Game, ...] = ()
    byes: tuple[Bye, ...] = ()
    # In a round of teams, each id with its points in the other score, which helps to choose the colors.
    secondary: tuple[tuple[str, Fraction], ...] = field(default=(), compare=False, repr=False)

    @property
    def open_games(self) -> tuple[Game, ...]:
        """The boards that still lack a result, and hold up the next round."""
        return self._games_with(Result.PENDING)

    @property
    def postponed_games(self) -> tuple[Game, ...]:
        return self._games_with(Result.POSTPONED)

    def _games_with(self, result: Result) -> tuple[Game, ...]:
        return tuple([game for game in self.games if game.result is result])

    def as_for_pairing(self) -> "Round":
        """Return the round as later pairings count it, with each postponed game as a draw."""
        if not self.postponed_games:
            return self
        drawn = (replace(g, result=Result.DRAW) if g.result is Result.POSTPONED else g for g in self.games)
        return replace(self, games=tuple(drawn))
