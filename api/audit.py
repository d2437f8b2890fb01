"""Where a tournament stands, and whether it is sound."""

from swissopt.api.accepting import with_accepted
from swissopt.director.audit.check import Audit, check_state, unreadable
from swissopt.director.audit.status import Status, status_of
from swissopt.director.rounds.second_pairing import confirm_corrections
from swissopt.formats.store import Outcome, Store
from swissopt.models.errors import InputError
from swissopt.models.messages import Message


def status(store: Store, section: str | None = None) -> Outcome[Status]:
    return status_of(store.read(), section)


def confirm(store: Store) -> Outcome[list[Message]]:
    return store.change(confirm_corrections)


def check(store: Store) -> Audit:
    """A file that cannot be read is a finding like any other, and not an error."""
    try:
        state = store.read()
    except InputError as error:
        return unreadable(error)
    return with_accepted(store, state, check_state(state))
