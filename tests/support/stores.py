"""One tournament as an `Event` over either kind of store."""

from typing import NamedTuple

from swissopt.api.event.entries import EntriesPart
from swissopt.api.event.preparation import PreparationPart
from swissopt.formats.folder.store import Folder
from swissopt.formats.store import MemoryStore, State


class Held(NamedTuple):
    event: object
    store: object
    warnings: list


class Parts(EntriesPart, PreparationPart):
    def __init__(self, store, warn):
        self._store, self._warn = store, warn


def event_in(kind, tournament, path):
    """Keep a tournament in "memory", or in a "folder" at `path`."""
    warnings = []
    store = (
        MemoryStore(State(tournament))
        if kind == "memory"
        else Folder.create(path, tournament, warnings.append)
    )
    return Held(Parts(store, warnings.append), store, warnings)
