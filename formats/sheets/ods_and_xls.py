"""Rows out of LibreOffice's ods files and Excel's old xls files, which are read but never written."""

import io
import zipfile

from python_calamine import CalamineWorkbook, SheetVisibleEnum

from swissopt.formats.sheets.limits import check_cell_count, check_extent, check_unpacked_size
from swissopt.formats.sheets.workbooks import Sheets, cell_text, unreadable
from swissopt.models.errors import LimitError


def read_sheets(data: bytes, name: str) -> Sheets:
    """Return the visible sheets. A formula counts as the value that it last gave."""
    try:
        if zipfile.is_zipfile(io.BytesIO(data)):
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                check_unpacked_size(name, (member.file_size for member in archive.infolist()))
        return _visible_sheets(CalamineWorkbook.from_filelike(io.BytesIO(data)), name)
    except (LimitError, KeyboardInterrupt):
        raise
    except BaseException as error:  # calamine is written in Rust, whose panics are not an Exception
        raise unreadable(name) from error


def _visible_sheets(book: CalamineWorkbook, name: str) -> Sheets:
    sheets, cells = {}, 0
    for about in book.sheets_metadata:
        if about.visible != SheetVisibleEnum.Visible:
            continue
        sheet = book.get_sheet_by_name(about.name)
        last_row, last_column = sheet.end or (0, 0)
        cells += (last_row + 1) * (last_column + 1)
        check_extent(name, last_row + 1, last_column + 1)
        check_cell_count(name, cells)
        # The empty rows at the top are kept, so that a message gives the line that the director sees.
        sheets[about.name] = [list(map(cell_text, row)) for row in sheet.to_python(skip_empty_area=False)]
    return sheets
