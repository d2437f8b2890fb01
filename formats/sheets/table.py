"""A table in a CSV or xlsx file, which can be edited without disturbing the rest of the file."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice, repeat
from typing import TYPE_CHECKING

from swissopt.formats.problems import Problems
from swissopt.formats.sheets.headings import HEADER_WITHIN, MAX_COLUMNS, Layout, heading_key
from swissopt.formats.text import Warn, clean, decode, encode
from swissopt.models.errors import InputError, LimitError
from swissopt.models.limits import MAX_PLAYERS

if TYPE_CHECKING:
    from _csv import Reader

MAX_ROWS = 10 * MAX_PLAYERS

_SEPARATORS = ",;\t|"
_SEPARATOR_LINE = re.compile(r'"?sep=([,;\t|])"?[,;]*(?:\r\n|\r|\n)', re.IGNORECASE)
_RISKY = re.compile(r"'*[=+\-@]|'+#")
_GUARDED = re.compile(r"'+[=+\-@#]")
_HARMLESS = re.compile(r"[-+][\d ().,/+-]*")  # numbers and phone numbers
FORMULA_ERROR = re.compile(r"#(?:N/A|Δ/Υ|[^\W\d_]+(?:/0)?[!?;])|Err:\d{3}")


@dataclass(eq=False)
class Row:
    line: int  # 0 for a row that is not in the file yet
    cells: list[str]
    comment: bool = False


@dataclass
class Table:
    name: str
    above: list[Row]
    header: Row
    body: list[Row] = field(default_factory=list)
    columns: dict[str, int] = field(default_factory=dict)
    separator: str = ","
    prefix: str = ""
    newline: str = "\n"
    workbook: tuple[bytes, str] | None = None  # the xlsx file, and the title of the sheet

    @classmethod
    def blank(cls, name: str, fields: Sequence[str]) -> "Table":
        return cls(name, [], Row(0, list(fields)), columns={f: place for place, f in enumerate(fields)})

    def records(self) -> list[Row]:
        """The rows that hold something in a known column."""
        names = [name for name in self.columns if name != "board"]
        return [row for row in self.body if not row.comment and self._holds_any(row, names)]

    def _holds_any(self, row: Row, names: Sequence[str]) -> bool:
        return any(map(self.get, repeat(row), names))

    def own_columns(self) -> dict[int, str]:
        """The director's own headings, by place."""
        known = set(self.columns.values())
        headings = enumerate(map(clean, self.header.cells))
        return {place: text for place, text in headings if text and place not in known}

    def get(self, row: Row, name: str) -> str:
        place = self.columns.get(name)
        return "" if place is None or place >= len(row.cells) else clean(row.cells[place])

    def put(self, row: Row, name: str, text: str) -> None:
        """Set a field, adding its column if it is needed."""
        if name not in self.columns:
            if not text:
                return
            self.columns[name] = self.add_column(name)
        self.put_at(row, self.columns[name], text)

    def put_at(self, row: Row, place: int, text: str) -> None:
        row.cells += [""] * (place + 1 - len(row.cells))
        row.cells[place] = text

    def add_column(self, heading: str) -> int:
        self.header.cells.append(heading)
        return len(self.header.cells) - 1

    def arrange(self, before: Sequence[Row], after: Sequence[Row]) -> None:
        """Put the records `after` where those `before` stood. Comments and empty rows stay."""
        slots, waiting = set(before), iter(after)
        body: list[Row] = []
        end = 0
        for row in self.body:
            taken = next(waiting, None) if row in slots else row
            if taken is not None:
                body.append(taken)
            if row in slots:
                end = len(body)
        body[end:end] = waiting
        self.body = body

    def render(self) -> bytes:
        rows = [*self.above, self.header, *self.body]
        if self.workbook:
            from swissopt.formats.sheets.workbooks import rewrite

            for row in self.body:
                if not row.comment and _is_comment(row.cells):
                    row.cells[0] = "'" + row.cells[0].lstrip()
            return rewrite(*self.workbook, self.name, rows, set(self.columns.values()))
        out = io.StringIO()
        writer = csv.writer(out, delimiter=self.separator, lineterminator=self.newline)
        for place, row in enumerate(rows):
            cells = [_guard(cell.replace("\r\n", "\n").replace("\r", "\n")) for cell in row.cells]
            if place > len(self.above) and not row.comment and any(cells):
                cells += [""] * (len(self.header.cells) - len(cells))
                if _is_comment(cells):
                    cells[0] = "'" + cells[0].lstrip()
            writer.writerow(cells)
        return encode(self.prefix + out.getvalue())


def read_table(data: bytes, name: str, layout: Layout, warn: Warn, encoding: str | None = None) -> Table:
    """Find the header, below any title rows, and match its columns to the layout's fields."""
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(f"{name} is an old or password-protected Excel file. Save it as .xlsx or CSV.")
    if data.startswith(b"PK\x03\x04"):
        from swissopt.formats.sheets.workbooks import read_rows

        title, rows = read_rows(data, name, layout, warn)
        table = _split(name, rows, layout)
        table.workbook = (data, title)
        for row in table.body:
            row.comment = _is_comment(row.cells)
            if row.cells[0].startswith("'#"):
                row.cells[0] = row.cells[0][1:]
    else:
        table = _read_csv(decode(data, name, warn, encoding), name, layout)
    _match_columns(table, layout)
    _check_one_header(table)
    if not table.workbook:
        _check_quotes(table, warn)
    return table


