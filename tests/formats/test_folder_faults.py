"""A failure or a kill at any write leaves the folder in its old state or its new one."""

import errno
import os
from contextlib import contextmanager
from dataclasses import replace
from itertools import count

import pytest

from swissopt.formats.folder.store import Folder
from swissopt.models.errors import InputError, StorageError
from swissopt.models.players import Player
from swissopt.models.rounds import Game, Result, Round
from swissopt.models.settings import Settings
from swissopt.models.tournament import Tournament

OLD = Tournament(
    Settings(),
    (Player("1", "Ann"), Player("2", "Bo")),
    (Round(1, (Game(1, "1", "2"),)), Round(2, (Game(1, "2", "1"),))),
)
NEW = Tournament(
    Settings(rounds=5), (*OLD.players, Player("3", "Cy")), (Round(1, (Game(1, "1", "2", Result.DRAW),)),)
)
EXTRA = {"trail/note.txt": b"new"}


@pytest.fixture(autouse=True)
def no_waiting_for_the_disk(monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: None)


class Killed(BaseException):
    """Passes every handler, as a kill does."""


@contextmanager
def failing(step, error, lasting):
    """Make the numbered file operation fail, and if `lasting` all those after it. Yields the failures."""
    calls, failures = count(), []

    def wrap(real):
        def call(*args, **options):
            number = next(calls)
            if number == step or (lasting and number > step):
                failures.append(number)
                raise error
            return real(*args, **options)

        return call

    with pytest.MonkeyPatch.context() as patch:
        for name in ("fsync", "replace", "unlink", "mkdir", "rmdir", "chmod"):
            patch.setattr(os, name, wrap(getattr(os, name)))
        yield failures


def snapshot(path):
    files = (file for file in path.rglob("*") if file.is_file() and ".swissopt" not in file.parts)
    return {file.relative_to(path): file.read_bytes() for file in files}


def interrupted(path):
    """Return a folder whose save was killed just after it replaced the entry list."""
    for step in count():
        folder = Folder.create(path / str(step), OLD, print)
        with pytest.raises(Killed), failing(step, Killed(), lasting=True):
            folder.save(NEW)
        if "Cy" in folder.players_path.read_text():
            return folder.path
    raise AssertionError


@pytest.mark.parametrize(
    ("error", "lasting"),
    [
        (Killed(), True),
        (KeyboardInterrupt(), False),
        (OSError(errno.ENOSPC, "No space left"), False),
        (OSError(errno.ENOSPC, "No space left"), True),
        (PermissionError(errno.EACCES, "In use"), False),
    ],
    ids=["kill", "ctrl-c", "full-disk", "disk-stays-full", "held-open"],
)
def test_a_fault_at_every_write(tmp_path, error, lasting):
    model = Folder.create(tmp_path / "model", OLD, print)
    old = snapshot(model.path)
    model.save(NEW, EXTRA)
    new, seen = snapshot(model.path), set()
    for step in count():
        folder, raised = Folder.create(tmp_path / str(step), OLD, print), None
        with folder.lock(), failing(step, error, lasting) as failures:
            try:
                folder.save(NEW, EXTRA)
            except (StorageError, Killed, KeyboardInterrupt) as caught:
                raised = caught
        if not lasting:
            assert snapshot(folder.path) in (old, new)
        loaded = Folder(folder.path, print).load()
        assert (loaded, snapshot(folder.path)) in ((OLD, old), (NEW, new))
        if isinstance(raised, StorageError):
            assert loaded == OLD
            assert ("Free some space" if error.errno == errno.ENOSPC else "Close any spreadsheet") in str(
                raised
            )
        assert raised or loaded == NEW
        seen.add(loaded == NEW)
        if not failures:
            break
    assert step > 20 and seen == {False, True}


def test_a_killed_create_can_be_run_again(tmp_path):
    for step in count():
        path = tmp_path / str(step)
        try:
            with failing(step, Killed(), lasting=True):
                Folder.create(path, OLD, print)
            break
        except Killed:
            pass
        try:
            Folder.create(path, OLD, print)
        except InputError as error:
            assert "already holds" in str(error)
        assert Folder(path, print).load() == OLD
    assert step > 10


def test_recovery_may_itself_be_killed(tmp_path):
    path = interrupted(tmp_path)
    for step in range(6):
        try:
            with failing(step, Killed(), lasting=True):
                assert Folder(path, print).load() == OLD
        except Killed:
            continue
    assert Folder(path, print).load() == OLD


def test_recovery_leaves_a_later_hand_edit_alone(tmp_path):
    path, warnings = interrupted(tmp_path), []
    (path / "players.csv").write_text("id,name\n1,Ann\n2,Bo\n9,Zed\n")
    assert Folder(path, warnings.append).load().by_id["9"].name == "Zed"
    assert "left as it is" in str(warnings[0])


def test_a_hand_edit_during_a_command_is_not_overwritten(tmp_path):
    folder = Folder.create(tmp_path, OLD, print)
    folder.round_path(1).write_text("white,black,result\n1,2,0-1\n")
    with pytest.raises(StorageError, match="changed while"):
        folder.save(NEW)
    assert folder.load().rounds[0].games[0].result is Result.BLACK_WINS


def test_a_second_command_is_told_to_wait(tmp_path, monkeypatch):
    monkeypatch.setattr("swissopt.formats.folder.store.LOCK_WAIT", 0.01)
    first, second = Folder.create(tmp_path, OLD, print), Folder(tmp_path, print)
    with first.lock(), first.lock(), pytest.raises(StorageError, match="Another swissopt command"):
        second.load()
    assert second.load() == OLD


def test_a_folder_that_cannot_be_locked_still_loads(tmp_path):
    (tmp_path / "players.csv").write_text("name\nAnn\n")
    (tmp_path / ".swissopt").touch()  # blocks the lock even for a user whom permissions do not bind
    folder = Folder(tmp_path, print)
    tournament = folder.load()
    assert tournament.players == (Player("1", "Ann"),)
    with pytest.raises(StorageError, match="cannot be written"):
        folder.save(tournament)


def test_a_spreadsheet_that_has_the_file_open_is_pointed_out(tmp_path):
    warnings = []
    folder = Folder.create(tmp_path, OLD, warnings.append)
    (tmp_path / "rounds/.~lock.01.csv#").touch()
    folder.save(replace(OLD, rounds=NEW.rounds))
    assert "open in a spreadsheet" in str(warnings[0])


def test_a_wrong_folder_is_left_untouched(tmp_path):
    with pytest.raises(InputError, match="not a tournament folder"):
        Folder(tmp_path, print).load()
    assert not list(tmp_path.iterdir())


def test_a_save_outlasts_a_reader_that_windows_waits_for(tmp_path, monkeypatch):
    folder, real, refused = Folder.create(tmp_path, OLD, print), os.replace, []

    def as_on_windows(source, target):
        if target == folder.players_path and len(refused) < 2:
            refused.append(PermissionError(errno.EACCES, "Access is denied"))
            refused[-1].winerror = 5
            raise refused[-1]
        real(source, target)

    monkeypatch.setattr(os, "replace", as_on_windows)
    folder.save(NEW)
    assert len(refused) == 2
    assert Folder(tmp_path, print).load() == NEW
