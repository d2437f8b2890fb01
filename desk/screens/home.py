"""The event's first page: the next step, each section's state, and the warnings that stand."""

from starlette.responses import Response

from swissopt.api import accepting, audit
from swissopt.desk.closing import steps_left
from swissopt.desk.screen import Screen
from swissopt.desk.visit import Visit
from swissopt.director.audit.accepted import acceptable, unaccepted
from swissopt.formats.store import MemoryStore
from swissopt.models.errors import InputError
from swissopt.models.messages import msg
from swissopt.models.teams.rosters import teams_of
from swissopt.reports.labels import round_title
from swissopt.systems.event.matches import team_sections
from swissopt.systems.registry import title_of

screen = Screen("", label=msg("Overview"), order=0, operations={"status": ""})


@screen.get()
def overview(visit: Visit) -> Response:
    try:
        state, status, standing = audit.status(MemoryStore(visit.state))
    except InputError as error:
        # The fault is shown in the live part, so that the page comes back by itself once a file is mended.
        return visit.page("home.html", status=422, event=None, warnings=[error.message], keys={})
    warnings = list(dict.fromkeys([*unaccepted(state, visit.heard), *standing]))
    visit.heard.clear()  # They are among the warnings now, where they can be accepted.
    keys = acceptable(state, warnings)
    later = steps_left(state.tournament)[1:]
    return visit.page(
        "home.html",
        event=status,
        later=later,
        warnings=warnings,
        keys=keys,
        round_title=round_title,
        title_of=title_of,
        teams={section.name: teams_of(section) for section in team_sections(state.tournament)},
    )


@screen.post("accept")
def accept(visit: Visit) -> Response:
    accepting.accept_one(visit.store, visit.text("key"))
    return visit.done(msg("The warning is accepted, and will not be repeated."))
