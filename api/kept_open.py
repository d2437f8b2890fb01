"""A folder that one program keeps open for many threads, while commands and spreadsheets use it too."""

from collections.abc import Callable
from pathlib import Path
from threading import RLock, Timer
from typing import NamedTuple, TypeVar

from swissopt.api.wall import WallPage, WatchedFolder
from swissopt.formats.folder.parsed import Parsed
from swissopt.formats.folder.version import Version
from swissopt.formats.store import Outcome, State
from swissopt.models.messages import Message, Warn

T = TypeVar("T")

_WALL_DELAY = 4.0  # seconds, so that a run of results starts one process and not one each


class _Reading(NamedTuple):
    version: str
    state: State
    warnings: list[Message]


class KeptOpen:
    """What the threads share. Each takes a `store` of its own, since a `Folder` serves only one thread."""

    def __init__(self, path: Path) -> None:
        self.path, self.version = path, Version(path)
        self._turn = RLock()  # threads queue here, since the folder's own lock can only be polled
        self._parsed = Parsed()
        self._reading: _Reading | None = None
        self._wall_timer: Timer | None = None
        self._wall_warnings: list[Message] = []

    def store(self, warn: Warn) -> WatchedFolder:
        return _Store(self, warn)

    def read(self, warn: Warn) -> State:
        reading = self._reading
        if reading is None or reading.version != self.version():
            with self._turn:
                reading = self._read_again(warn)
        for message in reading.warnings:
            warn(message)
        return reading.state

    def change(self, step: Callable[[State], Outcome[T]], warn: Warn) -> Outcome[T]:
        """A change starts from the files' own bytes, and never from the last reading."""
        with self._turn:
            outcome = self._folder(warn).change(step)
            while self._wall_warnings:
                warn(self._wall_warnings.pop())
            if self._wall_timer is None and WallPage(self.path).is_stale:
                self._wall_timer = Timer(_WALL_DELAY, self.refresh_wall)
                self._wall_timer.daemon = True
                self._wall_timer.start()
        return outcome

    def refresh_wall(self) -> None:
        """Have report.html rewritten now, if a change is waiting for that."""
        with self._turn:
            if self._wall_timer:
                self._wall_timer.cancel()
                self._wall_timer = None
                WallPage(self.path).refresh(self._wall_warnings.append)

    def _folder(self, warn: Warn) -> WatchedFolder:
        folder = WatchedFolder(self.path, warn, refreshes=False)
        folder.parsed = self._parsed
        return folder

    def _read_again(self, warn: Warn) -> _Reading:
        # The version is taken first, so that an edit during the reading causes another.
        version, heard = self.version(), list[Message]()
        if self._reading is None or self._reading.version != version:
            try:
                self._reading = _Reading(version, self._folder(heard.append).read(), heard)
            except Exception:
                for message in heard:  # they may explain the fault
                    warn(message)
                raise
        return self._reading


class _Store(WatchedFolder):
    def __init__(self, shared: KeptOpen, warn: Warn) -> None:
        super().__init__(shared.path, warn)
        self._shared = shared

    def read(self) -> State:
        return self._shared.read(self._warn)

    def change(self, step: Callable[[State], Outcome[T]]) -> Outcome[T]:
        return self._shared.change(step, self._warn)
