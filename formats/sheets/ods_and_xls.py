"""Rows out of LibreOffice's ods files and Excel's old xls files, which are read but never written."""

import io
import zipfile
from xml.parsers import expat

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
                _OdsExtent(name).check(archive.read("content.xml"))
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


class _OdsExtent:
    """Measures an ods file before calamine fills in each sheet, which one far cell would make enormous."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.earlier = 0  # the cells of the sheets before this one
        self.row = self.column = self.height = self.width = 0

    def check(self, xml: bytes) -> None:
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._enter
        parser.Parse(xml, True)

    def _enter(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "table:table":
            self.earlier += self.height * self.width
            self.row = self.height = self.width = 0
        elif tag == "table:table-row":
            self.row += int(attributes.get("table:number-rows-repeated", 1))
            self.column = 0
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            self.column += int(attributes.get("table:number-columns-repeated", 1))
            if any(key.startswith(("office:", "table:formula")) for key in attributes):
                self.height, self.width = self.row, max(self.width, self.column)
                check_extent(self.name, self.height, self.width)
                check_cell_count(self.name, self.earlier + self.height * self.width)
