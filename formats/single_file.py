"""Write one file that lies outside any tournament folder."""

import os
import stat
from contextlib import suppress
from pathlib import Path

from swissopt.models.errors import StorageError


def write_file(path: Path, text: str) -> None:
    """Replace the file with this text in UTF-8, all at once or not at all."""
    data = text.encode("utf-8", errors="replace")
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # a pipe or a device must be written to, never replaced
        else:
            _replace(Path(os.path.realpath(path)), data)
    except OSError as error:
        raise StorageError(
            f"{path} could not be written: {error.strerror or error}. "
            "Check that its folder exists, that you may write there, and that no other program has it open."
        ) from error


def _replace(path: Path, data: bytes) -> None:
    draft = path.with_name(f".swissopt-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):  # the file may be new, or the file system may have no permissions
            draft.chmod(stat.S_IMODE(path.stat().st_mode))
        draft.replace(path)
    finally:
        with suppress(OSError):  # a draft that stays behind must not change the outcome
            draft.unlink()
