"""The school teams' standings, a sheet for each list."""

from collections.abc import Sequence
from typing import NamedTuple

from swissopt.models.messages import Message, joined
from swissopt.reports.careers import Person
from swissopt.reports.pages.wall import Wall
from swissopt.reports.school_teams import method, stages, team_note
from swissopt.reports.text import Text, decimals, printable
from swissopt.scoring.school_teams import Team, TeamStandings
from swissopt.systems.event.school_teams import school_teams_of


class TeamRow(NamedTuple):
    rank: int
    name: str
    note: Message | None
    score: str
    tiebreaks: dict[str, str]
    decided_by: str | None
    counting: list[tuple[Person, str]]  # each with their score


class TeamSheet(NamedTuple):
    heading: Text
    stage: Message
    method: Message
    rows: list[TeamRow]


def team_sheets(wall: Wall) -> list[TeamSheet]:
    """Return the announced teams' sheets. Before any game has ended there is nothing to rank."""
    terms = wall.tournament.settings.school_teams
    if terms is None or not wall.scored.rounds:
        return []
    standings = school_teams_of(wall.scored, terms)
    headings: dict[str, Text] = {"": ""}
    if standings.by_section:
        headings = {each.section.name: each.heading for each in wall.sections}
    return [
        TeamSheet(
            headings[name],
            joined(stages(standings, name), " · "),
            method(standings),
            _rows(wall, standings, teams),
        )
        for name, teams in standings.lists().items()
        if name in headings and any(each.round for each in standings.sections_behind(name))
    ]


def _rows(wall: Wall, standings: TeamStandings, teams: Sequence[Team]) -> list[TeamRow]:
    scores = decimals(team.score for team in teams)
    columns = {code: decimals(team.tiebreaks[code] for team in teams) for code in teams[0].tiebreaks}
    return [
        TeamRow(
            team.rank,
            printable(team.name),
            team_note(standings, team),
            scores[row],
            {code: column[row] for code, column in columns.items()},
            team.decided_by,
            [(wall.people[each.player.id], decimals([each.score])[0]) for each in team.counting],
        )
        for row, team in enumerate(teams)
    ]
