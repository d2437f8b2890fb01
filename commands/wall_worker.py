"""The process that rewrites a folder's report in the background. `api.wall` starts it."""

import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import TypeVar

from swissopt.api.wall import WallPage
from swissopt.commands.report import explain_page, reason_for, write_quietly
from swissopt.commands.terminal.console import page_voice
from swissopt.commands.terminal.language import speaking
from swissopt.models.errors import StorageError

Item = TypeVar("Item")

_PAUSES = (0.1, 0.5, 2.0)  # seconds


class _OvertakenError(Exception):
    """A newer change is waiting, and the wall needs it more than it needs the reasons."""


class Worker:
    def __init__(self, directory: Path) -> None:
        self._directory, self._page = directory, WallPage(directory)
        self._owes_reasons: bool | None = False  # None leaves it to the size of the round

    def run(self) -> None:
        self._page.work(self._attempt)

    def _attempt(self) -> str | None:
        try:
            with suppress(_OvertakenError):
                self._write_when_free()
        except Exception as error:
            return page_voice().say(reason_for(error))
        return None

    def _write_when_free(self) -> None:
        """Windows replaces no file that is being read, as the page is by every command and by web servers."""
        for pause in _PAUSES:
            try:
                return self._write()
            except StorageError as error:
                if not isinstance(error.__cause__, PermissionError):
                    raise
            time.sleep(pause)
        return self._write()

    def _write(self) -> None:
        """A page that had the reasons for each board gets them again, once the change itself is up."""
        # Loading takes longer than writing, so it is not done while a command may wait for the page's lock.
        import_module("swissopt.reports.pages.report")
        with self._page.rewriting() as is_stale:
            if not (is_stale and self._page.is_ours):
                self._owes_reasons = False
                return
            if self._owes_reasons is False:
                self._owes_reasons = self._page.has_reasons
            draft = write_quietly(self._directory)
        if draft.report.wants_reasons(self._owes_reasons):
            explain_page(draft, self._until_stale)
        self._owes_reasons = False

    def _until_stale(self, items: Sequence[Item]) -> Iterator[Item]:
        for item in items:
            if self._page.is_stale:
                raise _OvertakenError
            yield item


if __name__ == "__main__":
    with speaking(sys.argv[1:]):
        Worker(Path(sys.argv[1])).run()
