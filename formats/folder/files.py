"""Which files of a folder hold a tournament, whatever their letter case and their format."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from swissopt.formats.text import read_bytes
from swissopt.models.errors import InputError, LimitError, StorageError
from swissopt.models.limits import MAX_ROUNDS
from swissopt.models.messages import msg

PLAYERS = re.compile(r"players\.(csv|xlsx)", re.IGNORECASE)
SETTINGS = re.compile(r"tournament\.toml", re.IGNORECASE)
ROUND = re.compile(r"(?:round|r)?[ _-]?([0-9]+)(?:\.csv)?\.(?:csv|xlsx)", re.IGNORECASE)
_TRAILS = re.compile(r"corrections(-unreadable-[0-9]+)?\.csv|accepted\.json|check-in\.json")
_RECORDS = re.compile(r".*\.known\.json")
_COPIES = re.compile(r"[0-9].*")
_SLIPS = re.compile(r"[0-9]+\.jsonl")


def matching(folder: Path, pattern: re.Pattern[str]) -> list[Path]:
    try:
        return sorted(file for file in folder.iterdir() if pattern.fullmatch(file.name))
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise StorageError(
            msg(
                "{folder} could not be read: {cause}. Check its permissions.",
                folder=folder,
                cause=error.strerror,
            )
        ) from error


def round_files(root: Path) -> dict[int, list[Path]]:
    """Return each round's files. There are two where a spreadsheet has saved a copy in its own format."""
    found: dict[int, list[Path]] = {}
    for file in matching(root / "rounds", ROUND):
        found.setdefault(int(re.sub(r"\D", "", file.name)), []).append(file)
    return dict(sorted(found.items()))


def documents(root: Path) -> Iterator[tuple[str, bytes]]:
    """Yield the archive: the trail, accepted warnings, slips, records, and the rounds taken back."""
    for file in matching(root, _TRAILS):
        yield file.name, read_bytes(file)
    for file in matching(root / "slips", _SLIPS):
        yield f"slips/{file.name}", read_bytes(file)
    for file in (*matching(root / "rounds", _RECORDS), *matching(root / "unpaired", _COPIES)):
        try:
            data = read_bytes(file)
        except (LimitError, StorageError):
            data = b""  # it then counts as damaged, which stops no round
        if file.is_file():
            yield file.relative_to(root).as_posix(), data


def require_no_gaps(rounds: Mapping[int, list[Path]]) -> None:
    for expected, (number, files) in enumerate(rounds.items(), start=1):
        if number != expected:
            raise InputError(
                msg(
                    "{file} is round {round}, but there is no round {missing} before it. "
                    "Rounds are numbered from 1 without gaps: restore {name} or rename this file.",
                    file=files[0],
                    round=number,
                    missing=expected,
                    name=f"{expected:02}.csv",
                )
            )
        if number > MAX_ROUNDS:
            raise LimitError(
                msg("{file} is past the limit of {limit} rounds.", file=files[0], limit=MAX_ROUNDS)
            )


def require_alike(files: Sequence[Path], contents: Sequence[object]) -> None:
    for file, content in zip(files, contents, strict=True):
        if content != contents[0]:
            raise InputError(
                msg(
                    "{one} and {other} differ. Keep the right one and move the other away.",
                    one=files[0],
                    other=file,
                )
            )
