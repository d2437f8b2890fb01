"""Write one file that is no part of a folder's transaction, all at once or not at all."""

import io
import os
import re
import shutil
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from swissopt.models.errors import StorageError
from swissopt.models.messages import Message, msg

if sys.platform != "win32":
    import fcntl

_DRAFT = re.compile(r"\.swissopt-[0-9a-f]{12}\.tmp")
_RENAMED_WITHIN = 2.0  # seconds after a draft is closed
_PAUSES = (0.01, 0.03, 0.1, 0.3)  # seconds between tries at a file that is in use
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


def require_writable(path: Path) -> None:
    """Refuse a file that is marked read-only. Windows would not replace it, but other systems would."""
    with suppress(OSError):  # the file may be new
        if not path.stat().st_mode & stat.S_IWUSR:
            raise StorageError(
                msg(
                    "{file} is read-only, so nothing was changed. Make it writable (on Windows, clear "
                    "Read-only in its Properties) and try again.",
                    file=str(path),
                )
            )


def remove_abandoned_drafts(folder: Path) -> None:
    """Remove the drafts of writers that were killed, and leave those that are being written."""
    with suppress(OSError):
        for draft in [file for file in folder.iterdir() if _DRAFT.fullmatch(file.name)]:
            with suppress(OSError):  # its writer is alive, or has just finished
                _remove_unless_held(draft)


def _remove_unless_held(draft: Path) -> None:
    if sys.platform == "win32":
        # Windows deletes no file that is open, but a writer has to close its draft just before renaming it.
        if abs(time.time() - draft.stat().st_mtime) > _RENAMED_WITHIN:
            draft.chmod(stat.S_IWRITE)
            draft.unlink()
    elif draft.is_file():
        with draft.open("rb") as file:
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
            draft.unlink()


@contextmanager
def _drafted(path: Path) -> Iterator[BinaryIO]:
    require_writable(path)
    target = Path(os.path.realpath(path))
    draft = target.parent / f".swissopt-{os.urandom(6).hex()}.tmp"
    try:
        with _held(draft) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
            with suppress(OSError):  # the file may be new, or the file system may have no permissions
                shutil.copymode(target, draft)
            if sys.platform == "win32":
                os.utime(draft)
                file.close()
            swap_in(draft, target)
    except OSError as error:
        raise _unwritten(path, error) from error
    finally:
        with suppress(OSError):  # a draft that stays behind must not change the outcome
            draft.unlink()


def swap_in(new: Path, target: Path) -> None:
    """Put one file in another's place.

    Windows refuses while any program has the old one open, if only to read it. The desk does so for a moment
    in every second, to see whether the folder has changed, so a refusal counts only once it has lasted.
    """
    for pause in _PAUSES:
        try:
            new.replace(target)
        except PermissionError as error:
            if not getattr(error, "winerror", None):
                raise
            time.sleep(pause)
        else:
            return
    new.replace(target)


def _held(draft: Path) -> BinaryIO:
    """Open a new draft with a lock, which the system releases if this process is killed."""
    while True:
        file = draft.open("xb")
        if sys.platform != "win32":
            with suppress(OSError):  # where there are no locks, nobody removes drafts either
                fcntl.flock(file, fcntl.LOCK_EX)
        if draft.exists():
            return file
        file.close()  # another command removed it in the moment before it was locked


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
