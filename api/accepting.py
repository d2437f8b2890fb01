"""Accept the warnings that stand, whichever operation gives them, and list those that were accepted."""

from contextlib import suppress

from swissopt.director.audit.accepted import accept_warning, accept_warnings
from swissopt.director.audit.check import Audit, Finding, check_state
from swissopt.director.audit.status import status_of
from swissopt.formats.folder.accepted import NAME, Accepted
from swissopt.formats.folder.store import Folder
from swissopt.formats.store import MemoryStore, Outcome, State, Store
from swissopt.models.errors import SwissoptError
from swissopt.models.messages import Level, Message, msg


def accept(store: Store) -> Outcome[list[Message]]:
    """Accept every warning that stands now, and return those that were not accepted before."""
    state = store.read()
    standing = _standing(store, state, check_state(state))  # slow, so the folder is not locked meanwhile
    return store.change(lambda present: accept_warnings(present, standing))


def accept_one(store: Store, key: str) -> Outcome[None]:
    return store.change(lambda state: accept_warning(state, key))


def with_accepted(store: Store, state: State, audit: Audit) -> Audit:
    """Return the audit with each accepted warning as a note, since no other operation shows them."""
    if not (accepted := Accepted.of(state)):
        return audit
    findings = [f for f in audit.findings if f.level is not Level.WARNING or f.message not in accepted]
    notes = (
        Finding(Level.NOTE, "accepted", None, msg("Accepted: {text}", text=message))
        for message in _standing(store, state, audit)
        if message in accepted
    )
    return audit._replace(findings=[*findings, *notes])


def _standing(store: Store, state: State, audit: Audit) -> list[Message]:
    """An error is never among them, though `status` gives a hand edit as a warning."""
    from swissopt.api import prizes, ranking  # pandas is slow to load

    state, found = state.with_documents({NAME: None}), list[Message]()
    if isinstance(store, Folder):
        Folder(store.path, found.append).load()
    found += (finding.message for finding in audit.findings if finding.level is Level.WARNING)
    with suppress(SwissoptError):
        found += status_of(state).messages
    for operation in (ranking.standings, prizes.payout):
        with suppress(SwissoptError):
            found += (m for m in operation(MemoryStore(state)).messages if m.level is Level.WARNING)
    errors = [finding.message.as_warning() for finding in audit.findings if finding.level is Level.ERROR]
    return [m for m in dict.fromkeys(message.as_warning() for message in found) if m not in errors]
