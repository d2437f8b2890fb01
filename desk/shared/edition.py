"""The report that all the players' phones share. It is made once for each change, however many ask."""

import asyncio
import gzip
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from threading import Thread
from typing import TYPE_CHECKING, NamedTuple

from starlette.concurrency import run_in_threadpool

from swissopt.api.publishing import draft_report
from swissopt.desk import work
from swissopt.desk.shared.event import SharedEvent
from swissopt.formats.store import MemoryStore
from swissopt.models.errors import SwissoptError
from swissopt.models.messages import Voice
from swissopt.models.sections import sections_of
from swissopt.models.tournament import Tournament

if TYPE_CHECKING:
    from swissopt.reports.pages.why_views import Account

_LEAST_REST = 0.5  # seconds between two looks at the folder

Accounts = Mapping[str, "Account"]


class Page(NamedTuple):
    version: str
    html: bytes
    gzipped: bytes


class Edition:
    def __init__(self, event: SharedEvent) -> None:
        self.page: Page | None = None
        self.is_current = False  # while the folder does not read, the last page stays up
        self._event, self._reasons = event, _Reasons()
        self._made_from: object = None
        self._next_look = 0.0
        self._lock = asyncio.Lock()

    async def catch_up(self) -> None:
        """Phones that ask while the page is being made wait for that one page."""
        async with self._lock:
            if (start := time.monotonic()) >= self._next_look:
                await run_in_threadpool(self._look)
                # Resting as long as the work took leaves the computer to the director while results pour in.
                end = time.monotonic()
                self._next_look = end + max(_LEAST_REST, end - start)

    def _look(self) -> None:
        try:
            source = (self._event.version, self._reasons.finished)
            if source != self._made_from:
                store = MemoryStore(self._event.store.read())
                tournament = store.read().tournament
                self.page = work.compute(_page, tournament, self._reasons.of(store), self._event.voice)
                self._made_from = source
            self.is_current = True
        except (SwissoptError, OSError):
            self.is_current = False


class _Reasons:
    """Every player's reasons take solves, so they are found once for a pairing, behind the page."""

    def __init__(self) -> None:
        self.finished = 0
        self._known: tuple[object, Accounts] = (None, {})
        self._is_working = False

    def of(self, store: MemoryStore) -> Accounts:
        """Return the reasons if they are known, and otherwise none, while they are being found."""
        pairing, (known_pairing, known) = _pairing(store.read().tournament), self._known
        if pairing == known_pairing:
            return known
        if not self._is_working:
            self._is_working = True
            Thread(target=self._find, args=(pairing, store), daemon=True).start()
        return {}

    def _find(self, pairing: object, store: MemoryStore) -> None:
        found: Accounts = {}
        try:
            with suppress(SwissoptError):  # the page is of use without its reasons
                found = work.compute(_accounts, store)
        finally:
            self._known, self._is_working = (pairing, found), False
            self.finished += 1


def _pairing(tournament: Tournament) -> object:
    """Return all that the reasons rest on, which is everything but the current rounds' results."""
    rounds = [
        (section.rounds[:-1], [(game.board, game.white, game.black) for game in last.games], last.byes)
        for section in sections_of(tournament)
        for last in section.rounds[-1:]
    ]
    return tournament.settings, tournament.players, rounds


def _accounts(store: MemoryStore) -> Accounts:
    from swissopt.reports.pages.why_views import accounts  # the solver is slow to load

    # Without a folder, the draft does not ask whether report.html may be replaced.
    state = store.read()
    report = draft_report(MemoryStore(replace(state, places=replace(state.places, folder=None)))).value.report
    return accounts(report.explainers) if report.wants_reasons() else {}


def _page(tournament: Tournament, reasons: Accounts, voice: Voice) -> Page:
    from swissopt.reports.pages.report import Report, report_html  # pandas is slow to load
    from swissopt.reports.pages.wall import wall_of

    html = report_html(Report(wall_of(tournament), accounts=reasons), voice).encode(errors="replace")
    return Page(sha256(html).hexdigest()[:16], html, gzip.compress(html, 6))
