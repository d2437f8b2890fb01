"""A table in a CSV or xlsx file, which can be edited without disturbing the rest of the file."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import TYPE_CHECKING

from swissopt.formats.problems import Problems
from swissopt.formats.text import Warn, clean, decode, encode
from swissopt.models.errors import InputError, LimitError
from swissopt.models.limits import MAX_PLAYERS
from swissopt.models.players import fold

if TYPE_CHECKING:
    from _csv import Reader

MAX_ROWS = 10 * MAX_PLAYERS
MAX_COLUMNS = 1024
HEADER_WITHIN = 50  # rows

_SEPARATORS = ",;\t|"
_SEPARATOR_LINE = re.compile(r'"?sep=([,;\t|])"?[,;]*(?:\r\n|\r|\n)', re.IGNORECASE)
_RISKY = re.compile(r"'*[=+\-@]|'+#")
_GUARDED = re.compile(r"'+[=+\-@#]")
_HARMLESS = re.compile(r"[-+][\d ().,/+-]*")  # numbers and phone numbers


def heading_key(text: str) -> str:
    """Return a heading without case, accents, spaces or punctuation."""
    return re.sub(r"[\W_]+", "", fold(text))


class Layout:
    """The columns that a kind of file may have: each field with its other usual headings."""

    def __init__(
        self, headings: Mapping[str, str], is_enough: Callable[[set[str]], bool], needs: str
    ) -> None:
        self.fields = {
            heading_key(heading): name
            for name, others in headings.items()
            for heading in (name, *others.split())
        }
        self.is_enough = is_enough
        self.needs = needs

    def field_of(self, heading: str) -> str | None:
        return self.fields.get(heading_key(heading))

    def find_header(self, rows: Iterable[Sequence[str]]) -> tuple[int, int]:
        """Return how many fields the likeliest header names (0 if there is none), and its place."""
        best, best_place = (0, False), 0
        for place, cells in enumerate(islice(rows, HEADER_WITHIN)):
            if cells and cells[0].startswith("# "):
                continue
            keys = {heading_key(cell) for cell in cells[:MAX_COLUMNS]} & self.fields.keys()
            found = {self.fields[key] for key in keys}
            # A title such as "Players" may stand above a header of one word, which is then "name".
            merit = (len(found), keys == found)
            if self.is_enough(found) and merit > best:
                best, best_place = merit, place
        return best[0], best_place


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
        return [row for row in self.body if self._is_record(row)]

    def _is_record(self, row: Row) -> bool:
        return not row.comment and any(self.get(row, name) for name in self.columns if name != "board")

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
            from swissopt.formats.workbooks import rewrite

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
        from swissopt.formats.workbooks import read_rows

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
    if not table.workbook:
        _check_quotes(table, warn)
    return table


def _read_csv(text: str, name: str, layout: Layout) -> Table:
    declared = _SEPARATOR_LINE.match(text)
    prefix = declared[0] if declared else ""
    text = text[len(prefix) :]
    separator = declared[1] if declared else max(_SEPARATORS, key=lambda s: _fit(text, s, layout))
    table = _split(name, list(_csv_rows(text, name, separator, first_line=1 + bool(prefix))), layout)
    table.separator, table.prefix, table.newline = separator, prefix, "\r\n" if "\r\n" in text else "\n"
    problems = Problems(name)
    width = len(table.header.cells)
    for row in table.body:
        row.comment = _is_comment(row.cells)
        if not row.comment and any(cell.strip() for cell in row.cells[width:]):
            problems.add(
                row.line,
                f"the row has more cells than the header's {width}. "
                f"Put quotes around text that holds {separator!r}, or give the column a heading.",
            )
    problems.raise_any()
    for row in (*table.above, table.header, *table.body):
        row.cells = [cell[1:] if _GUARDED.match(cell) else cell for cell in row.cells]
    return table


def _fit(text: str, separator: str, layout: Layout) -> tuple[int, bool]:
    """How well a separator suits: the fields that it finds, then whether a lone column stays whole."""
    rows: list[list[str]] = []
    try:
        rows.extend(islice(_reader(text, separator), MAX_ROWS))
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


def _check_quotes(table: Table, warn: Warn) -> None:
    """Two stray quotes turn the rows between them into one cell."""
    problems = Problems(table.name)
    text = 'a cell runs over several lines. Look for a stray quote (").'
    separators = len(table.header.cells) - 1
    for row in table.body:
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
    return first.startswith("# ") or (first.startswith("#") and not any(cell.strip() for cell in cells[1:]))


def _guard(text: str) -> str:
    """Keep a spreadsheet from running text as a formula."""
    start = text.lstrip()
    return "'" + start if _RISKY.match(start) and not _HARMLESS.fullmatch(start) else text
