"""Warnings that the director has accepted: they stop repeating, and `check` lists them as notes."""

from collections.abc import Iterable

from swissopt.formats.folder.accepted import Accepted
from swissopt.formats.store import Outcome, State
from swissopt.models.messages import Message


def accept_warnings(state: State, standing: Iterable[Message]) -> Outcome[list[Message]]:
    """Accept these warnings, and return the new ones. One that no longer stands is forgotten."""
    accepted, warnings = Accepted.of(state), list(standing)
    fresh = [message for message in warnings if message not in accepted]
    return Outcome(state.with_documents(accepted.filing_for(warnings)), fresh)


def unaccepted(state: State, messages: Iterable[Message]) -> list[Message]:
    accepted = Accepted.of(state)
    return [message for message in messages if message not in accepted]
