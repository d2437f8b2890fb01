"""How an individual event ranks its schools or clubs: the `[school_teams]` table of `tournament.toml`."""

from dataclasses import dataclass
from typing import Annotated

from swissopt.models.keys import Key, Kind, Whole

TEAM_SIZE = Whole(1, 999)


@dataclass(frozen=True, slots=True)
class SchoolTeams:
    """The defaults are those of the US Chess scholastic nationals."""

    column: Annotated[str, Key(Kind.COLUMN)]  # players who share a value in it are a team
    top: Annotated[int, Key(TEAM_SIZE)] = 4  # how many of a team's players count
    min_players: Annotated[int, Key(TEAM_SIZE)] = 2  # a smaller team is listed, but has no rank
    # Each is an individual tiebreak, added up over the players who count.
    tiebreaks: tuple[str, ...] = ("median", "solkoff", "sonneborn-berger", "cumulative")
    across_sections: bool = False  # one list for the whole event, in place of one for each section
