"""On Windows click would fill in variables and wildcards after the shell has passed a word on."""

import subprocess
import sys

import pytest


@pytest.mark.parametrize("name", ["Ke$PATH %PATH%", "entries.cs?"])
def test_a_real_process_takes_a_name_as_it_was_typed(club, name):
    command = [sys.executable, "-m", "swissopt", "add-player", club, name]
    subprocess.run(command, check=True, capture_output=True, stdin=subprocess.DEVNULL)
    assert f",{name}," in (club / "players.csv").read_text(encoding="utf-8")
