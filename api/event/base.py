"""What every part of `Event` shares: its store, and the way in which it warns."""

import warnings
from collections.abc import Callable
from typing import TypeVar

from swissopt.formats.folder.accepted import Accepted
from swissopt.formats.folder.store import Folder
from swissopt.formats.store import Outcome, Store
from swissopt.models.messages import Message, Voice

T = TypeVar("T")


class EventBase:
    _store: Store
    _warn: Callable[[str], None] | None

    @property
    def _voice(self) -> Voice:
        """How pages and answers are worded. Errors and warnings are for a programmer, and stay English."""
        return Voice(language=self._store.read().tournament.settings.language)

    def _tell(self, message: Message) -> None:
        if isinstance(self._store, Folder):
            accepted = Accepted.in_folder(self._store.path)
        else:
            accepted = Accepted.of(self._store.read())
        if message in accepted:
            return
        if self._warn is None:
            warnings.warn(str(message), stacklevel=4)
        else:
            self._warn(str(message))

    def _answer(self, outcome: Outcome[T]) -> T:
        """Pass on an operation's warnings and assumptions, and return its value."""
        for message in outcome.messages:
            self._tell(message)
        return outcome.value
