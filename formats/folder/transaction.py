"""Change several files of a folder all together or not at all.

New contents and copies of the old ones are staged first. An undo manifest then names them, the files
are swapped in, and removing the manifest commits. Whoever finds a manifest puts the old files back.
"""

import errno
import hashlib
import json
import os
import shutil
import stat
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path, PurePath

from swissopt.formats.single_file import require_writable, swap_in
from swissopt.models.errors import StorageError
from swissopt.models.messages import Message, Warn, msg, sentences, warning

WORK = ".swissopt"


def is_interrupted(root: Path) -> bool:
    return os.path.lexists(_manifest(root))


def commit(root: Path, changes: Mapping[str, bytes | None], warn: Warn) -> None:
    """Write each file, or delete it for None. The caller holds the folder's lock."""
    if not all(map(_is_inside, changes)):
        raise ValueError(f"paths must be relative and inside the folder: {list(changes)}")
    for name in changes:
        require_writable(root / name)
    stage, target = _stage(root), root
    try:
        _clear(stage)
        stage.mkdir(parents=True)
        entries, found = [], {}
        for number, (name, new) in enumerate(changes.items()):
            target = root / name
            found[target] = old = _content(target)
            for suffix, data in (("old", old), ("new", new)):
                if data is not None:
                    _write(stage / f"{number}.{suffix}", data, like=target)
            entries.append([name, _digest(old), _digest(new)])
        _write(stage / "manifest", json.dumps(entries).encode())
        _sync(stage)
        (stage / "manifest").replace(_manifest(root))
        _sync(root / WORK)
        _require_unchanged(root, found)
        for number, (name, new) in enumerate(changes.items()):
            target = root / name
            if new is None:
                target.unlink(missing_ok=True)
            else:
                target.parent.mkdir(parents=True, exist_ok=True)
                swap_in(stage / f"{number}.new", target)
        for folder in {(root / name).parent for name in changes}:
            _sync(folder)
        _manifest(root).unlink()
    except (OSError, KeyboardInterrupt) as error:
        state = msg("Nothing was changed.")
        try:
            _undo(root, warn)
        except (OSError, StorageError):
            state = msg("The next command will put the folder back as it was.")
        if isinstance(error, KeyboardInterrupt):
            raise
        fault = msg("{file} could not be written: {cause}", file=str(target), cause=explain(error))
        raise StorageError(sentences(fault, state)) from error
    _sync(root / WORK)
    shutil.rmtree(stage, ignore_errors=True)


def recover(root: Path, warn: Warn) -> None:
    """Undo a write that was interrupted, if there was one. The caller holds the folder's lock."""
    if is_interrupted(root):
        try:
            _undo(root, warn)
        except OSError as error:
            raise StorageError(
                msg(
                    "An interrupted change to {folder} could not be undone: {cause}",
                    folder=str(root),
                    cause=explain(error),
                )
            ) from error
        warn(
            warning(
                "An earlier command was interrupted while it wrote to {folder}. Its change was undone.",
                folder=str(root),
            )
        )


def changed_meanwhile(file: Path) -> StorageError:
    return StorageError(
        msg("{file} changed while this command ran, so nothing was saved. Try again.", file=file)
    )


def explain(error: OSError) -> Message:
    """Return the cause of a failed write, and the remedy."""
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return msg("the disk is full. Free some space and try again.")
    return msg(
        "{reason}. Close any spreadsheet that has the tournament's files open, "
        "check that you may write to the folder, and try again.",
        reason=error.strerror or str(error),
    )


def _require_unchanged(root: Path, found: Mapping[Path, bytes | None]) -> None:
    """Staging waits for the disk, and a spreadsheet, which heeds no lock, may have saved meanwhile."""
    for file, data in found.items():
        if _content(file) != data:
            _manifest(root).unlink()
            raise changed_meanwhile(file)


def _undo(root: Path, warn: Warn) -> None:
    for number, (name, old, new) in enumerate(_entries(root)):
        target, backup = root / name, _stage(root) / f"{number}.old"
        now = _digest(_content(target))
        if now == old:
            continue
        if now != new:
            warn(
                warning(
                    "{file} was edited after a command was interrupted, so it was left as it is. Check it.",
                    file=str(target),
                )
            )
        elif old is None:
            target.unlink()
        else:
            swap_in(backup, target)  # a rename, so that undoing needs no free space
        _sync(target.parent)
    _manifest(root).unlink(missing_ok=True)
    shutil.rmtree(_stage(root), ignore_errors=True)


def _clear(stage: Path) -> None:
    """Remove what an earlier save left. Windows deletes a read-only file only once it is made writable."""
    for file in stage.glob("*"):
        with suppress(OSError):
            if not file.is_symlink():
                file.chmod(stat.S_IRWXU)
    shutil.rmtree(stage, ignore_errors=True)


def _entries(root: Path) -> list[tuple[str, str | None, str | None]]:
    data = _content(_manifest(root))
    with suppress(ValueError, TypeError):
        entries = [(name, old, new) for name, old, new in json.loads(b"[]" if data is None else data)]
        if all(_is_inside(name) for name, _, _ in entries):
            return entries
    raise StorageError(
        msg(
            "{file} is damaged, so an interrupted change cannot be undone. "
            "Check the tournament's files, then delete it.",
            file=str(_manifest(root)),
        )
    )


def _manifest(root: Path) -> Path:
    return root / WORK / "undo.json"


def _stage(root: Path) -> Path:
    return root / WORK / "stage"


def _is_inside(name: str) -> bool:
    path = PurePath(name)
    return bool(path.parts) and not path.anchor and ".." not in path.parts


def _content(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return None


def _digest(data: bytes | None) -> str | None:
    return None if data is None else hashlib.sha256(data).hexdigest()


def _write(path: Path, data: bytes, like: Path | None = None) -> None:
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    if like:
        with suppress(OSError):  # the file may be new, or the file system may have no permissions
            shutil.copymode(like, path)


def _sync(folder: Path) -> None:
    with suppress(OSError):  # Windows and some network drives cannot sync a folder
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
