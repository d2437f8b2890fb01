"""The line on a terminal that shows that a slow command is still at work, and how far it has got.

A thread draws it, so it appears whatever the command is busy with. Whoever prints or asks takes the line
away meanwhile. The engine shows it too, so this module does not load click.
"""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from threading import Event, RLock, Thread
from time import monotonic

from swissopt.models.messages import Message, msg

_PATIENCE = 1.5  # seconds of work before the line appears, which with the program's start make two at most
_TICK = 0.2  # seconds


@dataclass
class Count:
    """Work that comes in a known number of steps. Whoever does it raises `done`."""

    task: Message
    total: int
    done: int = 0
    _begun: float = field(default_factory=monotonic)

    def message(self) -> Message:
        left = _minutes((monotonic() - self._begun) * (self.total - self.done) / self.done)
        return msg(
            "{task}: {done} of {total}, about {time} left",
            task=self.task,
            done=self.done,
            total=self.total,
            time=left,
        )


class ProgressLine:
    def __init__(self) -> None:
        self._lock = RLock()
        self._begun = monotonic()
        self._count: Count | None = None
        self._drawn = ""

    @contextmanager
    def watching(self, say: Callable[[Message], str]) -> Iterator[None]:
        """Show the line during this block if the block is slow, and if standard error is a terminal."""
        if sys.stderr is None or not sys.stderr.isatty():
            yield
            return
        self._begun, ended = monotonic(), Event()
        try:
            Thread(target=self._keep_drawing, args=(say, ended), daemon=True).start()
            yield
        finally:
            with self.cleared():
                ended.set()

    @contextmanager
    def counting(self, task: Message, total: int) -> Iterator[Count]:
        self._count = Count(task, total)
        try:
            yield self._count
        finally:
            self._count = None

    @contextmanager
    def cleared(self) -> Iterator[None]:
        """Keep the line away while whole lines are printed."""
        with self._lock:
            self._draw("")
            yield

    @contextmanager
    def waiting(self) -> Iterator[None]:
        """Keep the line away while the program waits for its user, which does not count as work."""
        with self._lock:
            self._draw("")
            self._begun = float("inf")
        try:
            yield
        finally:
            self._begun = monotonic()

    def _keep_drawing(self, say: Callable[[Message], str], ended: Event) -> None:
        while not ended.wait(_TICK):
            with self._lock:
                if not ended.is_set() and (seconds := monotonic() - self._begun) >= _PATIENCE:
                    # A line that wrapped could not be drawn over.
                    self._draw(say(self._message(seconds))[: _columns() - 1])

    def _message(self, seconds: float) -> Message:
        if (count := self._count) and count.done:
            return count.message()
        return msg("Still working ({time}). Ctrl-C stops it.", time=_minutes(seconds))

    def _draw(self, text: str) -> None:
        """Spaces wipe out the old text, since an older Windows console knows no escape sequence."""
        if text != self._drawn:
            old, self._drawn = self._drawn, text
            # A terminal echoes Ctrl-C as ^C, so the cursor waits where that will be wiped out too.
            with suppress(OSError):
                print(f"\r{text.ljust(len(old))}\r", end="", file=sys.stderr, flush=True)


def _minutes(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(round(seconds), 60))


def _columns() -> int:
    with suppress(OSError):
        return os.get_terminal_size(sys.stderr.fileno()).columns or 80
    return 80


LINE = ProgressLine()  # A process has one standard error.
