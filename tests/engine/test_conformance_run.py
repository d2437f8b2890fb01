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