def _read_csv(text: str, name: str, layout: Layout) -> Table:
    declared = _SEPARATOR_LINE.match(text)
    prefix = declared[0] if declared else ""
    text = text[len(prefix) :]
    separator = declared[1] if declared else _separator(text, layout)
    table = _split(name, list(_csv_rows(text, name, separator, first_line=1 + bool(prefix))), layout)
    table.separator, table.prefix, table.newline = separator, prefix, "\r\n" if "\r\n" in text else "\n"
    problems = Problems(name)
    width = len(table.header.cells)
    for row in table.body:
        row.comment = _is_comment(row.cells)
        if len(row.cells) > width and not row.comment and "".join(row.cells[width:]).strip():
            problems.add(
                row.line,
                f"the row has more cells than the header's {width}. "
                f"Put quotes around text that holds {separator!r}, or give the column a heading.",
            )
    problems.raise_any()
    if _GUARDED.search(text):
        for row in (*table.above, table.header, *table.body):
            row.cells = [cell[1:] if _GUARDED.match(cell) else cell for cell in row.cells]
    return table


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


def _csv_rows(text: str, name: str, separator: str, first_line: int) -> Iterator[Row]:
    # The added last line comes back as a row of its own unless a quote was left open.
    reader = _reader(text + ("" if text.endswith(("\n", "\r")) else "\n") + "\0", separator)
    line = start = first_line
    try:
        for cells in reader:
            if cells == ["\0"]:
                return
            if line > MAX_ROWS or len(cells) > MAX_COLUMNS:
                raise LimitError(f"{name} is past the limit of {MAX_ROWS:,} rows or {MAX_COLUMNS:,} columns.")
            yield Row(line, cells)
            start, line = line, first_line + reader.line_num
    except csv.Error:
        start = line
    raise InputError(f'{name}, line {start}: a quote (") is opened and never closed. Close or remove it.')


def _split(name: str, rows: list[Row], layout: Layout) -> Table:
    found, place = layout.find_header(row.cells for row in rows)
    if not found:
        raise InputError(f"{name} has no header row that names {layout.needs}. Add one above the first row.")
    return Table(name, rows[:place], rows[place], rows[place + 1 :])


def _match_columns(table: Table, layout: Layout) -> None:
    places: dict[str, list[int]] = {}
    for place, heading in enumerate(table.header.cells):
        if name := layout.field_of(heading):
            places.setdefault(name, []).append(place)
    problems = Problems(table.name)
    for name, rivals in places.items():
        exact = [place for place in rivals if heading_key(table.header.cells[place]) == heading_key(name)]
        chosen = exact or rivals
        if len(chosen) > 1:
            headings = " and ".join(repr(table.header.cells[place]) for place in chosen)
            problems.add(
                table.header.line,
                f"the columns {headings} could each be the {name}. Head only the right one {name!r}.",
            )
        table.columns[name] = chosen[0]
    problems.raise_any()


def _check_one_header(table: Table) -> None:
    """A second header starts another table, whose title and headings would be taken for players."""
    if len(table.columns) == 1:
        return  # one word could be a name
    problems = Problems(table.name)
    headings = {name: table.get(table.header, name).casefold() for name in table.columns}
    first = next(iter(headings))
    for row in table.body:
        if table.get(row, first).casefold() == headings[first] and all(
            table.get(row, name).casefold() == heading for name, heading in headings.items()
        ):
            problems.add(
                row.line, "the header is repeated. Make it one table: delete this row and any title."
            )
    problems.raise_any()


def _check_quotes(table: Table, warn: Warn) -> None:
    """Two stray quotes turn the rows between them into one cell."""
    problems = Problems(table.name)
    text = 'a cell runs over several lines. Look for a stray quote (").'
    separators = len(table.header.cells) - 1
    for row in table.body:
        if "".join(row.cells).isprintable():
            continue
        for place, cell in enumerate(row.cells):
            if "\n" not in cell and "\r" not in cell:
                continue
            if row.comment or (place in table.columns.values() and table.separator in cell):
                problems.add(row.line, text)
            elif cell.count(table.separator) >= separators:  # enough for a row, but it may be an address
                warn(f"{table.name}, line {row.line}: {text}")
    problems.raise_any()


def _is_comment(cells: Sequence[str]) -> bool:
    first = cells[0].lstrip() if cells else ""
    if not first.startswith("#") or FORMULA_ERROR.fullmatch(first):
        return False
    return first.startswith("# ") or not any(cell.strip() for cell in cells[1:])


def _guard(text: str) -> str:
    """Keep a spreadsheet from running text as a formula."""
    start = text.lstrip()
    return "'" + start if _RISKY.match(start) and not _HARMLESS.fullmatch(start) else text
