"""Find whom a ruling or a question about the standings means: a player, or in a team section a team."""

from contextlib import suppress
from typing import NamedTuple

from swissopt.director.entries.lookup import find_player
from swissopt.director.teams.lookup import has_teams, locate_team
from swissopt.models.errors import InputError
from swissopt.models.players import Player
from swissopt.models.sections import Section, section_of, sections_of
from swissopt.models.teams.entrants import team_section
from swissopt.models.teams.rosters import Team, teams_of
from swissopt.models.tournament import Tournament
from swissopt.scoring.sections import find_section


class Entrant(NamedTuple):
    section: Section
    ranked: Player  # as the standings list it
    team: Team | None = None

    @property
    def ids(self) -> tuple[str, ...]:
        """The players who stand for it in the settings. A new setting names the first."""
        return tuple(player.id for player in self.team.roster) if self.team else (self.ranked.id,)

    @property
    def typed(self) -> str:
        """What a director types to mean it."""
        return self.team.name if self.team else self.ranked.id


def find_entrant(tournament: Tournament, text: str, section: str | None = None) -> Entrant:
    """`section` tells apart teams of the same name. In an event with both kinds, a player comes first."""
    asked = sections_of(tournament) if section is None else [find_section(tournament, section)]
    of_players = [each for each in asked if not has_teams(each)]
    if len(of_players) == len(asked):
        player = find_player(tournament, text)
        return entrants_for(tournament)[player.id]
    if of_players:
        with suppress(InputError):
            player = find_player(tournament, text)
            if any(player.id in each.ids for each in of_players):
                return Entrant(section_of(tournament, player.id), player)
    home, team = locate_team(tournament, text, section)
    return Entrant(home, team_section(home).tournament.by_id[team.id], team)


def entrants_for(tournament: Tournament) -> dict[str, Entrant]:
    """Return whom a setting means by each player's id."""
    found: dict[str, Entrant] = {}
    for section in sections_of(tournament):
        found |= {player: Entrant(section, tournament.by_id[player]) for player in section.ids}
        if has_teams(section):
            ranked = team_section(section).tournament.by_id
            found |= {p.id: Entrant(section, ranked[t.id], t) for t in teams_of(section) for p in t.roster}
    return found
