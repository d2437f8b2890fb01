"""A folder that is kept open reads as a fresh one does, and as seldom as it can."""

import os
from pathlib import Path

import pytest
from support.served import paired_event

import swissopt
from swissopt.api import results, wall
from swissopt.api.kept_open import KeptOpen
from swissopt.formats.folder import version
from swissopt.formats.folder.store import Folder
from swissopt.models.rounds import Result


@pytest.fixture
def event(tmp_path):
    return paired_event(tmp_path / "e", 8)


def edit(file, old, new):
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


def test_an_unchanged_folder_is_read_once_and_warns_every_reader(event):
    (event / "rounds" / "02.csv.txt").touch()
    kept, first, second = KeptOpen(event), [], []
    assert kept.store(first.append).read() is kept.store(second.append).read()
    assert first == second
    assert "02.csv.txt" in str(second[0])


def test_after_each_kind_of_edit_it_reads_and_warns_as_a_fresh_folder_does(event):
    kept, other = KeptOpen(event), swissopt.open_tournament(event)
    edits = [
        lambda: other.record(1, "1-0"),
        lambda: edit(event / "rounds" / "01.csv", "1-0", "0-1"),
        lambda: edit(event / "players.csv", "1008", "1999"),
        lambda: other.add_player("Late Comer"),
        lambda: edit(event / "tournament.toml", "rounds = 5", "rounds = 6"),
        lambda: other.withdraw("9"),
    ]
    for change in edits:
        before, heard, expected = kept.read(print), [], []
        change()
        assert kept.read(heard.append) == Folder(event, expected.append).read() != before
        assert heard == expected


def test_a_round_that_did_not_change_is_still_checked_against_the_entry_list(event):
    kept, entries = KeptOpen(event), (event / "players.csv").read_bytes()
    kept.read(print)
    (event / "players.csv").write_bytes(b"".join(entries.splitlines(keepends=True)[:-1]))
    with pytest.raises(swissopt.InputError, match=r"01\.csv"):
        kept.read(print)
    (event / "players.csv").write_bytes(entries)
    assert len(kept.read(print).tournament.players) == 8


def test_an_edit_that_keeps_the_size_and_the_time_is_never_overwritten_and_soon_shows(event, monkeypatch):
    swissopt.open_tournament(event).record(1, "1-0")
    kept, file = KeptOpen(event), event / "rounds" / "01.csv"
    before, stat = kept.read(print), file.stat()
    edit(file, "1-0", "0-1")
    os.utime(file, ns=(stat.st_atime_ns, stat.st_mtime_ns))
    seen = kept.change(lambda state: results.Outcome(state, state), print).value
    assert seen.tournament.rounds[0].games[0].result is Result("0-1")
    monkeypatch.setattr(version, "_TRUSTED", 0)
    assert kept.read(print) == seen != before


def test_a_run_of_results_starts_one_process_for_the_report(event, monkeypatch):
    swissopt.open_tournament(event).report()
    started = []
    monkeypatch.setenv(wall.SWITCH, "on")
    monkeypatch.setattr(wall, "_start_worker", started.append)
    monkeypatch.setattr("swissopt.api.kept_open._WALL_DELAY", 600)
    kept = KeptOpen(event)
    for game in kept.read(print).tournament.rounds[0].games:
        slip = results.SignedSlip(
            str(game.board), 1, game.board, game.white, game.black, game.result, Result("1-0")
        )
        results.hand_in(kept.store(print), [slip])
    assert started == []
    kept.refresh_wall()
    assert started == [event]


def test_a_file_saved_by_a_spreadsheet_while_a_change_is_staged_is_kept(event, monkeypatch):
    file, replace = event / "rounds" / "01.csv", Path.replace
    saved = file.read_bytes() + b"\r\n"

    def interfering(source, target):
        if source.name == "manifest":
            file.write_bytes(saved)
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", interfering)
    with pytest.raises(swissopt.StorageError, match="changed while"):
        swissopt.open_tournament(event).record(1, "1-0")
    heard = []
    Folder(event, heard.append).read()
    assert (file.read_bytes(), heard) == (saved, [])
