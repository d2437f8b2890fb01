"""Write one file that is no part of a folder's transaction, all at once or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from swissopt.models.errors import StorageError


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Give a draft that takes the file's place if the block ends well, and is dropped if not."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".swissopt-{os.urandom(6).hex()}.tmp"
    try:
        if target.exists() and not target.is_file():
            raise OSError("it is not an ordinary file")
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):  # the file may be new, or the file system may have no permissions
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise _unwritten(path, error) from error
    finally:
        with suppress(OSError):  # a draft that stays behind must not change the outcome
            draft.unlink()


def write_file(path: Path, text: str) -> None:
    """Replace the file with this text in UTF-8."""
    data = text.encode("utf-8", errors="replace")
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # a pipe or a device must be written to, never replaced
            return
    except OSError as error:
        raise _unwritten(path, error) from error
    with replacing(path) as file:
        file.write(data)


def _unwritten(path: Path, error: OSError) -> StorageError:
    return StorageError(
        f"{path} could not be written: {error.strerror or error}. "
        "Check that its folder exists, that you may write there, and that no other program has it open."
    )
