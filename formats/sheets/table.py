"""A table from a file or from a program's rows, which can be edited without disturbing the rest of a file."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import repeat

from swissopt.formats.problems import Problems, located
from swissopt.formats.sheets.delimited import Dialect, dialect_of, read_rows, unguarded, write_rows
from swissopt.formats.sheets.headings import Layout, heading_key
from swissopt.formats.sheets.one_column import unpacked
from swissopt.formats.sheets.workbooks import choose_sheet
from swissopt.formats.text import Encoding, clean, decode
from swissopt.models.errors import InputError
from swissopt.models.messages import Argument, Message, Warn, all_of, msg, sentences

# How the kinds of workbook begin. An ods file is a zip archive that states its type first.
_ZIP, _XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_ODS_TYPE = b"application/vnd.oasis.opendocument.spreadsheet"
FORMULA_ERROR = re.compile(r"#(?:N/A|Δ/Υ|[^\W\d_]+(?:/0)?[!?;])|Err:\d{3}")


@dataclass(eq=False)
class Row:
    line: int  # 0 for a row that is not in the file yet
    cells: list[str]
    comment: bool = False


@dataclass
class Table:
    name: str | Argument  # the file, or the argument that holds a program's rows
    above: list[Row]
    header: Row
    body: list[Row] = field(default_factory=list)
    columns: dict[str, int] = field(default_factory=dict)
    dialect: Dialect = field(default_factory=Dialect)
    workbook: tuple[bytes, str] | None = None  # the file, and the title of the sheet

    @classmethod
    def blank(cls, name: str, fields: Sequence[str]) -> "Table":
        return cls(name, [], Row(0, list(fields)), columns={f: place for place, f in enumerate(fields)})

    def separate_by(self, separator: str) -> None:
        self.dialect = replace(self.dialect, separator=separator)

    def place(self, line: int) -> Message:
        """What a message calls another row than the one that it is about."""
        if isinstance(self.name, Argument):
            return msg("row {row}", row=line)
        return msg("line {line}", line=line)

    def warning(self, row: Row, text: Message) -> Message:
        return located(self.name, row.line, text).as_warning()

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
        if self.workbook:
            return self._as_workbook(*self.workbook)
        rows = [row.cells for row in (*self.above, self.header)]
        for row in self.body:
            cells = list(row.cells)
            if not row.comment and any(cells):
                cells += [""] * (len(self.header.cells) - len(cells))
                _keep_from_being_a_comment(cells)
            rows.append(cells)
        return write_rows(rows, self.dialect)

    def _as_workbook(self, data: bytes, title: str) -> bytes:
        if _is_ods_or_xls(data):
            raise InputError(
                msg(
                    "{file} is an .ods or .xls workbook, which swissopt reads but cannot change. "
                    "Save it as .xlsx or CSV.",
                    file=self.name,
                )
            )
        from swissopt.formats.sheets.xlsx import rewrite  # openpyxl is slow to load

        for row in self.body:
            if not row.comment:
                _keep_from_being_a_comment(row.cells)
        rows = [(row.line, row.cells) for row in (*self.above, self.header, *self.body)]
        return rewrite(data, title, str(self.name), rows, set(self.columns.values()))


def table_of(name: str | Argument, headings: Sequence[str], rows: Iterable[Row], layout: Layout) -> Table:
    """Return the table of rows that are in no file, with its columns matched to the layout's fields."""
    table = Table(name, [], Row(0, list(headings)), list(rows))
    _match_columns(table, layout)
    if not layout.is_enough(set(table.columns)):
        raise InputError(sentences(msg("{table} lacks a column.", table=name), layout.needs))
    return table


def read_table(data: bytes, name: str, layout: Layout, warn: Warn, encoding: Encoding = ...) -> Table:
    """Find the header, below any title rows, and match its columns to the layout's fields."""
    table = find_table(data, name, layout, warn, encoding)
    _match_columns(table, layout)
    check_table(table, warn)
    return table


def find_table(data: bytes, name: str, layout: Layout, warn: Warn, encoding: Encoding = ...) -> Table:
    """Return a file's table, with no column matched to a field yet."""
    if data.startswith((_ZIP, _XLS)):
        return _read_workbook(data, name, layout, warn)
    return _read_csv(decode(data, name, warn, encoding), name, layout)


