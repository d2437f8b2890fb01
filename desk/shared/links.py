"""The helpers' links of one event.

The folder keeps only a digest of each link's token, so whoever is sent the folder learns no link. The
tokens themselves last as long as the desk runs, which is long enough to print them.
"""

import json
import secrets
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from swissopt.formats.folder.transaction import WORK
from swissopt.formats.single_file import write_file
from swissopt.models.errors import InputError, LimitError, StorageError
from swissopt.models.messages import msg
from swissopt.models.players import fold
from swissopt.reports.text import printable

LONGEST_NAME = 40
MOST_HELPERS = 50


class Helper(NamedTuple):
    name: str
    token: str | None  # None if the link was made before this desk was opened


class Links:
    def __init__(self, folder: Path) -> None:
        self._file = folder / WORK / "helpers.json"
        self._tokens: dict[str, str] = {}  # by digest
        self._lock = Lock()

    def helpers(self) -> list[Helper]:
        return [Helper(name, self._tokens.get(digest)) for digest, name in self._read().items()]

    def holder(self, token: str) -> str | None:
        """Return whose link this is. The file is read each time, so that a revocation holds at once."""
        try:
            return self._read().get(_digest(token))
        except StorageError:
            return None

    def make(self, name: str) -> str:
        """Return the token of a new helper's link."""
        name = " ".join(printable(name).split())
        if not 0 < len(name) <= LONGEST_NAME:
            raise InputError(msg("Give the helper a name of at most {limit} characters.", limit=LONGEST_NAME))
        with self._lock:
            names = self._read()
            if fold(name) in map(fold, names.values()):
                raise InputError(
                    msg("{name} already has a link. Renew it, or choose another name.", name=name)
                )
            if len(names) >= MOST_HELPERS:
                raise LimitError(
                    msg("At most {limit} helpers can have links. Revoke one.", limit=MOST_HELPERS)
                )
            token = secrets.token_urlsafe(16)
            self._write(names | {_digest(token): name})
            self._tokens[_digest(token)] = token
        return token

    def revoke(self, name: str) -> None:
        with self._lock:
            self._write({digest: holder for digest, holder in self._read().items() if holder != name})

    def revoke_all(self) -> None:
        with self._lock:
            self._write({})

    def _read(self) -> dict[str, str]:
        try:
            return {digest: str(name) for digest, name in json.loads(self._file.read_bytes()).items()}
        except FileNotFoundError:
            return {}
        except (OSError, ValueError, AttributeError) as error:
            damaged = msg(
                "The list of helpers cannot be read, so no link works. Revoke all, and make new ones."
            )
            raise StorageError(damaged) from error

    def _write(self, names: dict[str, str]) -> None:
        with suppress(OSError):  # writing the file will say what is wrong
            self._file.parent.mkdir(exist_ok=True)
        write_file(self._file, json.dumps(names, indent=1))


def _digest(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()
