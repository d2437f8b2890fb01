"""A line-up that was handed in before its round was paired: a `[[lineup]]` table of `tournament.toml`."""

from dataclasses import dataclass
from typing import Annotated

from swissopt.models.keys import Key, Kind
from swissopt.models.players import fold

EMPTY = "-"  # what is typed for a board without a player


@dataclass(frozen=True, slots=True)
class HandedIn:
    round: Annotated[int, Key(Kind.ROUND)]
    team: str
    players: Annotated[tuple[str, ...], Key(Kind.LINE_UP)]  # from board 1 on, each an id or EMPTY
    section: str = ""  # tells apart teams of the same name

    def is_of(self, team: str, section: str) -> bool:
        return fold(self.team) == fold(team) and fold(self.section) in ("", fold(section))
