"""Warnings that the director has accepted: they stop repeating, and `check` lists them as notes."""

from collections.abc import Iterable

from swissopt.director.audit.corrections import Ledger
from swissopt.formats.folder.accepted import Accepted
from swissopt.formats.store import Outcome, State
from swissopt.models.messages import Message


def accept_warnings(state: State, standing: Iterable[Message]) -> Outcome[list[Message]]:
    """Accept these warnings, and return the new ones. One that no longer stands is forgotten."""
    accepted, warnings = Accepted.of(state), list(standing)
    fresh = [message for message in warnings if message not in accepted]
    return Outcome(state.with_documents(accepted.filing_for(warnings)), fresh)


def acceptable(state: State, warnings: Iterable[Message]) -> dict[Message, str]:
    """Return the key by which each warning is accepted. A hand edit has none, since it is to be confirmed."""
    accepted, edits = Accepted.of(state), [report for _, report in Ledger(state).edit_reports()]
    return {message: accepted.key(message) for message in warnings if message not in edits}


def accept_warning(state: State, key: str) -> Outcome[None]:
    """Accept one more warning, by the key that `acceptable` gave it."""
    return Outcome(state.with_documents(Accepted.of(state).filing_with(key)), None)


def unaccepted(state: State, messages: Iterable[Message]) -> list[Message]:
    accepted = Accepted.of(state)
    return [message for message in messages if message not in accepted]
