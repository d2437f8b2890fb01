"""Open a comparison's folder, to start, resume or widen it.

When the scenario gains cells, the tables move into a folder under `.earlier`, and are written anew with the
rows from there. Every table always lies beside a `run.json` that describes it, so a kill spoils nothing.
"""

import shutil
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from itertools import count, product
from pathlib import Path

from filelock import FileLock, Timeout

from swissopt.formats.single_file import remove_abandoned_drafts
from swissopt.models.errors import InputError, StorageError
from swissopt.models.messages import Argument, Warn, msg, verbatim
from swissopt.research.results.journal import Earlier, Journal, table_names
from swissopt.research.results.layout import RESULTS, Layout
from swissopt.research.results.origin import (
    ORIGIN,
    Origin,
    check_cells,
    check_origin,
    other_scenario,
    read_origin,
    write_origin,
)
from swissopt.research.results.tables import FileTable, csv_path, open_table

_EARLIER = ".earlier"
_OUTDATED = "outdated"
_WRITTEN = ("tournaments.csv", "timing.csv", "summary.json", "report.html")
_OUT = Argument("out")


@contextmanager
def open_journal(folder: Path, wanted: Origin, layout: Layout, warn: Warn) -> Iterator[Journal]:
    """Give the folder's journal, and keep other runs out of it meanwhile."""
    with _locked(folder):
        tables = _tables(folder, wanted, layout, warn)
        with ExitStack() as stack:
            earlier = defaultdict(list)
            for (place, former), name in product(_earlier(folder), tables):
                table = Earlier(open_table(place, name, former), former)
                earlier[name].append(stack.enter_context(closing(table)))
            journal = Journal(layout, tables, earlier)
            yield journal
        if (folder / _EARLIER).exists() and journal.has_copied_all():
            shutil.rmtree(folder / _EARLIER)


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    if folder.exists() and not folder.is_dir():
        raise StorageError(msg("{folder} is a file. Name a folder with {out}.", folder=str(folder), out=_OUT))
    folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / ".lock")
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise StorageError(
            msg(
                "Another comparison is running in {folder}. Wait for it, or name another folder with {out}.",
                folder=str(folder),
                out=_OUT,
            )
        ) from None
    try:
        remove_abandoned_drafts(folder)
        yield
    finally:
        lock.release()


def _tables(folder: Path, wanted: Origin, layout: Layout, warn: Warn) -> dict[str, FileTable]:
    """Return the tables, ready to be appended to. Every refusal comes before the first change."""
    found = read_origin(folder) if (folder / ORIGIN).exists() else None
    if found is None:
        _check_unused(folder, [*_WRITTEN, *(f"{name}.csv" for name in wanted.keep)])
        # Somebody who deleted the visible files means to start again, perhaps with another seed.
        shutil.rmtree(folder / _EARLIER, ignore_errors=True)
    else:
        check_origin(folder, found, wanted)
        _check_unused(folder, [f"{name}.csv" for name in wanted.keep - found.keep])
        if found.layout is None:
            _set_aside_outdated(folder, layout, warn)
        else:
            wanted = replace(wanted, keep=wanted.keep | _still_kept(folder, found.keep))
            if found.layout != layout:
                for place, former in [(folder, found.layout), *_earlier(folder)]:
                    played = former.cells[: open_table(place, RESULTS, former).count]
                    check_cells(folder, played, former, layout)
                _set_aside(folder, found, found.layout)
    tables = {name: open_table(folder, name, layout) for name in table_names(wanted.keep)}
    if found != wanted:
        write_origin(folder, wanted, layout)
    for table in tables.values():
        table.mend()
    return tables


def _check_unused(folder: Path, names: Sequence[str]) -> None:
    for name in names:
        if (folder / name).exists():
            raise InputError(
                msg(
                    "{folder} already holds {name}, and no {record} says where it came from. "
                    "Name another folder with {out}.",
                    folder=str(folder),
                    name=name,
                    record=ORIGIN,
                    out=_OUT,
                )
            )


def _still_kept(folder: Path, names: Collection[str]) -> set[str]:
    """A raw table grows with the results until its file is deleted, so that it never falls behind them."""
    places = [folder, *(place for place, _ in _earlier(folder))]
    return {name for name in names if any(csv_path(place, name).exists() for place in places)}


def _earlier(folder: Path) -> list[tuple[Path, Layout]]:
    places = sorted(record.parent for record in (folder / _EARLIER).glob(f"*/{ORIGIN}"))
    return [(place, layout) for place in places if (layout := read_origin(place).layout)]


def _set_aside(folder: Path, origin: Origin, layout: Layout) -> None:
    tables = [open_table(folder, name, layout) for name in table_names(origin.keep)]
    place = next(path for number in count(1) if not (path := folder / _EARLIER / str(number)).exists())
    place.mkdir(parents=True)
    write_origin(place, origin, layout)
    _move([file.name for table in tables for file in table.files()], folder, place)


def _set_aside_outdated(folder: Path, layout: Layout, warn: Warn) -> None:
    """Format 1 broke open ties by rating, so its rows cannot be mixed with new ones."""
    if (results := csv_path(folder, RESULTS)).exists():
        prefixes = tuple(layout.prefix(place) for place in range(len(layout.cells)))
        with results.open("rb") as file:
            if any(line.startswith(b"1,") and not line.startswith(prefixes) for line in file):
                raise other_scenario(folder)
    place = folder / _OUTDATED
    names = [name for name in (*_WRITTEN, "plots", ORIGIN) if (folder / name).exists()]
    _check_unused(place, names)
    place.mkdir(exist_ok=True)
    _move(names, folder, place)
    notice = (
        f"{folder} holds results of an earlier version, which broke open ties by rating. "
        f"They are now in {place}, and the tournaments are played again."
    )
    warn(verbatim(notice).as_warning())


def _move(names: Sequence[str], folder: Path, place: Path) -> None:
    for name in names:
        if (folder / name).exists():
            (folder / name).replace(place / name)
