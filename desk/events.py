"""The tournament folders that a desk serves."""

import hashlib
from pathlib import Path

from swissopt.api.wall import WatchedFolder
from swissopt.formats.folder.files import PLAYERS, matching
from swissopt.formats.folder.language import language_in
from swissopt.formats.store import Store
from swissopt.models.messages import Warn


class Events:
    """The folders directly under `root`, or just the one folder that the desk was opened on."""

    def __init__(self, directory: Path, language: str | None = None) -> None:
        self.language = language  # the one that outweighs each event's own
        directory = directory.resolve()
        self.only = directory.name if matching(directory, PLAYERS) else None
        self.root = directory.parent if self.only else directory

    def names(self) -> list[str]:
        if self.only:
            return [self.only]
        return sorted(path.name for path in self.root.iterdir() if _is_event(path))

    def path(self, name: str) -> Path | None:
        return self.root / name if name in self.names() else None

    def store(self, name: str, warn: Warn) -> Store:
        return WatchedFolder(self.root / name, warn)

    def language_of(self, name: str | None) -> str | None:
        return self.language or (language_in(self.root / name) if name else None)

    def version(self, name: str) -> str:
        """Return a text that changes whenever one of the event's own files does."""
        folder = self.root / name
        files = (file for file in (*folder.iterdir(), *folder.glob("rounds/*")) if file.suffix in _KEPT)
        facts = sorted((file.name, (stat := file.stat()).st_mtime_ns, stat.st_size) for file in files)
        return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]


_KEPT = (".csv", ".xlsx", ".toml", ".json")


def _is_event(path: Path) -> bool:
    try:
        return any(PLAYERS.fullmatch(file.name) for file in path.iterdir())
    except OSError:
        return False
