"""One tournament as an `Event` over either kind of store."""

from typing import NamedTuple

from swissopt.api.event.core import event_over
from swissopt.formats.folder.store import Folder
from swissopt.formats.store import MemoryStore, State


class Held(NamedTuple):
    event: object
    store: object
    warnings: list


def event_in(kind, tournament, path):
    """Keep a tournament in "memory", or in a "folder" at `path`."""
    warnings = []
    store = (
        MemoryStore(State(tournament))
        if kind == "memory"
        else Folder.create(path, tournament, warnings.append)
    )
    return Held(event_over(store, warnings.append), store, warnings)
