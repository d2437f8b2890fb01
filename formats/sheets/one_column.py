"""Restore a CSV file that was saved by a spreadsheet which splits at another separator.

Such a spreadsheet shows each line as one cell, or cuts it wherever the text holds its own separator.
On saving, it puts quotes around a cell that holds quotes, and pads every line to the width of the widest.
"""

import csv
import re
from typing import NamedTuple

from swissopt.formats.problems import Problems
from swissopt.formats.sheets.headings import HEADER_WITHIN, Layout
from swissopt.models.messages import msg

# A line that is one quoted cell, or that ends in another separator than the one between its cells.
_TRACE = re.compile(r'^(?:"(?:[^"\n]|"")*+"[,;\t]*|[^,;\n]*,[^;\n]*;+|[^,;\n]*;[^,\n]*,+)\r?$', re.MULTILINE)


class _Packing(NamedTuple):
    inner: str  # the table's separator
    outer: str  # the spreadsheet's
    header: int  # the place of the header among the lines
    width: int


def unpacked(text: str, name: str, layout: Layout) -> str:
    """Return the text as it was before such a spreadsheet saved it, with every row on its own line."""
    if not _TRACE.search(text):
        return text
    lines = text.replace("\r\n", "\n").split("\n")
    for inner, outer in (",;", ";,"):
        packing = _packing(lines, inner, outer, layout)
        if packing and _was_saved(lines, packing, layout):
            _check_nothing_beside(lines, packing, name)
            newline = "\r\n" if "\r\n" in text else "\n"
            return newline.join(outer.join(_pieces(line, outer)) for line in lines)
    return text


def _packing(lines: list[str], inner: str, outer: str, layout: Layout) -> _Packing | None:
    """Find a header of several columns that the spreadsheet would show as one cell."""
    shown = (_pieces(line, outer) for line in lines[:HEADER_WITHIN])
    rows = [_cells(pieces[0], inner) if len(pieces) == 1 else [] for pieces in shown]
    found, place = layout.find_header(rows)
    return _Packing(inner, outer, place, len(rows[place])) if found and len(rows[place]) > 1 else None


def _was_saved(lines: list[str], packing: _Packing, layout: Layout) -> bool:
    """Whether the file shows the spreadsheet's padding or quotes. A lone "Lee, Ann" is only a name."""
    inner, outer, place, width = packing
    header = lines[place]
    if header.endswith(outer):
        return True
    if len(_cells(header, inner)) == 1:  # it is in quotes, as the single heading "Surname, Name" may be too
        return f"{inner} " not in header or not layout.find_header([_cells(header, inner)])[0]
    return any(
        len(cells := _cells(line, inner)) == 1 and len(_cells(cells[0], inner)) == width
        for line in lines[place + 1 :]
        if f'{inner}""' in line
    )


def _check_nothing_beside(lines: list[str], packing: _Packing, name: str) -> None:
    """What was typed into the next column, such as a result, must not be glued to the row's last cell."""
    problems = Problems(name)
    for number, line in enumerate(lines[packing.header + 1 :], start=packing.header + 2):
        first, *others = _pieces(line, packing.outer) or [""]
        # The rest of "Lee, Ann" or of "under 12; local" starts with a space.
        is_beside = others and not others[0].startswith(" ")
        if is_beside and first.count('"') % 2 == 0 and len(_cells(first, packing.inner)) == packing.width:
            problems.add(
                number,
                msg(
                    "a spreadsheet has put this row into one cell, and {text!r} into a column beside it. "
                    "Move that to its place within the row, or remove it.",
                    text=next(filter(None, others))[:40],
                ),
            )
    problems.raise_any()


def _pieces(line: str, outer: str) -> list[str]:
    """Return the cells that the spreadsheet showed, without its padding."""
    pieces = _cells(line, outer)
    while pieces and not pieces[-1]:
        pieces.pop()
    return pieces


def _cells(line: str, separator: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=separator, strict=True))
    except csv.Error:
        return [line]  # it was not written with this separator
