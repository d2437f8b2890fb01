"""What `check` finds, the hand edits to confirm, and the trail of corrections."""

from contextlib import suppress
from datetime import datetime

from starlette.responses import Response

from swissopt.api import accepting, audit
from swissopt.desk.screen import Screen
from swissopt.desk.visit import Visit
from swissopt.director.audit.accepted import acceptable
from swissopt.director.audit.check import unreadable
from swissopt.formats.folder.trail import Trail, entry_label
from swissopt.formats.store import MemoryStore
from swissopt.models.errors import InputError
from swissopt.models.messages import Level, Message, msg

screen = Screen("check", label=msg("Check"), order=70, operations={"check": "check"})

_PAGE = 100  # lines of the trail


@screen.get()
def trail(visit: Visit) -> Response:
    """The page asks for the findings itself, since every round is solved again for them."""
    return _page(visit, found=None)


@screen.post()
def check(visit: Visit) -> Response:
    return _checked(visit)


@screen.post("confirm")
def confirm(visit: Visit) -> Response:
    _, edits, offers = audit.confirm(visit.store)
    return _checked(visit, *(msg("Confirmed: {edit}", edit=edit) for edit in edits), *offers)


@screen.post("accept")
def accept(visit: Visit) -> Response:
    accepting.accept_one(visit.store, visit.text("key"))
    return _checked(visit)


def _checked(visit: Visit, *messages: Message) -> Response:
    try:
        state = visit.state
    except InputError as error:
        return _page(visit, found=unreadable(error), keys={})
    found = visit.compute(audit.check, MemoryStore(state))
    keys = acceptable(state, (f.message for f in found.findings if f.level is Level.WARNING))
    return _page(visit, *messages, found=found, keys=keys)


def _page(visit: Visit, *messages: Message, **context: object) -> Response:
    entries = []
    with suppress(InputError):  # The findings say which file does not read.
        entries = Trail(visit.state).entries()[::-1]
    start = visit.number("skip") or 0
    return visit.page(
        "check.html",
        *messages,
        status=200,
        entries=entries[start : start + _PAGE],
        start=start,
        older=start + _PAGE if len(entries) > start + _PAGE else None,
        entry_label=entry_label,
        when=_when,
        **context,
    )


def _when(time: str) -> str:
    """A time that a spreadsheet has rewritten is shown as it stands."""
    try:
        return datetime.fromisoformat(time).strftime("%Y-%m-%d %H:%M")
    except ValueError:
        return time
