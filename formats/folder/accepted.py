"""`accepted.json`: the warnings that the director has read and does not want to hear again."""

import hashlib
import json
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from swissopt.formats.store import Filing, State
from swissopt.models.messages import Action, Argument, Joined, Message

NAME = "accepted.json"


class Accepted:
    """A warning is known by its catalog entry and its values, so it is the same one in every language."""

    def __init__(self, data: bytes, folder: Path | None) -> None:
        self._prefix = f"{folder}{os.sep}" if folder else ""
        self._keys: list[str] = []
        # A damaged file accepts nothing, which at worst repeats a warning.
        with suppress(ValueError, TypeError, LookupError, RecursionError):
            self._keys = [str(key) for key in json.loads(data)["warnings"]]

    @classmethod
    def of(cls, state: State) -> "Accepted":
        return cls(state.archive.get(NAME, b""), state.places.folder)

    @classmethod
    def in_folder(cls, folder: Path) -> "Accepted":
        """Read the file alone, for the warnings that come while the rest of the folder is being read."""
        with suppress(OSError):
            return cls((folder / NAME).read_bytes(), folder)
        return cls(b"", folder)

    def __bool__(self) -> bool:
        return bool(self._keys)

    def __contains__(self, message: Message) -> bool:
        return bool(self) and self.key(message) in self._keys

    def filing_for(self, messages: Iterable[Message]) -> Filing:
        """Return the file that accepts these warnings and no others."""
        return _filing(set(map(self.key, messages)))

    def filing_with(self, key: str) -> Filing:
        """Return the file that accepts one more warning."""
        return _filing({*self._keys, key})

    def key(self, message: Message) -> str:
        return hashlib.sha256(json.dumps(self._identity(message)).encode()).hexdigest()[:16]

    def _identity(self, value: object) -> object:
        if isinstance(value, Message):
            return [value.text, {name: self._identity(value.values[name]) for name in sorted(value.values)}]
        if isinstance(value, Joined):
            return [self._identity(part) for part in value.parts]
        if isinstance(value, Action | Argument):
            return None  # a remedy is advice, and no part of the situation
        # A file is the same one however the folder was typed, and on whichever computer.
        return str(value).removeprefix(self._prefix).replace(os.sep, "/")


def _filing(keys: set[str]) -> Filing:
    return {NAME: json.dumps({"warnings": sorted(keys)}, indent=1).encode() + b"\n" if keys else None}
