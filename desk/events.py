"""The tournament folders that a desk serves."""

from pathlib import Path

from swissopt.api.kept_open import KeptOpen
from swissopt.formats.folder.files import PLAYERS, matching
from swissopt.formats.folder.language import language_in
from swissopt.formats.store import Store
from swissopt.models.errors import InputError
from swissopt.models.messages import Warn, msg


class Events:
    """The folders directly under `root`, or just the one folder that the desk was opened on."""

    def __init__(self, directory: Path, language: str | None = None) -> None:
        self.language = language  # the one that outweighs each event's own
        if not directory.is_dir():
            raise InputError(
                msg(
                    "There is no folder {folder}. Name a tournament folder, or a folder to keep them in.",
                    folder=directory,
                )
            )
        directory = directory.resolve()
        self._open: dict[str, KeptOpen] = {}
        self.only = directory.name if matching(directory, PLAYERS) else None
        self.root = directory.parent if self.only else directory

    def names(self) -> list[str]:
        if self.only:
            return [self.only]
        return sorted(path.name for path in self.root.iterdir() if _is_event(path))

    def path(self, name: str) -> Path | None:
        """Return an event's folder. The name comes from an address, so it must be one that is listed."""
        if self.only:
            return self.root / name if name == self.only else None
        return next((path for path in self.root.iterdir() if path.name == name and _is_event(path)), None)

    def store(self, name: str, warn: Warn) -> Store:
        return self._kept_open(name).store(warn)

    def language_of(self, name: str | None) -> str | None:
        return self.language or (language_in(self.root / name) if name else None)

    def version(self, name: str) -> str:
        """Return a text that changes whenever one of the event's own files does."""
        return self._kept_open(name).version()

    def close(self) -> None:
        for folder in list(self._open.values()):
            folder.refresh_wall()

    def _kept_open(self, name: str) -> KeptOpen:
        return self._open.get(name) or self._open.setdefault(name, KeptOpen(self.root / name))


def _is_event(path: Path) -> bool:
    try:
        return any(PLAYERS.fullmatch(file.name) for file in path.iterdir())
    except OSError:
        return False
