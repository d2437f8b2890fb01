"""Keep a folder's report.html up to date without making anybody wait for it.

A change leaves a mark, and a process in the background rewrites the page for as long as it finds one.
Whoever writes the page holds the page's lock from reading the folder until the page is in place, so an
older page never replaces a newer. The folder's own lock is held only for the reading.
"""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext, suppress
from pathlib import Path
from threading import Thread
from typing import TypeVar

from filelock import FileLock, Timeout

from swissopt.formats.folder.store import Folder
from swissopt.formats.folder.transaction import WORK
from swissopt.formats.store import Outcome, State, Store
from swissopt.models.errors import StorageError
from swissopt.models.messages import Message, Warn, action, itemized, msg, sentences, verbatim, warning
from swissopt.reports.pages.files import REPORT, has_reasons, require_own

SWITCH = "SWISSOPT_REFRESH"

_WORKER = "swissopt.commands.wall_worker"
_START_WAIT = 30.0  # seconds, after which a worker that has not reported is given up
_PAGE_WAIT = 120.0  # seconds

T = TypeVar("T")


class WallPage:
    """The report.html of one folder. Its marks are files, since several processes share them."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._work = folder, folder / WORK
        self._stale = self._work / "page-stale"
        self._begun = (
            self._work / "page-begun"
        )  # outlives a writer that is killed, so that another takes over
        self._called = self._work / "page-called"  # a worker is starting, so no second one is needed
        self._failure = self._work / "page-failure"

    @property
    def is_ours(self) -> bool:
        with suppress(StorageError):
            require_own(self._folder / REPORT)
            return (self._folder / REPORT).is_file()
        return False

    @property
    def is_stale(self) -> bool:
        with suppress(OSError):
            return self._stale.exists() or self._begun.exists()
        return False

    @property
    def has_reasons(self) -> bool | None:
        return has_reasons(self._folder / REPORT)

    def mark_stale(self) -> None:
        if os.environ.get(SWITCH) != "off" and self.is_ours:
            with suppress(OSError):  # the change is saved, and must not seem to fail
                self._stale.touch()

    def refresh(self, warn: Warn) -> None:
        """Start a worker if the page needs one, and warn once if the last one failed."""
        with suppress(OSError):
            reason = self._failure.read_text(encoding="utf-8", errors="replace")
            self._failure.unlink()
            warn(out_of_date(verbatim(reason)))
        with suppress(OSError):
            if time.time() - self._called.stat().st_mtime > _START_WAIT:
                self._called.unlink()
                warn(out_of_date(msg("The program that rewrites it did not start.")))
        try:
            if self.is_stale and not self._has_worker():
                self._called.touch(exist_ok=False)
                _start_worker(self._folder.absolute())
        except FileExistsError:
            pass  # the worker that is starting will see this change too
        except OSError as error:
            warn(out_of_date(verbatim(error)))

    def work(self, write: Callable[[], str | None]) -> None:
        """Be the worker: call `write` until no change is left. It returns the reason if it fails."""
        self._called.unlink(missing_ok=True)
        # Whoever found the lock taken has left their change to this worker, so it looks again after release.
        with suppress(Timeout):
            while self.is_stale:
                with self._lock("worker").acquire(timeout=0):
                    if (reason := write()) is not None:
                        self._failure.write_text(reason, encoding="utf-8", errors="replace")
                        self._begun.unlink(missing_ok=True)
                        return  # the next command tells of it, and starts afresh if more has changed

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep the page's other writers out. A folder that nothing has written to, or can, has none."""
        with ExitStack() as stack:
            try:
                if self._work.is_dir():
                    stack.enter_context(self._lock("page").acquire(timeout=_PAGE_WAIT))
            except Timeout:
                busy = msg(
                    "Another swissopt command is writing {file}. Let it finish, then try again.",
                    file=self._folder / REPORT,
                )
                raise StorageError(busy) from None
            except OSError:
                pass
            yield

    @contextmanager
    def rewriting(self) -> Iterator[bool]:
        """Read the folder and write the page in this block. It is told whether the page was stale."""
        with self.locked():
            with suppress(FileNotFoundError, NotADirectoryError):
                self._stale.replace(self._begun)
            yield self.is_stale
            for mark in (self._begun, self._failure):
                with suppress(FileNotFoundError, NotADirectoryError):
                    mark.unlink()

    def _has_worker(self) -> bool:
        with suppress(Timeout), self._lock("worker").acquire(timeout=0):
            return False
        return True

    def _lock(self, name: str) -> FileLock:
        (self._work / name).mkdir(exist_ok=True)  # fails if the folder is gone, rather than making it anew
        return FileLock(self._work / name / "lock")


class WatchedFolder(Folder):
    """A folder whose report follows each change: at once, or without `refreshes` when the caller says."""

    def __init__(self, path: Path, warn: Warn, refreshes: bool = True) -> None:
        super().__init__(path, warn)
        self._refreshes = refreshes

    def change(self, step: Callable[[State], Outcome[T]]) -> Outcome[T]:
        page = WallPage(self.path)

        def marking(state: State) -> Outcome[T]:
            outcome = step(state)
            # The mark comes first, so no crash can lose it. A worker reads only once the change is saved.
            if outcome.state is not state:
                page.mark_stale()
            return outcome

        outcome = super().change(marking)
        if self._refreshes:
            page.refresh(self._warn)
        return outcome


def rewriting(store: Store, path: Path | None, section: str | None = None) -> AbstractContextManager[object]:
    """Return the block in which to make a report for `path`, which matters only for report.html."""
    if isinstance(store, Folder):
        is_own = (
            section is None
            if path is None
            else os.path.realpath(path) == os.path.realpath(store.path / REPORT)
        )
        if is_own:
            return WallPage(store.path).rewriting()
    return nullcontext()


def out_of_date(reason: Message) -> Message:
    fact = warning("The change is saved, but the report is not up to date.")
    return itemized(sentences(fact, reason, msg("To try again:")), [action("report")])


def _start_worker(folder: Path) -> None:
    from swissopt.api.background import start_module  # subprocess is slow to load

    worker = start_module(_WORKER, str(folder))
    Thread(target=worker.wait, daemon=True).start()  # a long-lived caller would otherwise collect zombies
