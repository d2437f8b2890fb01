"""Entry lists in LibreOffice's format and in Excel's old one."""

import io
import shutil
import subprocess
import zipfile

import pytest

from swissopt.formats.sheets.entry_list import parse_entry_list, read_entry_list
from swissopt.models.errors import InputError, LimitError
from swissopt.models.players import Player

ODS = "application/vnd.oasis.opendocument.spreadsheet"
SPACES = " ".join(
    f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text")
)


def cell(value):
    if isinstance(value, int):
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'
    return f'<table:table-cell office:value-type="string"><text:p>{value}</text:p></table:table-cell>'


def row(*values, times=1):
    cells = "".join(map(cell, values)) or "<table:table-cell/>"
    return f'<table:table-row table:number-rows-repeated="{times}">{cells}</table:table-row>'


def ods(**sheets):
    tables = "".join(
        f'<table:table table:name="{n}">{"".join(rows)}</table:table>' for n, rows in sheets.items()
    )
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        archive.writestr("mimetype", ODS)
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {SPACES}><office:body><office:spreadsheet>{tables}"
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return out.getvalue()


def read(data):
    return parse_entry_list(data, "list.ods", pytest.fail)


def test_the_sheet_with_a_header_is_read_and_numbers_stay_whole():
    data = ods(Empty=[], Cover=[row("Open")], Entries=[row("id", "name", "rating"), row(7, "Άννα", 1850)])
    assert read(data).players == (Player("7", "Άννα", 1850),)


def test_a_fault_names_the_row_that_the_spreadsheet_shows():
    with pytest.raises(InputError, match="line 5: Ann cannot have rating 'high'"):
        read(ods(Entries=[row(times=3), row("name", "rating"), row("Ann", "high")]))


@pytest.mark.parametrize(("down", "across"), [(1_000_000, 1), (90_000, 1000)])
def test_a_far_cell_is_refused_before_the_sheet_is_filled_in(monkeypatch, down, across):
    monkeypatch.setattr("swissopt.formats.sheets.ods_and_xls.CalamineWorkbook", None)
    with pytest.raises(LimitError):
        read(ods(Entries=[row("name"), row(times=down), row(*[1] * across)]))


def test_empty_rows_down_to_the_sheets_end_do_not_count():
    assert read(ods(Entries=[row("name"), row("Ann"), row(times=1_048_574)])).players == (Player("1", "Ann"),)


def test_a_cut_file_is_called_damaged():
    with pytest.raises(InputError, match="damaged"):
        read(ods(Entries=[row("name"), row("Ann")])[:200])


def test_it_is_not_overwritten_in_another_format():
    with pytest.raises(InputError, match="reads but cannot change"):
        read(ods(Entries=[row("name"), row("Ann")])).render([Player("1", "Bo")])


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
@pytest.mark.parametrize("kind", ["ods", "xls"])
def test_what_libreoffice_saves_reads_as_the_csv_does(tmp_path, kind):
    source = tmp_path / "list.csv"
    source.write_text("Open\n\nname,rating,born,fide_id\nΆννα,1850,2001-03-25,4200001\nBo,,,\n", "utf-8")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--infilter=CSV:44,34,76", "--convert-to", kind, source.name]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    players = read_entry_list(source.with_suffix(f".{kind}"), pytest.fail)
    assert players == read_entry_list(source, pytest.fail)
    assert players[0] == Player("1", "Άννα", 1850, fide_id="4200001", birth_date="2001-03-25")
