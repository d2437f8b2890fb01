"""Rows in and out of CSV text, whichever separator it has."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING

from swissopt.formats.problems import located
from swissopt.formats.sheets.headings import HEADER_WITHIN, Layout
from swissopt.formats.sheets.limits import MAX_ROWS, check_extent
from swissopt.formats.text import encode
from swissopt.models.errors import InputError
from swissopt.models.messages import msg

if TYPE_CHECKING:
    from _csv import Reader

_SEPARATORS = ",;\t|"
_SEPARATOR_LINE = re.compile(r'"?sep=([,;\t|])"?[,;]*(?:\r\n|\r|\n)', re.IGNORECASE)
_RISKY = re.compile(r"'*[=+\-@]|'+#")
_GUARDED = re.compile(r"'+[=+\-@#]")
_HARMLESS = re.compile(r"[-+][\d ().,/+-]*")  # numbers and phone numbers


@dataclass(frozen=True)
class Dialect:
    """How a file was written, so that it is written back alike."""

    separator: str = ","
    prefix: str = ""  # Excel's line that names the separator
    newline: str = "\n"


def dialect_of(text: str, layout: Layout) -> Dialect:
    newline = "\r\n" if "\r\n" in text else "\n"
    if declared := _SEPARATOR_LINE.match(text):
        return Dialect(declared[1], declared[0], newline)
    return Dialect(_separator(text, layout), "", newline)


def write_rows(rows: Iterable[Sequence[str]], dialect: Dialect) -> bytes:
    out = io.StringIO()
    writer = csv.writer(out, delimiter=dialect.separator, lineterminator=dialect.newline)
    for cells in rows:
        writer.writerow(_guard(cell.replace("\r\n", "\n").replace("\r", "\n")) for cell in cells)
    return encode(dialect.prefix + out.getvalue())


def unguarded(text: str) -> str:
    """Return a cell without the apostrophe that kept a spreadsheet from running it."""
    return text[1:] if _GUARDED.match(text) else text


def _separator(text: str, layout: Layout) -> str:
    """The header settles it, unless several separators find as much there."""
    found = {separator: _fit(text, separator, layout, HEADER_WITHIN)[0] for separator in _SEPARATORS}
    best = [separator for separator in found if found[separator] == max(found.values())]
    return best[0] if len(best) == 1 else max(best, key=lambda s: _fit(text, s, layout, MAX_ROWS))


def _fit(text: str, separator: str, layout: Layout, depth: int) -> tuple[int, bool]:
    """How well a separator suits: the fields that it finds, then whether a lone column stays whole."""
    rows: list[list[str]] = []
    try:
        rows.extend(islice(_reader(text, separator), depth))
    except csv.Error:
        return layout.find_header(rows)[0], False  # the rows before the fault still show the header
    found, place = layout.find_header(rows)
    if not found:
        return 0, False
    # In a lone column "Smith, Ann" is one name, but "Smith,1500" is a row with a missing heading.
    return found, not any(len(cells) > len(rows[place]) for cells in rows[place:]) and not any(
        re.search(r"[,;\t|]\s*\d", cells[0]) for cells in rows[place:] if len(cells) == 1
    )


def _reader(text: str, separator: str) -> "Reader":
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)


def read_rows(text: str, name: str, dialect: Dialect) -> Iterator[tuple[int, list[str]]]:
    """Yield each row's cells with the line on which it starts."""
    text, first_line = text.removeprefix(dialect.prefix), 1 + bool(dialect.prefix)
    # The added last line comes back as a row of its own unless a quote was left open.
    reader = _reader(text + ("" if text.endswith(("\n", "\r")) else "\n") + "\0", dialect.separator)
    line = start = first_line
    try:
        for cells in reader:
            if cells == ["\0"]:
                return
            check_extent(name, line, len(cells))
            yield line, cells
            start, line = line, first_line + reader.line_num
    except csv.Error:
        start = line
    raise InputError(located(name, start, msg('a quote (") is opened and never closed. Close or remove it.')))


def _guard(text: str) -> str:
    """Keep a spreadsheet from running text as a formula."""
    start = text.lstrip()
    return "'" + start if _RISKY.match(start) and not _HARMLESS.fullmatch(start) else text
