"""What the rules of a team competition choose: the `[teams]` table of `tournament.toml`."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import Annotated

from swissopt.models.keys import Key, Kind, Whole
from swissopt.models.messages import Message, msg
from swissopt.models.players import fold
from swissopt.models.rounds import Color

MAX_BOARDS = 40


class Score(StrEnum):
    MATCH_POINTS = "match-points"
    GAME_POINTS = "game-points"

    @property
    def other(self) -> "Score":
        return Score.GAME_POINTS if self is Score.MATCH_POINTS else Score.MATCH_POINTS


class ColorType(StrEnum):
    """Which histories give a team a color preference (C.04.6, 1.7)."""

    A = "a"
    B = "b"
    NONE = "none"


@dataclass(frozen=True, slots=True)
class TeamSettings:
    boards: Annotated[int, Key(Whole(1, MAX_BOARDS))] = 4
    column: Annotated[str, Key(Kind.ANY_COLUMN)] = "team"  # of the entry list, which names each player's team
    board_column: Annotated[str, Key(Kind.ANY_COLUMN)] = "board"  # and the one with their board order
    # The teams' names by pairing number. Pairing a round writes them down, so that no edit can shift them.
    order: Annotated[tuple[str, ...], Key(Kind.TEAMS)] = ()
    # The White team's color on each board, repeated as far as needed.
    board_colors: Annotated[str, Key(Kind.BOARD_COLORS)] = "WB"
    primary: Score = Score.MATCH_POINTS
    secondary_for_colors: bool = True  # whether the other score helps to choose the first team (4.2)
    color_type: ColorType = ColorType.A
    win: Fraction = Fraction(2)  # these three are match points
    draw: Fraction = Fraction(1)
    loss: Fraction = Fraction(0)
    # The pairing-allocated bye is worth a drawn match, unless these say otherwise (1.4).
    bye_match_points: Fraction | None = None
    bye_game_points: Fraction | None = None

    def faults(self) -> Iterator[tuple[str, Message]]:
        """Yield each key that cannot be used with the others, and why."""
        if not self.win >= self.draw >= self.loss >= 0 or self.win == self.loss:
            remedy = msg(
                "The match points must fall from `win` through `draw` to `loss`, and none may be negative. "
                "Write them as in 2, 1 and 0."
            )
            yield "win" if self.win <= self.draw else "draw" if self.draw < 0 else "loss", remedy
        for key in ("bye_match_points", "bye_game_points"):
            if (getattr(self, key) or 0) < 0:
                yield key, msg("`{key}` cannot be negative. Write 0 or more.", key=key)
        if not self.column or fold(self.column) == fold(self.board_column):
            yield "column", msg("`column` and `board_column` must be two different headings. Change one.")

    def color_on(self, board: int) -> Color:
        """Return the color that the White team has on a board, counted from 1."""
        letter = self.board_colors[(board - 1) % len(self.board_colors)]
        return Color.WHITE if letter.upper() == "W" else Color.BLACK
