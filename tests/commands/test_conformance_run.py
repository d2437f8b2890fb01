"""The conformance run passes the Dutch rules, and can fail."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).resolve().parents[2] / "benchmarks" / "conformance.py"


@pytest.mark.skipif(not os.environ.get("BBPPAIRINGS"), reason="needs $BBPPAIRINGS")
@pytest.mark.parametrize(("rules", "code"), [("fide-dutch", 0), ("club", 1)])
def test_only_the_dutch_rules_conform(tmp_path, rules, code):
    options = ["--tournaments", "1", "--jobs", "1", "--rules", rules, "--keep", tmp_path]
    done = subprocess.run([sys.executable, SCRIPT, "random", *options], capture_output=True, text=True)
    assert done.returncode == code, done.stdout + done.stderr
    assert (" 0  unexplained differences" in done.stdout) == (not list(tmp_path.glob("*.trf"))) == (not code)


@pytest.mark.skipif(not os.environ.get("BBPPAIRINGS"), reason="needs $BBPPAIRINGS")
@pytest.mark.parametrize(("rules", "code"), [("fide-dutch", 0), ("club", 1)])
def test_a_recorded_tournament_is_checked_too(tmp_path, rules, code):
    (tmp_path / "dutch-2026").mkdir()
    (tmp_path / "size.txt").write_text("PlayersNumber=30\nRoundsNumber=7\n")
    event = tmp_path / "dutch-2026" / "event.trf"
    generate = [os.environ["BBPPAIRINGS"], "--dutch", "-g", tmp_path / "size.txt", "-o", event, "-s", "1"]
    subprocess.run(generate, check=True, capture_output=True)
    options = ["--corpus", tmp_path, "--jobs", "1", "--rules", rules]
    done = subprocess.run([sys.executable, SCRIPT, "corpus", *options], capture_output=True, text=True)
    assert done.returncode == code, done.stdout + done.stderr
    assert " 7  rounds" in done.stdout
