"""The largest tournament works, and anything larger stops with exit code 4 and writes nothing."""

import json
import zipfile

import openpyxl
import pytest


def entries(path, players):
    path.write_text("name\n" + "".join(f"P{number}\n" for number in range(players)))
    return path


def report(path, players, rounds):
    lines = (
        f"001 {min(n, 9999):4}      P{n}".ljust(89) + "  0000 - Z" * rounds for n in range(1, players + 1)
    )
    path.write_text("\n".join(lines))
    return path


def test_the_most_players(run, tmp_path):
    run("init", "open", "--players", entries(tmp_path / "list.csv", 9999))
    (tmp_path / "open/report.trf").write_text(run("export-trf", "open").stdout)
    assert "9999 players" in run("import-trf", "open/report.trf", "again").stdout.replace(",", "")
    with (tmp_path / "open/players.csv").open("a") as file:
        file.write(",One more\n")
    assert "9,999" in run("standings", "open", code=4).stderr


def test_the_most_rounds(run, tmp_path):
    run("init", "long", "--players", entries(tmp_path / "list.csv", 2), "--rounds", 99)
    (tmp_path / "long/rounds").mkdir()
    for number in range(1, 100):
        (tmp_path / f"long/rounds/{number:02}.csv").write_text("white,black,result\n1,2,1-0\n")
    run("export-trf", "long", "report.trf")
    run("import-trf", "report.trf", "again")
    assert json.loads(run("standings", "again", "--json").stdout)["players"][0]["score"] == 99
    (tmp_path / "long/rounds/100.csv").write_text("white,black,result\n1,2,1-0\n")
    assert "99 rounds" in run("standings", "long", code=4).stderr


def test_one_player_or_round_too_many(run, tmp_path):
    run("init", "new", "--players", entries(tmp_path / "list.csv", 10_000), code=4)
    run("init", "new", "--players", entries(tmp_path / "list.csv", 2), "--rounds", 100, code=4)
    run("import-trf", report(tmp_path / "a.trf", 10_000, 0), "new", code=4)
    run("import-trf", report(tmp_path / "a.trf", 2, 100), "new", code=4)
    assert not (tmp_path / "new").exists()


@pytest.mark.parametrize("name", ["players.csv", "tournament.toml", "rounds/01.csv"])
def test_an_oversized_file(run, club, name):
    (club / name).parent.mkdir(exist_ok=True)
    with (club / name).open("ab") as file:
        file.truncate(20 * 2**20 + 1)
    assert "20 MB" in run("standings", club, code=4).stderr
    run("init", "new", "--players", club / name, code=4)
    run("import-trf", club / name, "new", code=4)


def workbook(path, rows="", after=""):
    """Write a list of one player, with raw XML added after its rows and after its table."""
    book = openpyxl.Workbook()
    book.active.append(["name"])
    book.active.append(["Ann"])
    book.save(path)
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data.replace(b"</sheetData>", f"{rows}</sheetData>{after}".encode()))
    return path


@pytest.mark.parametrize(
    ("rows", "after", "times"),
    [
        (" ", "", 41 * 2**20),
        ("<row><c><v>1</v></c></row>", "", 1_000_000),
        ("", '<mergeCells><mergeCell ref="C1:XFD1048576"/></mergeCells>', 1),
    ],
    ids=["bytes", "cells", "merged"],
)
def test_a_small_workbook_that_unpacks_to_a_huge_one(run, tmp_path, rows, after, times):
    path = workbook(tmp_path / "list.xlsx", rows * times, after)
    assert path.stat().st_size < 2**18
    assert "limit" in run("init", "new", "--players", path, code=4).stderr
