#!/usr/bin/env python3
"""Run swissopt or its tests from a checkout, with nothing installed but Python.

    python3 scripts/try.py demo     play a sample tournament (any other swissopt command works too)
    python3 scripts/try.py test     run the tests

Further arguments are passed on. The first use makes .venv in the checkout and installs into it.
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = SCRIPTS / ("python.exe" if os.name == "nt" else "python")
OLDEST_PYTHON = (3, 11)


def prepare(*command):
    # Standard output is kept for the command that was asked for, which may be printing JSON.
    if subprocess.call(command, cwd=ROOT, stdout=sys.stderr):
        sys.exit("Setting up failed; the lines above say why. Run this again once that is put right.")


def install(for_tests):
    """Install what is needed, unless that was done for this place and this pyproject.toml."""
    stamp = VENV / ("installed-for-tests" if for_tests else "installed")
    state = hashlib.sha256(os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == state:
        return
    print(f"Installing into {VENV}. This takes a minute or two, once.", file=sys.stderr, flush=True)
    if not (PYTHON.exists() and any(SCRIPTS.glob("pip*"))):
        prepare(sys.executable, "-m", "venv", str(VENV))
    target = ".[test]" if for_tests else "."
    prepare(str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-e", target)
    for path in (stamp, VENV / "installed"):
        path.write_text(state)


def main(arguments):
    if not arguments or arguments[0] in ("-h", "--help"):
        print(__doc__)
        return 0 if arguments else 2
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("swissopt needs Python {}.{} or later.".format(*OLDEST_PYTHON))
    for_tests = arguments[0] == "test"
    install(for_tests)
    if for_tests:
        return subprocess.call([str(PYTHON), "-m", "pytest", "-n", "auto", *arguments[1:]], cwd=ROOT)
    return subprocess.call([str(PYTHON), "-m", "swissopt", *arguments])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
