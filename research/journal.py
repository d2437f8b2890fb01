"""A comparison's folder: what it was run with, and a row for each tournament of each cell.

Rows are only ever appended, tournament by tournament and cell by cell, so that their count says where to
resume and an interruption can spoil no more than the last.
"""

import csv
import io
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path

from filelock import FileLock, Timeout

from swissopt.formats.single_file import write_file
from swissopt.models.errors import InputError, StorageError
from swissopt.research.metrics import METRICS
from swissopt.research.scenario import Scenario

Values = Mapping[str, float | None]

TIMED = "solve_seconds"
MEASURED = tuple(name for name in METRICS if name != TIMED)
ORIGIN = "run.json"

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
# Some spreadsheets start a new cell at a semicolon, even inside quotes.
_FORMULA = re.compile(r"(^|;)(?=[\s\"]*[=+\-@](?![\d.]*$))")
_ELSEWHERE = "Name another folder with --out, or delete this one to start again."


def deciding_versions() -> dict[str, str]:
    """The packages whose version could change a result."""
    return {package: version(package) for package in ("swissopt", "ortools", "numpy")}


class _Table:
    """One CSV file, whose rows name a tournament and a cell and then give numbers."""

    def __init__(self, path: Path, scenario: Scenario, columns: Sequence[str]) -> None:
        self.path = path
        self._columns = columns
        keys = list(dict.fromkeys(key for cell in scenario.cells for key, _ in cell.sweep))
        self._heading = _texts(["tournament", "variant", *keys, *columns]) + b"\n"
        self._cells = [
            _texts([cell.variant, *(dict(cell.sweep).get(key, "") for key in keys)])
            for cell in scenario.cells
        ]

    def _line(self, place: int, values: Values) -> bytes:
        index, cell = divmod(place, len(self._cells))
        numbers = ",".join(_number(values.get(column)) for column in self._columns)
        return b"%d,%s,%s\n" % (index + 1, self._cells[cell], numbers.encode())

    def append(self, place: int, values: Values) -> None:
        with self.path.open("ab") as file:
            file.write(self._line(place, values))

    def rows(self) -> Iterator[Values]:
        """Yield the finished rows, refusing any that `append` would not have written there."""
        with self.path.open("rb") as file:
            for number, line in enumerate(file, 1):
                if not line.endswith(b"\n"):
                    return
                if number > 1:
                    yield self._values(line, number)
                elif line != self._heading:
                    raise self._changed(number)

    def _values(self, line: bytes, number: int) -> Values:
        texts = line[:-1].split(b",")[-len(self._columns) :]
        try:
            values = {c: float(t) if t else None for c, t in zip(self._columns, texts, strict=True)}
        except ValueError:
            raise self._changed(number) from None
        if line != self._line(number - 2, values):
            raise self._changed(number)
        return values

    def _changed(self, number: int) -> InputError:
        return InputError(
            f"{self.path}, line {number}, is not as `compare` wrote it; a spreadsheet may have saved the "
            "file. Delete the file to have it written again, or name another folder with --out."
        )

    def mend(self, most: int | None = None) -> int:
        """Cut off an unfinished row and any beyond `most`, and return how many are left."""
        self.path.touch()
        count = sum(1 for _ in self.rows())
        count = count if most is None else min(count, most)
        with self.path.open("r+b") as file:
            if file.readline() != self._heading:
                file.seek(0)
                file.write(self._heading)
            file.truncate(file.tell() + sum(len(file.readline()) for _ in range(count)))
        return count


class Journal:
    """The results, and apart from them the solve times, which differ from run to run."""

    def __init__(self, folder: Path, scenario: Scenario) -> None:
        self._results = _Table(folder / "tournaments.csv", scenario, ("failed", "failed_round", *MEASURED))
        self._times = _Table(folder / "timing.csv", scenario, (TIMED,))
        self.count = self._results.mend()
        for place in range(self._times.mend(self.count), self.count):
            self._times.append(place, {})  # a lost time is no reason to play a tournament again

    def append(self, values: Values) -> None:
        self._times.append(self.count, values)
        self._results.append(self.count, values)
        self.count += 1

    def rows(self) -> Iterator[Values]:
        for results, times in zip(self._results.rows(), self._times.rows(), strict=True):
            yield {**results, **times}


@contextmanager
def open_journal(folder: Path, scenario: Scenario, seed: int) -> Iterator[Journal]:
    """Start or resume the folder's journal, and keep other runs out of it meanwhile."""
    if folder.exists() and not folder.is_dir():
        raise StorageError(f"{folder} is a file. Name a folder with --out.")
    origin = {"format": 1, "scenario": scenario.digest, "seed": seed, "versions": deciding_versions()}
    folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / ".lock")
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise StorageError(
            f"Another comparison is running in {folder}. Wait for it, or name another folder with --out."
        ) from None
    try:
        if (folder / ORIGIN).exists():
            _check_origin(folder, origin)
        else:
            _check_unused(folder)
            write_file(folder / ORIGIN, json.dumps(origin, indent=2) + "\n")
        yield Journal(folder, scenario)
    finally:
        lock.release()


def _check_unused(folder: Path) -> None:
    for name in ("tournaments.csv", "timing.csv", "summary.json", "report.html"):
        if (folder / name).exists():
            raise InputError(
                f"{folder} already holds {name}, and no {ORIGIN} to say where it came from. "
                "Name another folder with --out."
            )


def _check_origin(folder: Path, wanted: Mapping[str, object]) -> None:
    try:
        found = json.loads((folder / ORIGIN).read_bytes())
    except ValueError:
        found = None
    if not isinstance(found, dict) or found.keys() != wanted.keys() or found["format"] != wanted["format"]:
        raise InputError(f"{folder / ORIGIN} is not a record that this version wrote. {_ELSEWHERE}")
    differences = {
        "scenario": "another scenario, or of this one before it was changed",
        "seed": f"seed {found['seed']}, not {wanted['seed']}",
        "versions": f"other versions, {json.dumps(found['versions'])}",
    }
    for key, difference in differences.items():
        if found[key] != wanted[key]:
            raise InputError(f"{folder} holds results of {difference}. {_ELSEWHERE}")


def _number(value: float | None) -> str:
    """The shortest text that reads back as the same number."""
    return "" if value is None else repr(float(value)).removesuffix(".0")


def _texts(texts: Sequence[str]) -> bytes:
    """Write users' text as cells that stay on one line and that no spreadsheet runs."""
    line = io.StringIO()
    cells = (_FORMULA.sub(r"\1'", _CONTROL.sub(" ", text)) for text in texts)
    csv.writer(line, lineterminator="").writerow(cells)
    return line.getvalue().encode()
