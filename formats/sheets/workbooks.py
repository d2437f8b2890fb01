"""Rows in and out of xlsx files. Imported only when one is met, since openpyxl is slow to load."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Sequence

import openpyxl
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, Cell, MergedCell
from openpyxl.utils.cell import range_boundaries
from openpyxl.worksheet.worksheet import Worksheet

from swissopt.formats.sheets.headings import MAX_COLUMNS, Layout, heading_key
from swissopt.formats.sheets.table import MAX_ROWS, Row
from swissopt.formats.text import Warn
from swissopt.models.errors import InputError, LimitError
from swissopt.models.limits import MAX_FILE_BYTES

MAX_CELLS = 500_000

_CELL = re.compile(rb"<(?:\w{1,20}:)?c[ />]")
_RANGE = re.compile(rb"""(?:mergeCell|hyperlink)\s[^<>]{0,500}?\bref=["']([$\w]+:[$\w]+)""")


def read_rows(data: bytes, name: str, layout: Layout, warn: Warn) -> tuple[str, list[Row]]:
    """Return the title and the rows of the first visible sheet that has a header."""
    sheets = [
        (title, rows) for title, rows in _sheets(data, name, warn).items() if layout.find_header(rows)[0]
    ]
    if not sheets:
        return "", []
    title, rows = next((sheet for sheet in sheets if not _is_cover(sheet[1], layout)), sheets[0])
    if len(sheets) > 1:
        warn(f"{name} has {len(sheets)} sheets with a table. Only {title!r} was read.")
    width = max(map(len, rows))
    return title, [Row(line, cells + [""] * (width - len(cells))) for line, cells in enumerate(rows, start=1)]


def _is_cover(rows: Sequence[Sequence[str]], layout: Layout) -> bool:
    """Whether the header is one word, such as "Players", that may as well be a title."""
    found, place = layout.find_header(rows)
    return found == 1 and any(heading_key(cell) == "players" for cell in rows[place])


def rewrite(data: bytes, title: str, name: str, rows: Sequence[Row], known: set[int]) -> bytes:
    """Return the workbook with these rows, touching only the cells that changed or moved."""
    texts = _sheets(data, name, lambda _: None)[title]
    book = _open(data, name, values=False)
    sheet = book[title]
    originals = {place: (cell.value, cell.data_type) for place, cell in _cells(sheet).items()}
    _move_notes(sheet, {row.line: line for line, row in enumerate(rows, start=1)})
    width = max(len(row.cells) for row in rows)
    for line, row in enumerate([*rows, *[Row(0, [])] * (len(texts) - len(rows))], start=1):
        before = texts[row.line - 1] if row.line else []
        for place in range(width):
            text = row.cells[place] if place < len(row.cells) else ""
            value, kind = originals.get((row.line, place + 1), (None, "n"))
            # Saving drops what formulas last gave, so those in columns that we read become their values.
            same = text == (before[place] if place < len(before) else "")
            keep = same and not (kind == "f" and place in known)
            if keep and row.line == line:
                continue
            cell = sheet.cell(line, place + 1)
            if isinstance(cell, MergedCell):
                if not text:
                    continue
                raise InputError(f"{name}, line {line}: a merged cell is in the way. Unmerge it.")
            if keep:
                cell.value, cell.data_type = value, kind
            else:
                _write(cell, text)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def _move_notes(sheet: Worksheet, lines: dict[int, int]) -> None:
    """Let each cell's note follow its row. That of a row which is gone must not pass to another."""
    stored, last = _stored(sheet), max(lines)
    notes = {place: cell.comment for place, cell in stored.items() if cell.comment and place[0] <= last}
    for place in notes:
        stored[place].comment = None
    for (line, column), note in notes.items():
        if line in lines and not isinstance(cell := sheet.cell(lines[line], column), MergedCell):
            cell.comment = note


def _write(cell: Cell, text: str) -> None:
    if text.isascii() and text.isdigit() and len(text) < 10 and text == str(int(text)):
        cell.value, cell.number_format = int(text), "General"
    elif text:
        cell.value = ILLEGAL_CHARACTERS_RE.sub("", text)
        cell.data_type, cell.number_format = "s", "@"  # text stays text, even after a leading "="
    else:
        cell.value = None


def _open(data: bytes, name: str, values: bool) -> openpyxl.Workbook:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            size = sum(member.file_size for member in archive.infolist())
            fits = size <= 2 * MAX_FILE_BYTES and _cell_count(archive) <= MAX_CELLS
        if fits:
            with warnings.catch_warnings(action="ignore"):
                return openpyxl.load_workbook(io.BytesIO(data), data_only=values)
    except Exception as error:  # a damaged file can raise nearly anything in the XML readers
        raise InputError(f"{name} is damaged or is no xlsx file. Save it again as .xlsx or CSV.") from error
    megabytes = 2 * MAX_FILE_BYTES // 2**20
    raise LimitError(f"{name} unpacks to more than the limit of {megabytes} MB or {MAX_CELLS:,} cells.")


def _cell_count(archive: zipfile.ZipFile) -> int:
    """Count before loading, which makes an object for each cell, even within a merged range."""
    total = 0
    for member in archive.infolist():
        if member.filename.endswith(".xml") and "calcChain" not in member.filename:
            xml = archive.read(member)
            total += len(_CELL.findall(xml))
            for reference in _RANGE.findall(xml):
                left, top, right, bottom = range_boundaries(reference.decode())
                total += abs((right or 16_384) - (left or 1) + 1) * abs((bottom or 2**20) - (top or 1) + 1)
    return total


def _stored(sheet: Worksheet) -> dict[tuple[int, int], Cell]:
    # iter_rows would fill in the whole rectangle, which one formatted far corner makes enormous.
    stored: dict[tuple[int, int], Cell] = vars(sheet)["_cells"]
    return stored


def _cells(sheet: Worksheet) -> dict[tuple[int, int], Cell]:
    return {place: cell for place, cell in _stored(sheet).items() if cell.value is not None}


def _sheets(data: bytes, name: str, warn: Warn) -> dict[str, list[list[str]]]:
    computed = None
    sheets = {}
    uncomputed = ""
    for sheet in _open(data, name, values=False).worksheets:
        if sheet.sheet_state != "visible":
            continue
        rows: list[list[str]] = []
        for (line, column), cell in _cells(sheet).items():
            if line > MAX_ROWS or column > MAX_COLUMNS:
                raise LimitError(f"{name} is past the limit of {MAX_ROWS:,} rows or {MAX_COLUMNS:,} columns.")
            value: object = cell.value
            if cell.data_type == "f":
                computed = computed or _open(data, name, values=True)
                result = computed[sheet.title].cell(line, column)
                if result.value is not None or result.data_type == "str":
                    value = "" if result.value is None else result.value
                else:
                    uncomputed = uncomputed or f"{sheet.title}!{cell.coordinate}"
            rows.extend([] for _ in range(line - len(rows)))
            cells = rows[line - 1]
            cells += [""] * (column - len(cells))
            cells[column - 1] = _text(value)
        sheets[sheet.title] = rows
    if uncomputed:
        warn(
            f"{name} holds no values for its formulas, such as {uncomputed!r}, so they were read as text. "
            "Open it in a spreadsheet and save it to have them computed."
        )
    return sheets


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    return str(value)
