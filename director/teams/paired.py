"""Find a team's match in a paired round."""

from typing import NamedTuple

from swissopt.director.teams.lookup import locate_team
from swissopt.models.errors import InputError
from swissopt.models.messages import msg
from swissopt.models.progress import paired_round
from swissopt.models.rounds import Color, PlayerOutcome
from swissopt.models.sections import Section
from swissopt.models.teams.matches import Match
from swissopt.models.teams.rosters import Team
from swissopt.models.tournament import Tournament
from swissopt.systems.event.matches import round_of_teams


class TeamInMatch(NamedTuple):
    round: int
    team: Team
    match: Match
    section: Section

    @property
    def side(self) -> int:
        """The team's place in each board's `sides`."""
        return 0 if self.match.white.id == self.team.id else 1

    def color_on(self, board: int) -> Color:
        color = self.section.settings.teams.color_on(board)
        return color.opposite if self.side else color

    @property
    def line_up(self) -> list[str | None]:
        return [board.sides[self.side].player for board in self.match.boards]

    @property
    def forfeiting(self) -> list[Team]:
        """Those of the match's two teams that lost every one of its games by forfeit."""
        played = [board for board in self.match.boards if board.game]
        return [
            team
            for side, team in enumerate((self.match.white, self.match.black))
            if all(board.sides[side].outcome is PlayerOutcome.FORFEIT_LOSS for board in played)
        ]


def find_match(tournament: Tournament, text: str, number: int | None, name: str | None) -> TeamInMatch:
    """Return a team's match in a round, by default the latest of its section."""
    section, team = locate_team(tournament, text, name)
    number = paired_round(section.tournament, number).number
    for match in round_of_teams(section, number).matches:
        if team.id in (match.white.id, match.black.id):
            return TeamInMatch(number, team, match, section)
    raise InputError(msg("{team} has no match in round {round}.", team=team.name, round=number))
