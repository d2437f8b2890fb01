"""The report follows every change. One test starts the real process, and the others do its work in place."""

import re
import subprocess
import sys
import time
from pathlib import Path

import pytest

from swissopt import open_tournament
from swissopt.api import wall
from swissopt.commands.wall_worker import Worker


@pytest.fixture
def page(run, club, monkeypatch):
    run("solve-round", club)
    monkeypatch.delenv(wall.SWITCH)
    return club / "report.html"


@pytest.fixture
def started(monkeypatch):
    folders = []
    monkeypatch.setattr(wall, "_start_worker", folders.append)
    return folders


def fresh_page(run, club):
    run("report", club, "--no-why", "--output", "fresh.html")
    return (club.parent / "fresh.html").read_text(encoding="utf-8")


def test_a_real_process_brings_the_page_up_to_date_and_leaves_only_locks(run, club, page):
    command = [sys.executable, "-m", "swissopt", "result", club, "1", "0", "2", "="]
    with wall.WallPage(club).locked():  # the command must end, and close its pipes, while the worker waits
        subprocess.run(command, check=True, capture_output=True, timeout=100)
    for _ in range(1000):
        if not list((club / ".swissopt").glob("page-*")):
            break
        time.sleep(0.1)
    assert page.read_text(encoding="utf-8") == fresh_page(run, club)
    assert {file.name for file in (club / ".swissopt").rglob("*") if file.is_file()} <= {"lock"}


def test_a_burst_of_changes_starts_one_worker(run, club, page, started):
    run("result", club, typed="1\n0\n")
    run("add-player", club, "Zeta")
    run("withdraw", club, "Beta")
    assert started == [club]
    Worker(club).run()
    assert page.read_text(encoding="utf-8") == fresh_page(run, club)


def test_a_change_through_the_library_starts_a_worker(club, page, started):
    open_tournament(club).record(1, "1-0")
    assert started == [club]


def test_pairing_and_reading_start_none(run, club, page, started):
    run("status", club)
    run("unpair", club)
    run("solve-round", club)
    assert not started


def test_a_change_during_the_writing_is_not_lost(run, club, page, started):
    with wall.WallPage(club).rewriting():
        run("result", club, 1, "0")
    Worker(club).run()
    assert page.read_text(encoding="utf-8") == fresh_page(run, club)


def test_a_page_keeps_its_reasons(run, club, page, started):
    run("report", club)
    before = page.read_text(encoding="utf-8")
    run("result", club, 1, "0")
    Worker(club).run()
    assert before != page.read_text(encoding="utf-8")
    assert '<div class="why' in page.read_text(encoding="utf-8")


def test_a_page_that_does_not_declare_its_reasons_keeps_them(run, club, page, started):
    run("report", club)
    older, removed = re.subn(b'<meta name="swissopt-reasons".*?>', b"", page.read_bytes())
    assert removed == 1
    page.write_bytes(older)
    run("result", club, 1, "0")
    Worker(club).run()
    assert page.read_bytes() != older and b'<div class="why' in page.read_bytes()


def test_somebody_elses_page_is_left_alone(run, club, page, started):
    run("result", club, 1, "0")
    page.write_text("Our own page")
    Worker(club).run()
    run("result", club, 2, "0")
    assert (page.read_text(), started) == ("Our own page", [club])


def test_a_failure_is_told_once_at_the_next_command(run, club, page, started):
    run("result", club, 1, "0")
    settings = club / "tournament.toml"
    sound = settings.read_bytes()
    settings.write_text("rounds = ")
    Worker(club).run()
    settings.write_bytes(sound)
    assert "the report is not up to date" in run("status", club).stderr
    assert "not up to date" not in run("status", club).stderr


@pytest.mark.parametrize(("refusals", "is_written"), [(2, True), (99, False)])
def test_a_page_that_is_being_read_is_waited_for_a_while(
    run, club, page, started, monkeypatch, refusals, is_written
):
    """Windows refuses to replace a file while another program has it open."""
    left, replace = iter(range(refusals)), Path.replace

    def refusing(path, target):
        if Path(target).name == page.name and next(left, None) is not None:
            raise PermissionError(13, "Access is denied")
        return replace(path, target)

    run("result", club, 1, "0")
    monkeypatch.setattr(Path, "replace", refusing)
    monkeypatch.setattr("swissopt.commands.wall_worker._PAUSES", (0, 0, 0))
    Worker(club).run()
    assert ("Access is denied" not in run("status", club).stderr) == is_written
    assert (page.read_text(encoding="utf-8") == fresh_page(run, club)) == is_written
