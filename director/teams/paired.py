"""Find a team's match in a paired round."""

from typing import NamedTuple

from swissopt.models.rounds import Color
from swissopt.director.progress import chosen_sections
from swissopt.director.teams.lookup import find_team
from swissopt.models.errors import InputError
from swissopt.models.messages import Argument, msg, one_of
from swissopt.models.players import fold
from swissopt.models.progress import paired_round
from swissopt.models.sections import Section
from swissopt.models.teams.matches import Match
from swissopt.models.teams.rosters import Team
from swissopt.models.tournament import Tournament
from swissopt.systems.event.matches import has_teams, round_of_teams
from swissopt.systems.features import Feature
from swissopt.systems.registry import system_of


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


def sections_with_teams(tournament: Tournament, name: str | None) -> list[Section]:
    """Return the section of that name, or else all that have teams. Raise InputError if none has."""
    chosen = chosen_sections(tournament, name)
    if sections := [section for section in chosen if has_teams(section.settings)]:
        return sections
    raise InputError(system_of(chosen[0].settings).refusal(Feature.TEAMS))


def find_match(tournament: Tournament, text: str, number: int | None, name: str | None) -> TeamInMatch:
    """Return a team's match in a round, by default the latest of its section."""
    section, team = _team_in(sections_with_teams(tournament, name), text)
    number = paired_round(section.tournament, number).number
    for match in round_of_teams(section, number).matches:
        if team.id in (match.white.id, match.black.id):
            return TeamInMatch(number, team, match, section)
    raise InputError(msg("{team} has no match in round {round}.", team=team.name, round=number))


def _team_in(sections: list[Section], text: str) -> tuple[Section, Team]:
    found, errors = [], []
    for section in sections:
        try:
            found.append((section, find_team(section, text)))
        except InputError as error:
            errors.append(error)
    found = [each for each in found if fold(each[1].name) == fold(text)] or found
    if len(found) > 1:
        raise InputError(
            msg(
                "{text!r} fits a team in several sections. Add {sections}.",
                text=text,
                sections=one_of(Argument("section", section.name) for section, _ in found),
            )
        )
    if not found:
        raise errors[0]
    return found[0]
