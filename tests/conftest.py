"""Fixtures for running the programs on a folder, as a director does."""

import os

import pytest
from click.testing import CliRunner

from swissopt.cli import main

# Otherwise each result would start a process that loads pandas. The tests of the wall page switch it on.
os.environ["SWISSOPT_REFRESH"] = "off"


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Run `swissopt` in an empty folder and check its exit code. An unhandled exception fails the test."""
    monkeypatch.chdir(tmp_path)

    def run_command(*words, code=0, typed=None):
        outcome = CliRunner().invoke(main, list(map(str, words)), input=typed, catch_exceptions=False)
        assert outcome.exit_code == code, outcome.output
        return outcome

    return run_command


@pytest.fixture
def club(run, tmp_path):
    """A three-round tournament of five players, not yet paired. Round 1 is 1-3 and 4-2, and 5 has the bye."""
    entries = tmp_path / "entries.csv"
    entries.write_text("name,rating\nAlpha,2000\nBeta,1900\nGamma,1800\nDelta,1700\nEpsilon,1600\n")
    run("init", "club", "--players", entries, "--rounds", 3, "--first-color", "white")
    return tmp_path / "club"


@pytest.fixture
def contents():
    """Read every file under a folder but its lock, to show later that nothing was written."""
    return lambda folder: {
        path: path.read_bytes() for path in folder.rglob("*") if path.is_file() and path.name != "lock"
    }
