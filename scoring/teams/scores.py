"""A team section's two scores, and the matches that they come from."""

from dataclasses import dataclass
from functools import cached_property

from swissopt.models.sections import Section
from swissopt.models.teams.entrants import team_section
from swissopt.models.teams.matches import TeamRound, team_rounds
from swissopt.models.teams.rosters import Team, teams_of
from swissopt.models.teams.settings import Score


@dataclass(frozen=True)
class TeamScores:
    players: Section  # the section itself, with its players and their games

    @property
    def primary(self) -> Score:
        return self.players.settings.teams.primary

    @cached_property
    def by_id(self) -> dict[str, Team]:
        return {team.id: team for team in teams_of(self.players)}

    @cached_property
    def rounds(self) -> list[TeamRound]:
        return team_rounds(self.players.rounds, list(self.by_id.values()), self.players.settings)

    @cached_property
    def views(self) -> dict[Score, Section]:
        """The section of the teams, in each of the two scores."""
        return {score: team_section(self.players, score) for score in Score}
