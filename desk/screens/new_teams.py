"""What the form for a new event asks and shows when its rules pair teams."""

from typing import NamedTuple

from swissopt.desk.screens.uploaded_list import Reading
from swissopt.desk.visit import Visit, whole_number
from swissopt.formats.sheets.rosters import check_new_rosters
from swissopt.models.errors import InputError
from swissopt.models.messages import Message, msg
from swissopt.models.settings import Settings
from swissopt.models.teams.rosters import Team, teams_of
from swissopt.models.teams.settings import MAX_BOARDS, TeamSettings
from swissopt.models.tournament import Tournament
from swissopt.systems.event.matches import team_sections


class Rosters(NamedTuple):
    """The teams that a list makes, section by section, and what keeps an event from being made of them."""

    sections: list[list[Team]]
    problem: Message | None = None

    @property
    def teams(self) -> list[Team]:
        return [team for section in self.sections for team in section]


def typed_boards(visit: Visit) -> str:
    return visit.text("boards") or str(TeamSettings().boards)


def chosen_team_settings(visit: Visit) -> TeamSettings:
    boards = whole_number(typed_boards(visit)) or 0
    if not 1 <= boards <= MAX_BOARDS:
        raise InputError(msg("Give the number of boards in a match, from 1 to {most}.", most=MAX_BOARDS))
    return TeamSettings(boards=boards)


def rosters_in(visit: Visit, reading: Reading) -> Rosters:
    try:
        brought = reading.required()
        settings = Settings(rules=visit.text("rules"), teams=chosen_team_settings(visit))
        check_new_rosters(brought.entries, settings)
    except InputError as error:
        return Rosters([], error.message)
    return Rosters([teams_of(section) for section in team_sections(Tournament(settings, brought.players))])
