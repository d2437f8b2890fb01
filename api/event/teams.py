"""The methods of `Event` for the teams of a team event."""

import pandas as pd

from swissopt.api import teams as api
from swissopt.api.event import arguments
from swissopt.api.event.base import EventBase
from swissopt.models.sections import sections_of
from swissopt.models.teams.rosters import reserves_of, teams_of

_COLUMNS = ["team", "team_name", "board", "id", "name", "rating", "reserve", "section"]


class TeamsPart(EventBase):
    def rosters(self, *, section: str | None = None) -> pd.DataFrame:
        """Return a row for each player of a team event, by the teams' numbers and in board order."""
        state, sections, _ = api.rosters(self._store, arguments.optional(arguments.text, "section", section))
        rows = [
            (team.id, team.name, place, p.id, p.name, p.rating, p in reserves_of(own, team), own.name)
            for own in sections
            for team in teams_of(own)
            for place, p in enumerate(team.roster, start=1)
        ]
        frame = pd.DataFrame(rows, columns=_COLUMNS).astype({"rating": "Int64"})
        return frame if len(sections_of(state.tournament)) > 1 else frame.drop(columns="section")

    def rename_team(self, team: str | int, name: str, *, section: str | None = None) -> None:
        """Give a team another name. It keeps its number and its matches."""
        outcome = api.rename_team(
            self._store,
            arguments.team("team", team),
            arguments.text("name", name),
            section=arguments.optional(arguments.text, "section", section),
        )
        self._answer(outcome)
