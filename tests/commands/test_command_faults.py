"""Whatever stops a command while it writes, the folder is left whole: as it was, or fully changed."""

import errno
import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from itertools import count
from pathlib import Path

import pytest
from click.testing import CliRunner
from support.desk import NAMES

from swissopt.cli import main
from swissopt.formats.folder.store import Folder
from swissopt.models.errors import InputError
from swissopt.models.rounds import Result

TIME = re.compile(rb"\d{4}-\d\d-\d\dT[\d:+-]+")
PAIRED = ["solve-round club"]
FINISHED = [*PAIRED, "result club 1 1-0", "result club 2 draw"]
SECTIONS = ["init new --players sections.csv --rounds 3 --first-color white"]
# Each writing command, with the commands that make it possible.
COMMANDS = {
    "init new --players entries.csv --first-color white": [],
    "import-trf report.trf new": [*FINISHED, "export-trf club report.trf"],
    "export-trf club report.trf": ["export-trf club report.trf", *FINISHED],
    "solve-round club": FINISHED,
    "result club 1 0-1": PAIRED,
    "result club 1 0-1 --round 1": [*FINISHED, *PAIRED],
    "add-player club Zeta": [],
    "withdraw club Beta": FINISHED,
    "return club Beta": ["withdraw club Beta", *FINISHED[:2]],
    "bye club Beta": [],
    "fix club Alpha Beta": [],
    "repair club --yes": [*PAIRED, "add-player club Zeta"],
    "unpair club": PAIRED,
    "result club 1 1-0 2 postponed": PAIRED,
    "result club 2 0-1 --round 1": [*PAIRED, "result club 1 1-0 2 postponed", *PAIRED],
    "add-player club Zeta --missed half": [*FINISHED, *PAIRED],
    "set-table club Beta 7": [],
    "adjust club Beta -0.5 --reason phone": FINISHED,
    "playoff new 3 1": [
        "init new --players entries.csv --rounds 1 --first-color white",
        "solve-round new",
        "result new 1 = 2 =",
    ],
    "check club --accept": [*PAIRED, "result club 1 1F-0F 2 draw"],
    "move new Alpha B": SECTIONS,
    "quads new --section A": SECTIONS,
    "solve-round new --section B": [*SECTIONS, "solve-round new --section A"],
    "unpair new --section B": [*SECTIONS, "solve-round new"],
    "repair new --section B --absent 8 --yes": [*SECTIONS, "solve-round new"],
}

# Runs swissopt, and kills itself just before the numbered rename or removal.
KILLER = """
import itertools, os, signal, sys
from swissopt.cli import main
step, calls = int(sys.argv.pop(1)), itertools.count()
def hook(event, args):
    if event in ("os.rename", "os.remove") and "swissopt/" in str(args[0]) and next(calls) == step:
        os.kill(os.getpid(), signal.SIGKILL)
sys.addaudithook(hook)
main()
"""


class Killed(BaseException):
    """Passes every handler, as a kill does."""


FAULTS = {
    "kill": (Killed(), ("fsync", "replace", "unlink", "mkdir")),
    "full disk": (OSError(errno.ENOSPC, "No space left on device"), ("fsync", "mkdir")),
    "held open": (PermissionError(errno.EACCES, "In use by another process"), ("replace", "unlink")),
}


@pytest.fixture(autouse=True)
def no_waiting_for_the_disk(monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: None)


def state(root):
    """Return the files that the next command finds, once it has undone any half-made change."""
    for name in ("club", "new"):
        with suppress(InputError), Folder(root / name, lambda _: None).lock():
            pass
    files = (path for path in root.rglob("*") if path.is_file() and not is_scratch(path))
    return {path.relative_to(root): TIME.sub(b"", path.read_bytes()) for path in files}


def is_scratch(path):
    # The report is made again from the other files, and only after they are saved.
    return path.name in ("lock", "report.html") or "stage" in path.parts or path.suffix == ".tmp"


def prepared(run, root, command):
    """Return the states before and after the command, and a function that brings back the first."""
    rows = (f"{name},{2000 - n},{'AB'[n // 4]}" for n, name in enumerate(NAMES[:8]))
    (root / "sections.csv").write_text("\n".join(["name,rating,section", *rows]))
    for earlier in COMMANDS[command]:
        run(*earlier.split())
    old = state(root)
    run(*command.split())
    new = state(root)
    assert old != new

    def restore():
        for name in ("club", "new"):
            shutil.rmtree(root / name, ignore_errors=True)
        for path, data in old.items():
            (root / path).parent.mkdir(parents=True, exist_ok=True)
            (root / path).write_bytes(data)

    return old, new, restore


def run_with_fault(command, fault, step):
    """Fail the numbered operation and, unless only one file is held open, all after it."""
    error, operations = FAULTS[fault]
    calls, hits = count(), []

    def wrap(real):
        def call(target, *args, **options):
            if not str(target).endswith("lock"):
                number = next(calls)
                if number == step or (number > step and fault != "held open"):
                    hits.append(number)
                    raise error
            return real(target, *args, **options)

        return call

    outcome = None
    with pytest.MonkeyPatch.context() as patch, suppress(Killed):
        for name in operations:
            patch.setattr(os, name, wrap(getattr(os, name)))
        outcome = CliRunner().invoke(main, command.split(), catch_exceptions=False)
    return outcome, bool(hits)


@pytest.mark.parametrize("command", COMMANDS)
def test_a_fault_at_every_write(run, club, tmp_path, command):
    old, new, restore = prepared(run, tmp_path, command)
    for fault in FAULTS:
        for step in count():
            restore()
            outcome, was_hit = run_with_fault(command, fault, step)
            found = state(tmp_path)
            if outcome is None:
                assert found in (old, new), (fault, step)
            else:
                assert (outcome.exit_code, found) in ((0, new), (5, old)), (fault, step, outcome.output)
            if not was_hit:
                break
        assert step > 0 and found == new


@pytest.mark.skipif(os.name == "nt", reason="needs SIGKILL")
def test_a_real_kill_at_every_rename(run, club, tmp_path):
    command = next(iter(COMMANDS))
    old, new, restore = prepared(run, tmp_path, command)
    half_made = 0
    for step in count():
        restore()
        child = subprocess.run(
            [sys.executable, "-c", KILLER, str(step), *command.split()], capture_output=True
        )
        half_made += Path("new/players.csv").exists() and not Path("new/tournament.toml").exists()
        assert state(tmp_path) in (old, new)
        if child.returncode != -signal.SIGKILL:
            break
    assert (child.returncode, state(tmp_path), half_made) == (0, new, 1)


def at_once(*commands):
    children = [
        subprocess.Popen([sys.executable, "-m", "swissopt", *command.split()], stdout=subprocess.DEVNULL)
        for command in commands
    ]
    return sorted(child.wait() for child in children)


def test_commands_at_once_lose_nothing(run, club):
    run("solve-round", club)
    commands = ("result club 1 1-0", "result club 2 draw", "add-player club Zeta", "add-player club Eta")
    assert at_once(*commands) == [0, 0, 0, 0]
    tournament = Folder(club, print).load()
    assert [game.result for game in tournament.rounds[0].games] == [Result.WHITE_WINS, Result.DRAW]
    assert {player.name for player in tournament.players[5:]} == {"Zeta", "Eta"}


def test_two_directors_pair_one_round(club):
    assert at_once("solve-round club", "solve-round club") in ([0, 3], [0, 5])
    assert len(Folder(club, print).load().rounds) == 1
