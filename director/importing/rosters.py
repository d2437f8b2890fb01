"""What a newer list says of whole teams: their names, their board order and their byes."""

from collections import Counter
from collections.abc import Iterator, Mapping

from swissopt.director.rosters.cells import team_named, with_cells, with_room_for
from swissopt.models.entries import with_column_text
from swissopt.models.messages import Message
from swissopt.models.players import Player, fold
from swissopt.models.rounds import PlayerOutcome
from swissopt.models.sections import Section
from swissopt.models.teams.rosters import Team, board_number, board_text, team_name, teams_of
from swissopt.models.teams.settings import TeamSettings
from swissopt.models.tournament import Tournament
from swissopt.systems.event.matches import team_sections

Rows = Mapping[str, Player]  # the list's rows, by the ids of the players for whom they stand


def without_roster_cells(row: Player, settings: TeamSettings) -> Player:
    return with_column_text(with_column_text(row, settings.column, ""), settings.board_column, "")


def new_names(tournament: Tournament, rows: Rows) -> list[tuple[Section, Team, str]]:
    """Return each team whose players are all listed under one name that no other team has or takes."""
    found = []
    for section in team_sections(tournament):
        for team in teams_of(section):
            names = [
                team_name(rows[p.id], section.settings.teams) if p.id in rows else "" for p in team.roster
            ]
            if names[0] and len(set(map(fold, names))) == 1 and not team_named(section, names[0]):
                found.append((section, team, names[0]))
    takers = Counter((section.name, fold(name)) for section, _, name in found)
    return [each for each in found if takers[each[0].name, fold(each[2])] == 1]


def with_listed_boards(tournament: Tournament, rows: Rows) -> tuple[Tournament, list[Message]]:
    """Take the list's board numbers, but not one that it gives a player for another team."""
    claimants: set[str] = set()
    for section in team_sections(tournament):
        settings, cells = section.settings.teams, list[tuple[Player, str]]()
        for team in teams_of(section):
            listed = {
                player.id: board
                for player in team.roster
                if (row := rows.get(player.id)) and (board := board_number(row, settings))
                if fold(team_name(row, settings)) in ("", fold(team.name))
            }
            claimants.update(listed)
            if any(listed.get(p.id) not in (None, board_number(p, settings)) for p in team.roster):
                # Without a number, the others would fall behind even a new reserve.
                places = enumerate(team.roster, start=1)
                cells += [(p, str(listed.get(p.id) or board_text(p, settings) or n)) for n, p in places]
        tournament = with_cells(tournament, settings.board_column, cells) if cells else tournament
    return with_room_for(tournament, claimants)


def team_byes(tournament: Tournament, rows: Rows) -> Iterator[tuple[Section, Team, int, PlayerOutcome]]:
    """Yield each bye that the list has for all of a team's players, and that they do not have yet."""
    for section in team_sections(tournament):
        for team in teams_of(section):
            for number, kind in sorted({bye for p in team.roster if p.id in rows for bye in rows[p.id].byes}):
                entered = [player for player in team.roster if player.is_entered(number)]
                is_asked = all(p.id in rows and rows[p.id].requested_bye(number) is kind for p in entered)
                if is_asked and any(player.requested_bye(number) is not kind for player in entered):
                    yield section, team, number, kind
