"""Each list in another program's layout loads rightly at once, or after one question about its ratings."""

import csv
import shutil
import subprocess
from datetime import date
from pathlib import Path

import openpyxl
import pytest
from click.testing import CliRunner
from support.entry_layouts import LISTINGS, cells_of

from swissopt.cli import main
from swissopt.formats.folder.store import Folder
from swissopt.formats.sheets.cells import byes_text

# A list that does not state one of these must leave it empty.
CHECKED = ("name", "rating", "title", "federation", "fide_id", "section", "byes")


def typed(text):
    """Return a cell as a spreadsheet holds it."""
    if text.isdecimal():
        return int(text)
    return date.fromisoformat(text) if len(text) == 10 and text.count("-") == 2 else text or None


def write(listing, folder):
    """Write a CSV file, or else an xlsx file from which LibreOffice can make the other kinds."""
    path, rows = folder / listing.file, cells_of(listing.rows)
    if path.suffix == ".csv":
        with path.open("w", encoding=listing.encoding, newline="") as file:
            csv.writer(file, delimiter=listing.separator).writerows(rows)
        return
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(list(map(typed, row)))
    book.save(path.with_suffix(".xlsx"))


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lists")
    for listing in LISTINGS:
        write(listing, folder)
    for kind in ("xls", "ods") if shutil.which("soffice") else ():
        sources = [f"{Path(each.file).stem}.xlsx" for each in LISTINGS if each.file.endswith(kind)]
        profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
        command = ["soffice", profile, "--headless", "--convert-to", kind, *sources]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return folder


def as_text(player, field):
    return byes_text(player.byes) if field == "byes" else str(getattr(player, field) or "")


@pytest.mark.parametrize("listing", LISTINGS, ids=lambda listing: listing.file)
def test_a_list_gives_its_players(listing, files, tmp_path):
    if listing.file.endswith(("xls", "ods")) and not shutil.which("soffice"):
        pytest.skip("LibreOffice is needed to write this kind of workbook")
    command = ["init", str(tmp_path / "event"), "--players", str(files / listing.file), "--rounds", "5"]
    first = CliRunner().invoke(main, command, catch_exceptions=False)
    assert all(heading in first.output for heading in listing.rivals), first.output
    if first.exit_code:
        assert listing.rivals, first.output
        answered = CliRunner().invoke(main, [*command, "--map", f"rating={listing.rivals[0]}"])
        assert answered.exit_code == 0, answered.output
    fields, *rows = cells_of(listing.players)
    expected = [dict.fromkeys(CHECKED, "") | dict(zip(fields, row, strict=True)) for row in rows]
    players = Folder(tmp_path / "event", lambda _: None).load().players
    assert [{field: as_text(p, field) for field in expected[0]} for p in players] == expected, first.output
