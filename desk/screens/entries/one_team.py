"""The director's page for one team: its roster, next line-up, byes, withdrawal, penalties and name."""

from collections.abc import Callable

from starlette.responses import Response

from swissopt.api import teams
from swissopt.desk.screen import Handler
from swissopt.desk.screens.entries import changes
from swissopt.desk.screens.entries.listing import badges
from swissopt.desk.screens.entries.remedies import offers_force
from swissopt.desk.visit import Visit
from swissopt.director.teams.coming import ComingLineUp, coming_line_up
from swissopt.director.teams.entrants import Entrant, entered_team
from swissopt.models.errors import InputError
from swissopt.models.messages import Message, msg
from swissopt.models.sections import section_of
from swissopt.reports.terminal import rosters as said
from swissopt.systems.event.length import is_fully_paired


def page(visit: Visit, only: str | None = None, *refusal: Message) -> Response:
    """Show every form, or `only` the one that a remedy opened."""
    if not visit.text("team"):
        return visit.done(to="teams")
    team = _asked(visit)
    coming, faults = _coming_line_up(visit, team, only)
    return visit.page(
        "teams_team.html",
        *refusal,
        *faults,
        coming=coming,
        status=422 if refusal else 200,
        only=only,
        can_force=bool(refusal),
        badges=badges,
        **changes.shown(visit, team),
    )


def form_of(operation: str) -> Handler:
    return lambda visit: page(visit, operation)


def saving(operation: str) -> Handler:
    def save(visit: Visit) -> Response:
        team = _asked(visit)
        try:
            messages = CHANGES[operation](visit, team)
        except InputError as error:
            if not offers_force(error.message):
                raise
            return page(visit, operation, error.message)
        name = visit.text("name") if operation == "rename_team" else team.typed
        return visit.done(*messages, to=visit.url("teams/team", team=name, section=_section(team)))

    return save


def _asked(visit: Visit) -> Entrant:
    return entered_team(visit.tournament, visit.text("team"), visit.text("section") or None)


def _section(team: Entrant) -> str | None:
    return team.section.name or None


def _coming_line_up(
    visit: Visit, team: Entrant, only: str | None
) -> tuple[ComingLineUp | None, tuple[Message, ...]]:
    """Return the next round's line-up and what stands in its way. A remedy may ask for a later round's."""
    if only not in (None, "lineup") or is_fully_paired(team.section):
        return None, ()
    number = visit.number("round") if only else None
    _, found, faults = coming_line_up(visit.state, team.typed, number, _section(team))
    return found, faults


def _bye(visit: Visit, team: Entrant) -> list[Message]:
    state, change, notes = teams.team_bye(
        visit.store, team.typed, **changes.bye_asked(visit), section=_section(team)
    )
    return [said.team_bye_changed(change, state.tournament), *notes]


def _withdraw(visit: Visit, team: Entrant) -> list[Message]:
    after = visit.number("after")
    _, left, notes = teams.withdraw_team(visit.store, team.typed, after=after, section=_section(team))
    return [said.team_withdrawn(left), *notes]


def _return(visit: Visit, team: Entrant) -> list[Message]:
    _, back, notes = teams.return_team(visit.store, team.typed, section=_section(team))
    return [said.team_returned(back), *notes]


def _rename(visit: Visit, team: Entrant) -> list[Message]:
    _, (_, name), notes = teams.rename_team(
        visit.store, team.typed, visit.text("name"), section=_section(team)
    )
    return [msg("Team {old} is now called {new}.", old=team.typed, new=name), *notes]


def _reorder(visit: Visit, _: Entrant) -> list[Message]:
    state, player, notes = teams.place_player(visit.store, visit.text("player"), board=visit.number("board"))
    return [said.placed(section_of(state.tournament, player.id), player), *notes]


# Each returns what the director is told. One that a player has too is named as on the player's page.
CHANGES: dict[str, Callable[[Visit, Entrant], list[Message]]] = {
    "bye": _bye,
    "withdraw": _withdraw,
    "return_player": _return,
    "adjust": changes.adjust,
    "rename_team": _rename,
    "reorder": _reorder,
}
