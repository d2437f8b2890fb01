"""Tell cheaply whether any of a folder's files has changed."""

import hashlib
import os
import time
from contextlib import suppress
from pathlib import Path

_FOLDERS = ("", "rounds", "slips", "unpaired")
_SUFFIXES = (".csv", ".xlsx", ".toml", ".json", ".jsonl", ".tml", ".toml.txt", ".csv.txt")
_MOST_HASHED = 2**20  # bytes of one file
_TRUSTED = 1.0  # seconds

_Signature = tuple[str, int, int, int]


class Version:
    """A text that changes whenever the tournament's files do. Threads may share it.

    A memory stick keeps times to two seconds, and 1-0 is as long as 0-1. So times and sizes are trusted only
    for a moment, after which the tables are read again.
    """

    def __init__(self, root: Path) -> None:
        self._folders = [root / name for name in _FOLDERS]
        self._last: tuple[list[_Signature], float, str] | None = None

    def __call__(self) -> str:
        signatures, now, last = self._signatures(), time.monotonic(), self._last
        if last and last[0] == signatures and now - last[1] < _TRUSTED:
            return last[2]
        digest = hashlib.sha256(repr(signatures).encode())
        for path, size, *_ in signatures:
            if size <= _MOST_HASHED and path.lower().endswith((".csv", ".toml")):
                with suppress(OSError):
                    digest.update(Path(path).read_bytes())
        text = digest.hexdigest()[:16]
        self._last = (signatures, now, text)
        return text

    def _signatures(self) -> list[_Signature]:
        found = []
        for folder in self._folders:
            with suppress(OSError), os.scandir(folder) as entries:
                for entry in entries:
                    if entry.name.lower().endswith(_SUFFIXES):
                        with suppress(OSError):  # it may be replaced at this very moment
                            stat = entry.stat()
                            found.append((entry.path, stat.st_size, stat.st_mtime_ns, stat.st_ino))
        return sorted(found)
