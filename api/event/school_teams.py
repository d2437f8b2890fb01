"""The methods of `Event` that rank the schools or clubs of an individual event."""

from collections.abc import Sequence
from os import PathLike

import pandas as pd

from swissopt.api import school_teams
from swissopt.api.event import arguments
from swissopt.api.event.base import EventBase


class SchoolTeamsPart(EventBase):
    def team_standings(
        self,
        teams: str | None = None,
        *,
        top: int | None = None,
        tiebreaks: Sequence[str] | None = None,
        across_sections: bool | None = None,
        section: str | None = None,
        round: int | None = None,
        output: str | PathLike[str] | None = None,
    ) -> pd.DataFrame:
        """Rank those who share a value in the column `teams` by their best players. Values are Fractions.

        What is left out is as announced in `school_teams`. `output` also saves a .csv or .xlsx file.
        """
        file = arguments.optional(arguments.path, "output", output)
        if tiebreaks is not None and not isinstance(tiebreaks, str):
            tiebreaks = arguments.several(arguments.text, "tiebreaks", tiebreaks)
        asked = school_teams.Asked(
            arguments.optional(arguments.text, "teams", teams),
            arguments.optional(arguments.number, "top", top),
            tiebreaks,
            arguments.optional(arguments.flag, "across_sections", across_sections),
        )
        outcome = school_teams.team_standings(
            self._store,
            asked,
            section=arguments.optional(arguments.text, "section", section),
            round=arguments.optional(arguments.integer, "round", round),
        )
        found = self._answer(outcome)
        if file is not None:
            school_teams.export_team_standings(found, file)
        return found.table()
