"""Add and update the entries of an event from a newer list."""

from dataclasses import replace

from swissopt.director.importing import merge
from swissopt.director.importing.plan import ImportPlan as ImportPlan
from swissopt.formats.intake.brought_list import BroughtList
from swissopt.formats.store import Outcome, Store
from swissopt.models.players import Player
from swissopt.models.teams.settings import TeamSettings
from swissopt.systems.event.rosters import team_settings


def teams_in(store: Store) -> TeamSettings | None:
    """Return what `read_brought_list` needs to find the teams in a team event's newer list."""
    return team_settings(store.read().tournament.settings)


def plan_import(store: Store, brought: BroughtList) -> Outcome[ImportPlan]:
    """Work out what the list adds and changes. Nothing is saved."""
    return merge.import_players(store.read(), _rows(brought))


def import_players(
    store: Store, brought: BroughtList, agreed: ImportPlan | None = None
) -> Outcome[ImportPlan]:
    """Save what the list adds and changes, provided that it is still the plan that was `agreed`, if any."""
    return store.change(lambda state: merge.import_players(state, _rows(brought), agreed))


def _rows(brought: BroughtList) -> list[Player]:
    """Return the list's players without the ids that were made up for them, which identify nobody."""
    entries = brought.entries
    return [
        player if entries.table.get(row, "id") else replace(player, id="")
        for row, player in zip(entries.rows, entries.players, strict=True)
    ]
