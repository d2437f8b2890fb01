"""Ctrl-C ends a command or the engine with exit code 130, wherever it lands, and changes no file."""

import _thread
import signal

import pytest
from click.testing import CliRunner
from support.endless import heeding_ctrl_c, market_split  # noqa: F401

from swissopt import cli
from swissopt.commands.terminal.interrupts import ctrl_c_recognized
from swissopt.commands.trf_engine import generator
from swissopt.commands.trf_engine.program import run_engine
from swissopt.formats.folder.store import Folder
from swissopt.models.players import Player
from swissopt.models.settings import Settings
from swissopt.models.tournament import Tournament
from swissopt.solver.cp_sat import is_feasible, new_solver
from swissopt.systems.swiss.system import Swiss

pytestmark = pytest.mark.usefixtures("heeding_ctrl_c")


def inside_a_solve(*_):
    solver = new_solver()
    solver.parameters.log_search_progress, solver.parameters.log_to_stdout = True, False
    solver.log_callback = lambda line: "Starting search" in line and _thread.interrupt_main()
    is_feasible(solver, market_split(9, spare=1000))


def inside_a_compiled_import(*_):
    try:
        signal.raise_signal(signal.SIGINT)
    except KeyboardInterrupt:
        raise ImportError("initialization failed") from None


places = pytest.mark.parametrize("interrupted", [inside_a_solve, inside_a_compiled_import])


@places
def test_pairing_is_interrupted_with_the_folder_unchanged_and_free(interrupted, monkeypatch, tmp_path):
    def files():
        return {file: file.read_bytes() for file in tmp_path.rglob("*.*") if file.is_file()}

    Folder.create(tmp_path, Tournament(Settings(rounds=1), (Player("1", "Ann"), Player("2", "Bob"))), print)
    before = files()
    with monkeypatch.context() as patch:
        patch.setattr(Swiss, "plan", interrupted)
        ended = CliRunner().invoke(cli.main, ["solve-round", str(tmp_path)])
    assert (ended.exit_code, ended.stderr.strip()) == (130, "Interrupted. What was already saved is kept.")
    assert files() == before
    assert CliRunner().invoke(cli.main, ["solve-round", str(tmp_path), "--dry-run"]).exit_code == 0


@places
def test_the_engine_is_interrupted_and_writes_nothing(interrupted, monkeypatch, tmp_path, capsys):
    monkeypatch.setattr(generator, "generate_file", interrupted)
    assert run_engine(["--dutch", "-g", "-o", str(tmp_path / "event.trf")]) == 130
    assert capsys.readouterr() == ("", "")
    assert not list(tmp_path.iterdir())


def test_an_error_without_ctrl_c_stays_itself_and_the_handler_is_put_back():
    with pytest.raises(ImportError), ctrl_c_recognized():
        raise ImportError
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


def test_an_ignored_ctrl_c_stays_ignored():
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with ctrl_c_recognized():
        assert signal.getsignal(signal.SIGINT) is signal.SIG_IGN
    assert signal.getsignal(signal.SIGINT) is signal.SIG_IGN
