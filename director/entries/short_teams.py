"""What it means for a team that one of its players comes or goes."""

from collections.abc import Iterator

from swissopt.models.messages import Message, warning
from swissopt.models.players import Player
from swissopt.models.sections import section_of
from swissopt.models.teams.line_ups import short_teams
from swissopt.models.teams.rosters import team_of
from swissopt.models.tournament import Tournament
from swissopt.systems.event.length import last_round
from swissopt.systems.event.matches import has_teams


def shortage(before: Tournament, tournament: Tournament, player: Player, number: int) -> Iterator[Message]:
    """Warn if the player has a team, and after a change it cannot fill its boards in that round.

    A team that was to miss the round `before` the change, as with a bye, loses nothing by it.
    """
    section = section_of(tournament, player.id)
    if not has_teams(section.settings) or number > (last_round(section) or number):
        return
    team = team_of(section, player.id)
    if team.available(number):
        yield from short_teams(section, number, [team])
    elif player.id in before.by_id and team_of(section_of(before, player.id), player.id).available(number):
        yield warning(
            "Nobody of team {team} can play in round {round}, so the whole team misses it.",
            team=team.name,
            round=number,
        )
