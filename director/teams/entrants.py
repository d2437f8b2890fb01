"""Find whom a ruling or a question about the standings means: a player, or in a team section a team."""

from contextlib import suppress
from typing import NamedTuple

from swissopt.director.entries.lookup import describe_player, find_player
from swissopt.director.teams.lookup import locate_team
from swissopt.models.errors import InputError
from swissopt.models.messages import Action, Message, action, msg
from swissopt.models.players import Player, fold
from swissopt.models.sections import Section, section_argument, section_of, sections_of
from swissopt.models.teams.entrants import team_section
from swissopt.models.teams.rosters import Team, stand_in, team_of, teams_of
from swissopt.models.tournament import Tournament
from swissopt.scoring.sections import find_section
from swissopt.systems.event.matches import has_teams


class Entrant(NamedTuple):
    section: Section
    ranked: Player  # as the standings list it
    team: Team | None = None

    @property
    def ids(self) -> tuple[str, ...]:
        """The players by any of whom a setting may name it."""
        return tuple(player.id for player in self.team.roster) if self.team else (self.ranked.id,)

    @property
    def stand_in(self) -> str:
        """The player by whom a new setting names it."""
        return stand_in(self.section, self.team) if self.team else self.ranked.id

    @property
    def typed(self) -> str:
        """What a director types to mean it."""
        return self.team.name if self.team else self.ranked.id

    @property
    def described(self) -> Message | str:
        return self.team.name if self.team else describe_player(self.ranked)

    def remedy(self, operation: str, **arguments: object) -> Action:
        """Return an operation in its section. A player needs none named, since their id is the event's."""
        return action(operation, **arguments, **(section_argument(self.section) if self.team else {}))

    def step(self, operation: str, **arguments: object) -> Action:
        """Return a remedy that takes it as its `player` or as its `team`."""
        return self.remedy(operation, **{"team" if self.team else "player": self.typed}, **arguments)


def find_entrant(tournament: Tournament, text: str, section: str | None = None) -> Entrant:
    """`section` tells apart teams of the same name.

    In an event with both kinds of section, a player comes first, unless the text is a team's whole name.
    """
    asked = sections_of(tournament) if section is None else [find_section(tournament, section)]
    names = {fold(team.name) for each in asked if has_teams(each.settings) for team in teams_of(each)}
    if fold(text) in names:
        return entered_team(tournament, text, section)
    has_players = not all(has_teams(each.settings) for each in asked)
    try:
        player = find_player(tournament, text)
    except InputError as error:
        if not has_players:
            return entered_team(tournament, text, section)
        with suppress(InputError):
            return entered_team(tournament, text, section)
        raise error from None
    home = section_of(tournament, player.id)
    if not has_teams(home.settings):
        return Entrant(home, player) if has_players else entered_team(tournament, text, section)
    with suppress(InputError):  # a number may be both a player's id and a team's
        return entered_team(tournament, text, section)
    raise InputError(
        msg(
            "{player} plays for {team}, and this is about teams. Name the team.",
            player=describe_player(player),
            team=team_of(home, player.id).name,
        )
    )


def entered_team(tournament: Tournament, text: str, section: str | None = None) -> Entrant:
    return as_entrant(*locate_team(tournament, text, section))


def as_entrant(section: Section, team: Team) -> Entrant:
    return Entrant(section, team_section(section).tournament.by_id[team.id], team)


def entrants_for(tournament: Tournament) -> dict[str, Entrant]:
    """Return whom a setting means by each player's id."""
    found: dict[str, Entrant] = {}
    for section in sections_of(tournament):
        found |= {player: Entrant(section, tournament.by_id[player]) for player in section.ids}
        if has_teams(section.settings):
            ranked = team_section(section).tournament.by_id
            found |= {p.id: Entrant(section, ranked[t.id], t) for t in teams_of(section) for p in t.roster}
    return found
