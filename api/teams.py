"""The teams of a team event: their rosters, their names, and their coming and going."""

from swissopt.director.entries.byes import ByeChange
from swissopt.director.rosters import byes, renaming, transfers, withdrawals
from swissopt.director.teams.lookup import sections_with_teams
from swissopt.formats.store import Outcome, Store
from swissopt.models.byes import BYE_KINDS
from swissopt.models.players import Player
from swissopt.models.sections import Section
from swissopt.models.teams.rosters import Team


def rosters(store: Store, section: str | None = None) -> Outcome[list[Section]]:
    """Return the sections that pair teams, of which `teams_of` gives the rosters."""
    state = store.read()
    return Outcome(state, sections_with_teams(state.tournament, section))


def rename_team(
    store: Store, team: str, name: str, *, section: str | None = None
) -> Outcome[tuple[Team, str]]:
    return store.change(lambda state: renaming.rename_team(state, team, name, section))


def place_player(
    store: Store, player: str, *, team: str | None = None, board: int | None = None
) -> Outcome[Player]:
    """Move a player to another team of their section, or to another place in a team's order."""
    return store.change(lambda state: transfers.place_player(state, player, team, board))


def withdraw_team(
    store: Store, team: str, *, after: int | None = None, section: str | None = None
) -> Outcome[Player]:
    return store.change(lambda state: withdrawals.withdraw_team(state, team, after, section))


def return_team(store: Store, team: str, *, section: str | None = None) -> Outcome[Player]:
    return store.change(lambda state: withdrawals.return_team(state, team, section))


def team_bye(
    store: Store,
    team: str,
    *,
    round: int | None = None,
    kind: str = "half",
    cancel: bool = False,
    force: bool = False,
    section: str | None = None,
) -> Outcome[ByeChange]:
    """Give or cancel a whole team's bye. `kind` is a key of `BYE_KINDS`."""
    if cancel:
        return store.change(lambda state: byes.cancel_team_bye(state, team, round, section))
    return store.change(lambda state: byes.give_team_bye(state, team, BYE_KINDS[kind], round, force, section))
