"""Rows in and out of xlsx files. Imported only when one is met, since openpyxl is slow to load."""

import io
import re
import warnings
import zipfile
from collections.abc import Sequence

import openpyxl
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, Cell, MergedCell
from openpyxl.utils.cell import range_boundaries
from openpyxl.worksheet.worksheet import Worksheet

from swissopt.formats.problems import located
from swissopt.formats.sheets.limits import check_cell_count, check_extent, check_unpacked_size
from swissopt.formats.sheets.workbooks import Sheets, cell_text, unreadable
from swissopt.models.errors import InputError, LimitError
from swissopt.models.messages import Warn, msg, warning

_CELL = re.compile(rb"<(?:\w{1,20}:)?c[ />]")
_RANGE = re.compile(rb"""(?:mergeCell|hyperlink)\s[^<>]{0,500}?\bref=["']([$\w]+:[$\w]+)""")


def rewrite(
    data: bytes, title: str, name: str, rows: Sequence[tuple[int, list[str]]], known: set[int]
) -> bytes:
    """Return the workbook with these rows, touching only the cells that changed or moved.

    Each row comes with the line that it was read from, or 0 if it is new.
    """
    texts = read_sheets(data, name, lambda _: None)[title]
    book = _open(data, name, values=False)
    sheet = book[title]
    originals = {place: (cell.value, cell.data_type) for place, cell in _cells(sheet).items()}
    _move_notes(sheet, {origin: line for line, (origin, _) in enumerate(rows, start=1)})
    width = max(len(cells) for _, cells in rows)
    cleared: list[tuple[int, list[str]]] = [(0, [])] * (len(texts) - len(rows))
    for line, (origin, cells) in enumerate([*rows, *cleared], start=1):
        before = texts[origin - 1] if origin else []
        for place in range(width):
            text = cells[place] if place < len(cells) else ""
            value, kind = originals.get((origin, place + 1), (None, "n"))
            # Saving drops what formulas last gave, so those in columns that we read become their values.
            same = text == (before[place] if place < len(before) else "")
            keep = same and not (kind == "f" and place in known)
            if keep and origin == line:
                continue
            cell = sheet.cell(line, place + 1)
            if isinstance(cell, MergedCell):
                if not text:
                    continue
                raise InputError(located(name, line, msg("a merged cell is in the way. Unmerge it.")))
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
            check_unpacked_size(name, (member.file_size for member in archive.infolist()))
            check_cell_count(name, _cell_count(archive))
        with warnings.catch_warnings(action="ignore"):
            return openpyxl.load_workbook(io.BytesIO(data), data_only=values)
    except LimitError:
        raise
    except Exception as error:  # a damaged file can raise nearly anything in the XML readers
        raise unreadable(name) from error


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


def read_sheets(data: bytes, name: str, warn: Warn) -> Sheets:
    """Return the visible sheets. A formula counts as the value that it last gave."""
    computed = None
    sheets = {}
    uncomputed = ""
    for sheet in _open(data, name, values=False).worksheets:
        if sheet.sheet_state != "visible":
            continue
        rows: list[list[str]] = []
        for (line, column), cell in _cells(sheet).items():
            check_extent(name, line, column)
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
            cells[column - 1] = cell_text(value)
        sheets[sheet.title] = rows
    if uncomputed:
        warn(
            warning(
                "{file} holds no values for its formulas, such as {cell!r}, so they were read as text. "
                "Open it in a spreadsheet and save it to have them computed.",
                file=name,
                cell=uncomputed,
            )
        )
    return sheets
