"""`Event`: one tournament, in a folder or in memory, with a method for all that a command can do."""

from collections.abc import Callable
from dataclasses import replace
from os import PathLike

from swissopt.api.event import arguments
from swissopt.api.event.attendance import AttendancePart
from swissopt.api.event.audit import AuditPart
from swissopt.api.event.configuring import ConfiguringPart
from swissopt.api.event.entries import EntriesPart
from swissopt.api.event.explaining import ExplainingPart
from swissopt.api.event.exporting import ExportingPart
from swissopt.api.event.importing import ImportingPart
from swissopt.api.event.line_ups import LineUpsPart
from swissopt.api.event.preparation import PreparationPart
from swissopt.api.event.prizes import PrizesPart
from swissopt.api.event.publishing import PublishingPart
from swissopt.api.event.ranking import RankingPart
from swissopt.api.event.results import ResultsPart
from swissopt.api.event.rounds import RoundsPart
from swissopt.api.event.rulings import RulingsPart
from swissopt.api.event.school_teams import SchoolTeamsPart
from swissopt.api.event.teams import TeamsPart
from swissopt.api.wall import WatchedFolder
from swissopt.formats.folder.store import Folder
from swissopt.formats.settings.writer import with_rules_file
from swissopt.formats.store import Store


class Event(
    PreparationPart,
    ConfiguringPart,
    EntriesPart,
    AttendancePart,
    ImportingPart,
    RoundsPart,
    ResultsPart,
    TeamsPart,
    LineUpsPart,
    RulingsPart,
    SchoolTeamsPart,
    PrizesPart,
    RankingPart,
    ExplainingPart,
    AuditPart,
    PublishingPart,
    ExportingPart,
):
    """A tournament, as `open_tournament`, `new_tournament` and `read_trf` return it.

    On a folder every call reads the files afresh and saves at once, so commands and hand edits can come in
    between.
    """

    def __init__(self, path: str | PathLike[str] = ".", *, warn: Callable[[str], None] | None = None) -> None:
        self._warn = arguments.listener("warn", warn)
        self._store = WatchedFolder(arguments.path("path", path).absolute(), self._tell)
        self._store.read()

    def __repr__(self) -> str:
        return f"Event({str(self._store.path)!r})" if isinstance(self._store, Folder) else "<Event in memory>"

    def save(self, path: str | PathLike[str]) -> "Event":
        """Write the event to a new folder, with its records and its trail, and return that folder's event."""
        folder, state = arguments.path("path", path), self._store.read()
        settings, rules = with_rules_file(state.tournament.settings)
        Folder.create(
            folder, replace(state.tournament, settings=settings), self._tell, extra={**state.archive, **rules}
        )
        return Event(folder, warn=self._warn)


def event_over(store: Store, warn: Callable[[str], None] | None = None) -> Event:
    """Return an event that is kept in this store."""
    event = Event.__new__(Event)
    event._store, event._warn = store, warn
    return event


def open_tournament(path: str | PathLike[str] = ".", *, warn: Callable[[str], None] | None = None) -> Event:
    """Open a tournament folder. Warnings go to `warn`, or else to Python's `warnings`."""
    return Event(path, warn=warn)
