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
# These are `requires-python` of pyproject.toml, which an old Python has no library to read.
OLDEST_PYTHON = (3, 11)
NEWEST_PYTHON = (3, 14)  # the last for which OR-Tools has a wheel

WRONG_PYTHON = """\
swissopt needs Python {oldest} to {newest}, and this is Python {found}.
The program uv fetches one that works, and leaves yours as it is. Install uv (`{get_uv}`),
open a new terminal, and run:

    uv run --no-project --python {newest} {script} demo

Or install Python {newest} from python.org, and run:

    {python} {script} demo

After that, this script works with any Python."""


def is_supported(version):
    return OLDEST_PYTHON <= tuple(version[:2]) <= NEWEST_PYTHON


def wrong_python():
    newest = "{}.{}".format(*NEWEST_PYTHON)
    installers = {"win32": "winget install astral-sh.uv", "darwin": "brew install uv"}
    return WRONG_PYTHON.format(
        oldest="{}.{}".format(*OLDEST_PYTHON),
        newest=newest,
        found="{}.{}".format(*sys.version_info[:2]),
        get_uv=installers.get(sys.platform, "pipx install uv"),
        python=f"py -{newest}" if os.name == "nt" else f"python{newest}",
        script=f'"{sys.argv[0]}"' if " " in sys.argv[0] else sys.argv[0],
    )


def has_environment():
    """Say whether .venv has pip and a Python that works. An attempt with the wrong one may have left it."""
    if not (PYTHON.exists() and any(SCRIPTS.glob("pip*"))):
        return False
    question = [str(PYTHON), "-c", "import sys; print(*sys.version_info[:2])"]
    answer = subprocess.run(question, stdout=subprocess.PIPE).stdout
    return is_supported([int(number) for number in answer.split()])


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
    is_made = has_environment()
    if not (is_made or is_supported(sys.version_info)):
        sys.exit(wrong_python())
    print(f"Installing into {VENV}. This takes a minute or two, once.", file=sys.stderr, flush=True)
    if not is_made:
        prepare(sys.executable, "-m", "venv", "--clear", str(VENV))
    target = ".[test]" if for_tests else "."
    prepare(str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-e", target)
    for path in (stamp, VENV / "installed"):
        path.write_text(state)


def main(arguments):
    if not arguments or arguments[0] in ("-h", "--help"):
        print(__doc__)
        return 0 if arguments else 2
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
