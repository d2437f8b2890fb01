"""The programs as processes: start-up, locales, closed pipes and interrupts."""

import json
import os
import signal
import subprocess
import sys

import pytest
from click.testing import CliRunner
from support.signals import heed_ctrl_c

from swissopt import open_tournament
from swissopt.cli import solve_round_main

SWISSOPT = [sys.executable, "-m", "swissopt"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX pipes and signals")


@pytest.mark.parametrize("words", ["--help", "result club 1 1-0", "init other --players entries.csv"])
def test_light_commands_import_neither_pandas_nor_ortools(run, club, words):
    run("solve-round", club)
    command = [sys.executable, "-X", "importtime", "-m", "swissopt", *words.split()]
    log = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert imported & {"click", "pandas", "ortools"} == {"click"}


def test_solve_round_is_also_a_program(club):
    assert json.loads(CliRunner().invoke(solve_round_main, ["club", "--json"]).stdout)["round"] == 1
    refusal = CliRunner().invoke(solve_round_main, ["club"])
    assert refusal.exit_code == 3 and refusal.stderr.startswith("Error: Round 2 cannot be paired")


def test_output_is_utf8_whatever_the_locale(tmp_path):
    (tmp_path / "list.csv").write_text("name\nΑθηνά\nΕρμής\n", encoding="utf-8")
    command = [*SWISSOPT, "init", "open", "--players", "list.csv"]
    printed = subprocess.check_output(command, cwd=tmp_path, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert "Αθηνά" in printed.decode()


def test_a_system_error_is_exit_5(run, club, monkeypatch):
    def fail(self):
        raise PermissionError(13, "Permission denied", "players.csv")

    monkeypatch.setattr("swissopt.formats.folder.store.Folder.load", fail)
    assert run("standings", club, code=5).stderr == "Error: players.csv: Permission denied.\n"


@posix_only
@pytest.mark.parametrize("words", ["--help", "standings club"])
def test_a_closed_pipe_is_silent(club, words):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*SWISSOPT, *words.split()], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@posix_only
def test_a_waiting_prompt_holds_no_lock_and_an_interrupt_loses_nothing(run, club):
    run("solve-round", club)
    with subprocess.Popen(
        [*SWISSOPT, "result", "club"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=heed_ctrl_c,
    ) as prompt:
        prompt.stdin.write(b"1-0\n")
        prompt.stdin.flush()
        assert b"1-0" in prompt.stdout.readline()
        run("result", club, 2, "draw")
        prompt.send_signal(signal.SIGINT)
        assert prompt.wait() == 130
        assert b"Traceback" not in prompt.stderr.read()
    assert list(open_tournament(club).pairings()["result"]) == ["1-0", "draw", "bye"]
