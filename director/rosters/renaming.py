"""Give a team another name, under which it keeps its number, its matches and its prohibited pairs."""

from dataclasses import replace

from swissopt.director.entries.typed_entry import typed_team
from swissopt.director.rosters.cells import team_named, with_cells, with_name_replaced
from swissopt.director.teams.lookup import locate_team
from swissopt.formats.store import Outcome, State
from swissopt.models.errors import InputError
from swissopt.models.messages import msg
from swissopt.models.players import fold
from swissopt.models.teams.rosters import Team


def rename_team(state: State, text: str, name: str, section: str | None = None) -> Outcome[tuple[Team, str]]:
    """Answer with the team as it was, and its new name as it is saved."""
    tournament, name = state.tournament, typed_team(name)
    home, team = locate_team(tournament, text, section)
    if fold(name) != fold(team.name) and (other := team_named(home, name)):
        raise InputError(msg("There is already a team {team}. Choose a name that differs.", team=other.name))
    settings = with_name_replaced(tournament, home, team.name, name)
    renamed = with_cells(tournament, home.settings.teams.column, ((player, name) for player in team.roster))
    return Outcome(state.with_tournament(replace(renamed, settings=settings)), (team, name))