def check_table(table: Table, warn: Warn) -> None:
    """Refuse a second header and stray quotes, once the columns are matched."""
    _check_one_header(table)
    if not table.workbook:
        _check_quotes(table, warn)


def refused_cell(who: Message | str, column: str, text: str, advice: Message) -> Message:
    """Return the problem of a cell in the row of a player or a game."""
    return sentences(
        msg("{who} cannot have {column} {text!r}.", who=who, column=column, text=text[:40]), advice
    )


def _is_ods_or_xls(data: bytes) -> bool:
    return data.startswith(_XLS) or _ODS_TYPE in data[:200]


def _read_workbook(data: bytes, name: str, layout: Layout, warn: Warn) -> Table:
    # Each reader is loaded only when it is needed, since most folders hold no workbook.
    if _is_ods_or_xls(data):
        from swissopt.formats.sheets import ods_and_xls

        sheets = ods_and_xls.read_sheets(data, name)
    else:
        from swissopt.formats.sheets import xlsx

        sheets = xlsx.read_sheets(data, name, warn)
    title, rows = choose_sheet(sheets, name, layout, warn)
    table = _split(name, [Row(line, cells) for line, cells in enumerate(rows, start=1)], layout)
    table.workbook = (data, title)
    for row in table.body:
        row.comment = _is_comment(row.cells)
        if row.cells[0].startswith("'#"):
            row.cells[0] = row.cells[0][1:]
    return table


def _read_csv(text: str, name: str, layout: Layout) -> Table:
    text = unpacked(text, name, layout)
    dialect = dialect_of(text, layout)
    table = _split(name, [Row(line, cells) for line, cells in read_rows(text, name, dialect)], layout)
    table.dialect = dialect
    problems = Problems(name)
    width = len(table.header.cells)
    for row in table.body:
        row.comment = _is_comment(row.cells)
        if len(row.cells) > width and not row.comment and "".join(row.cells[width:]).strip():
            problems.add(
                row.line,
                msg(
                    "the row has more cells than the header's {width}. "
                    "Put quotes around text that holds {separator!r}, or give the column a heading.",
                    width=width,
                    separator=dialect.separator,
                ),
            )
    problems.raise_any()
    if "'" in text:
        for row in (*table.above, table.header, *table.body):
            row.cells = list(map(unguarded, row.cells))
    return table


def _split(name: str, rows: list[Row], layout: Layout) -> Table:
    found, place = layout.find_header(row.cells for row in rows)
    if not found:
        raise InputError(
            sentences(msg("{file} has no header row. Add one above the first row.", file=name), layout.needs)
        )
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
            headings = all_of(repr(table.header.cells[place]) for place in chosen)
            problems.add(
                table.header.line,
                msg(
                    "the columns {headings} could each be the {field}. Head only the right one {field!r}.",
                    headings=headings,
                    field=name,
                ),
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
                row.line, msg("the header is repeated. Make it one table: delete this row and any title.")
            )
    problems.raise_any()


def _check_quotes(table: Table, warn: Warn) -> None:
    """Two stray quotes turn the rows between them into one cell."""
    problems = Problems(table.name)
    text = msg('a cell runs over several lines. Look for a stray quote (").')
    separator, separators = table.dialect.separator, len(table.header.cells) - 1
    for row in table.body:
        if "".join(row.cells).isprintable():
            continue
        for place, cell in enumerate(row.cells):
            if "\n" not in cell and "\r" not in cell:
                continue
            if row.comment or (place in table.columns.values() and separator in cell):
                problems.add(row.line, text)
            elif cell.count(separator) >= separators:  # enough for a row, but it may be an address
                warn(table.warning(row, text))
    problems.raise_any()


def _is_comment(cells: Sequence[str]) -> bool:
    first = cells[0].lstrip() if cells else ""
    if not first.startswith("#") or FORMULA_ERROR.fullmatch(first):
        return False
    return first.startswith("# ") or not any(cell.strip() for cell in cells[1:])


def _keep_from_being_a_comment(cells: list[str]) -> None:
    if _is_comment(cells):
        cells[0] = "'" + cells[0].lstrip()
