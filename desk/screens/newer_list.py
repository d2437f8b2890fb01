"""Add and update the entries from a newer list, once the director has seen what it changes."""

import hashlib
from collections.abc import Iterator

from starlette.responses import Response

from swissopt.api import importing
from swissopt.api.entries import awaits_a_seat
from swissopt.desk.screen import Screen
from swissopt.desk.screens.uploaded_list import ENCODINGS, Reading, hold, read_held
from swissopt.desk.visit import Visit
from swissopt.director.importing.plan import ImportPlan
from swissopt.models.errors import SwissoptError
from swissopt.models.messages import Message, action, msg, warning
from swissopt.models.teams.rosters import team_name
from swissopt.models.tournament import Tournament
from swissopt.reports.terminal.importing import import_totals
from swissopt.systems.event.rosters import team_settings

screen = Screen("import", operations={"import_players": "import"})


@screen.post("list")
def send_list(visit: Visit) -> Response:
    return visit.done(to=visit.url("import", list=hold(visit)))


@screen.get()
def review(visit: Visit) -> Response:
    if not visit.text("list"):
        return visit.page("start_newer.html", reading=None)
    reading, plan = _read(visit), None
    if reading.brought:
        try:
            _, plan, messages = importing.plan_import(visit.store, reading.brought)
            reading.warnings += messages
        except SwissoptError as error:
            reading.problem = error.message
    return visit.page(
        "start_newer.html",
        reading=reading,
        plan=plan,
        team_of=_team_names(visit, plan),
        encodings=ENCODINGS,
        totals=plan and import_totals(plan),
        agreed=plan and _digest(plan),
    )


@screen.post()
def save(visit: Visit) -> Response:
    brought = _read(visit).required()
    plan = importing.plan_import(visit.store, brought).value
    if _digest(plan) != visit.text("agreed"):
        changed = warning("The changes are no longer those that you saw, so nothing was saved. Look again.")
        return visit.done(changed, to=visit.url("import", **{name: visit.text(name) for name in visit.form}))
    state = importing.import_players(visit.store, brought, plan).state
    return visit.done(import_totals(plan), *_seating(state.tournament, plan), to="players")


def _read(visit: Visit) -> Reading:
    return read_held(visit, importing.teams_in(visit.store), is_newer=True)


def _team_names(visit: Visit, plan: ImportPlan | None) -> dict[str, str]:
    """Return the team of each new and each unlisted player, in a team event."""
    teams = team_settings(visit.tournament.settings)
    return {p.id: team_name(p, teams) for p in (*plan.added, *plan.unlisted)} if plan and teams else {}


def _digest(plan: ImportPlan) -> str:
    return hashlib.sha256(repr(plan).encode()).hexdigest()


def _seating(tournament: Tournament, plan: ImportPlan) -> Iterator[Message]:
    if waiting := [player.id for player in plan.added if awaits_a_seat(tournament, player)]:
        yield msg(
            "The round in play was paired without the new entries. Seat them with `{remedy}`.",
            remedy=action("repair", arrive=waiting),
        )
