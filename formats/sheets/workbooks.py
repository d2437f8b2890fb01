"""What workbooks of every format share: cells as text, and the choice of the sheet to read."""

import datetime
from collections.abc import Sequence

from swissopt.formats.sheets.headings import Layout, heading_key
from swissopt.models.errors import InputError
from swissopt.models.messages import Warn, msg, warning

Sheets = dict[str, list[list[str]]]  # the rows of each visible sheet, by its title


def choose_sheet(sheets: Sheets, name: str, layout: Layout, warn: Warn) -> tuple[str, list[list[str]]]:
    """Return the title of the first sheet that has a header, and its rows, all of one width."""
    tables = [(title, rows) for title, rows in sheets.items() if layout.find_header(rows)[0]]
    if not tables:
        return "", []
    title, rows = next((table for table in tables if not _is_cover(table[1], layout)), tables[0])
    if len(tables) > 1:
        warn(
            warning(
                "{file} has {sheets} sheets with a table. Only {title!r} was read.",
                file=name,
                sheets=len(tables),
                title=title,
            )
        )
    width = max(map(len, rows))
    return title, [cells + [""] * (width - len(cells)) for cells in rows]


def _is_cover(rows: Sequence[Sequence[str]], layout: Layout) -> bool:
    """Whether the header is one word, such as "Players", that may as well be a title."""
    found, place = layout.find_header(rows)
    return found == 1 and any(heading_key(cell) == "players" for cell in rows[place])


def cell_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    return str(value)


def unreadable(name: str) -> InputError:
    return InputError(
        msg(
            "{file} is damaged, has a password or is no spreadsheet. "
            "Save it again as .xlsx or CSV, without a password.",
            file=name,
        )
    )
