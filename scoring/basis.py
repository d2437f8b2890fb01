"""What a pairing system tells the scoring: the defaults are those of a Swiss."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from swissopt.models.errors import InputError
from swissopt.models.messages import Message, msg
from swissopt.models.sections import Section
from swissopt.scoring.codes import DEFAULT_ORDER, Tiebreak


class Progress(NamedTuple):
    """How far a player has come, where that ranks them in place of a score."""

    level: int  # higher is better
    words: Message
    withdrew: bool = False  # while still in; leaving after a loss is no withdrawal
    displaced: bool = False  # won, by a correction, after the next round was paired with somebody else


@dataclass(frozen=True)
class Basis:
    tiebreaks: tuple[str, ...] = DEFAULT_ORDER
    # Everybody meets the same opponents. That bars Buchholz, and counts a forfeit as a game (C.07, 15.2).
    all_play_all: bool = False
    progress: Callable[[Section], Mapping[str, Progress]] | None = None  # None ranks by score
    is_decided: Callable[[Section], bool] | None = None  # None ends with the last of the announced rounds
    under_half: Callable[[Section], Collection[str]] | None = None  # who left before half of their games
    for_teams: bool = False

    def bars(self, tiebreak: Tiebreak) -> bool:
        return self.lacks(tiebreak) or (self.all_play_all and tiebreak.base in ("BH", "AOB", "FB", "SSSC"))

    def lacks(self, tiebreak: Tiebreak) -> bool:
        """Whether it is a tiebreak for teams, and the entrants are players."""
        return tiebreak.is_for_teams and not self.for_teams

    def require_usable(self, tiebreaks: Iterable[Tiebreak]) -> None:
        for tiebreak in filter(self.bars, tiebreaks):
            if self.lacks(tiebreak):
                raise InputError(
                    msg(
                        "{name} ({code}) is a tiebreak for team events, and these rules pair players. "
                        "Take it out of the tiebreaks.",
                        name=tiebreak.name,
                        code=tiebreak.code,
                    )
                )
            raise InputError(
                msg(
                    "{name} ({code}) cannot be used in a round robin, where all meet the same opponents. "
                    "Take it out of the tiebreaks, or put SB in its place.",
                    name=tiebreak.name,
                    code=tiebreak.code,
                )
            )
