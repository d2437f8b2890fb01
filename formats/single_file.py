"""Write one file that is no part of a folder's transaction, all at once or not at all."""

import io
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from swissopt.models.errors import StorageError
from swissopt.models.messages import Message, msg

_MOST_LINKS = 40  # as many as Linux follows


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Give a draft that takes the file's place if the block ends well, and is dropped if not."""
    if _descriptor(path) is None:
        if is_stream(path):
            raise _unwritten(path, msg("it is not an ordinary file"))
        with _drafted(path) as file:
            yield file
    else:
        held = io.BytesIO()
        yield held
        _write_through(path, held.getvalue())


@contextmanager
def _drafted(path: Path) -> Iterator[BinaryIO]:
    target = Path(os.path.realpath(path))
    draft = target.parent / f".swissopt-{os.urandom(6).hex()}.tmp"
    try:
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
    if is_stream(path):
        _write_through(path, data)
    else:
        with _drafted(path) as file:
            file.write(data)


def is_stream(path: Path) -> bool:
    """Whether the path must be written to, never replaced: a pipe, a device or a name like /dev/stdout."""
    try:
        return _descriptor(path) is not None or (path.exists() and not path.is_file())
    except OSError:
        return False  # the attempt to write it will say what is wrong


def _descriptor(path: Path) -> int | None:
    """Return the open file that a name such as /dev/stdout stands for, through any links."""
    folder = os.path.realpath("/dev/fd")
    with suppress(OSError):  # the path is no link
        for _ in range(_MOST_LINKS):
            if path.name.isdecimal() and os.path.realpath(path.parent) == folder and path.exists():
                return int(path.name)
            path = path.parent / path.readlink()
    return None


def _write_through(path: Path, data: bytes) -> None:
    # Opening /dev/stdout anew would empty a file that the shell appends to, so its descriptor is used.
    descriptor = _descriptor(path)
    try:
        sys.stdout.flush()
        with path.open("wb") if descriptor is None else open(descriptor, "wb", closefd=False) as file:
            file.write(data)
    except OSError as error:
        raise _unwritten(path, error) from error


def _unwritten(path: Path, cause: OSError | Message) -> StorageError:
    return StorageError(
        msg(
            "{file} could not be written: {reason}. "
            "Check that its folder exists, that you may write there, and that no other program has it open.",
            file=str(path),
            reason=cause.strerror or str(cause) if isinstance(cause, OSError) else cause,
        )
    )
