"""What other programs do to a folder: copies from syncing, read-only marks, and kills."""

import os
import shutil
import stat
import subprocess
import sys
from pathlib import Path

import pytest
from support.spreadsheets import loaded

from swissopt.formats.single_file import replacing

COPIES = [
    "players (conflicted copy).csv",
    "players (Ann's conflicted copy 2027-03-06).csv",
    "players (In Konflikt stehende Kopie von Jörg).csv",
    "players-DESKTOP-4F7K2.csv",
    "players (1).csv",
    "players[Conflict].csv",
    "players 2.csv",
    "players.sync-conflict-20270306-101500-ABCDEFG.csv",
    "players - Αντιγραφή.csv",
    "Copy of players.csv",
    "tournament (1).toml",
    "rounds/01 (conflicted copy).csv",
    "rounds/01-LAPTOP.csv",
    "rounds/Copy of 01.csv",
    "rounds/02 (1).csv",
]


@pytest.fixture
def paired(run, club):
    run("solve-round", club)
    return club


def test_each_copy_gets_one_warning_and_other_files_none(paired):
    for name in [*COPIES, "players-2026.csv", "standings (1).csv", "rules (draft).toml", "report (1).html"]:
        shutil.copy(paired / "players.csv", paired / name)
    named = [text.partition(" is not read")[0] for text in loaded(paired)[1]]
    assert sorted(named) == sorted(str(paired / name) for name in COPIES)


@pytest.mark.parametrize("command", ["status", "check", "solve-round"])
def test_commands_warn_of_a_copy(run, club, command):
    shutil.copy(club / "players.csv", club / COPIES[0])
    assert COPIES[0] in run(command, club).stderr


@pytest.fixture
def windows_rules(monkeypatch):
    """Let no read-only file be deleted or replaced."""

    def guarded(real, place):
        def call(*paths, **options):
            try:
                mode = os.stat(paths[place], dir_fd=options.get("dir_fd")).st_mode
            except FileNotFoundError:
                mode = stat.S_IWUSR
            if not mode & stat.S_IWUSR:
                raise PermissionError(13, "Access is denied")
            return real(*paths, **options)

        return call

    monkeypatch.setattr(os, "unlink", guarded(os.unlink, 0))
    monkeypatch.setattr(os, "replace", guarded(os.replace, 1))


def test_a_read_only_round_is_left_alone_until_it_is_writable(run, paired, contents, windows_rules):
    file, before = paired / "rounds/01.csv", contents(paired)
    file.chmod(0o444)
    assert "01.csv is read-only" in run("result", paired, 1, "1-0", code=5).stderr
    assert contents(paired) == before
    file.chmod(0o644)
    run("result", paired, 1, "1-0")
    assert ",1-0," in file.read_text()


def test_a_read_only_copy_left_by_an_earlier_save_blocks_nothing(run, paired, windows_rules):
    left = paired / ".swissopt/stage/0.old"
    left.parent.mkdir()
    left.touch(0o444)
    run("result", paired, 1, "1-0")
    assert not left.exists()


def drafts(folder):
    return list(folder.glob(".swissopt-*.tmp"))


def test_the_next_command_removes_the_draft_of_a_killed_writer(run, club):
    script = (
        "import os, pathlib, sys; from swissopt.formats.single_file import replacing\n"
        "with replacing(pathlib.Path(sys.argv[1])): os._exit(9)"
    )
    assert subprocess.run([sys.executable, "-c", script, club / "report.html"], check=False).returncode == 9
    (draft,) = drafts(club)
    os.utime(draft, (0, 0))  # on Windows a draft is spared for its first two seconds
    run("status", club)
    assert not drafts(club)


def test_a_draft_that_is_being_written_is_left(run, club):
    with replacing(club / "report.html") as file:
        file.write(b"page")
        run("status", club)
        assert len(drafts(club)) == 1
    assert (club / "report.html").read_bytes() == b"page"


def test_a_list_whose_encoding_was_guessed_is_kept_when_it_is_rewritten(run):
    original = "name,rating\nΠαπαδόπουλος Νίκος,1900\nΓεωργίου Ελένη,1800\n".encode("cp1253")
    for name in ("players.csv", "players-2.csv"):
        Path("players.csv").write_bytes(original)
        assert "the original is kept" in run("add-player", ".", "Ann").stderr
        assert Path("originals", name).read_bytes() == original
    run("add-player", ".", "Bo")
    assert len(list(Path("originals").iterdir())) == 2
