"""Write a page or a workbook piece by piece, so that a large one is never held in memory."""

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
        raise StorageError(
            f"{path} could not be written: {error.strerror or error}. "
            "Check that its folder exists, that you may write there, and that no other program has it open."
        ) from error
    finally:
        with suppress(OSError):  # a draft that stays behind must not change the outcome
            draft.unlink()
