#!/usr/bin/env python3
"""Run the tests with Windows' own Python and wheels, under Wine.

    python3 scripts/wine.py FOLDER [PYTEST ARGUMENTS]

It needs wine, micromamba and GNU ld. FOLDER, outside the checkout, keeps Python, the libraries and Wine's
files between runs. The checkout is installed afresh for each run.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from windows_python import ROOT, install_checkout, install_python, prepare, require_programs, requirements

# Playwright has no browser here, and the tests that need one skip when it is missing.
LEFT_OUT = ("swissopt", "playwright")
# bbpPairings is a Linux program here. Without saved bytecode, each process would compile pandas again.
NOT_PASSED_ON = ("BBPPAIRINGS", "PYTHONDONTWRITEBYTECODE")


def wine_environment(folder):
    return {name: value for name, value in os.environ.items() if name not in NOT_PASSED_ON} | {
        "WINEPREFIX": str(folder / "prefix"),
        "WINEDEBUG": "-all",
        # numpy needs the C runtime that comes with this Python, in place of Wine's.
        "WINEDLLOVERRIDES": "ucrtbase=n,b",
        "WINEPATH": f"Z:{folder}/python/Library/bin",
        # Wine reads file names by the locale, and the tests use Greek ones.
        "LC_ALL": "C.UTF-8",
    }


def supply_random_numbers(folder):
    """calamine asks bcryptprimitives.dll for them. Wine 8 lacks it, but has the same function elsewhere."""
    library = folder / "prefix/drive_c/windows/system32/bcryptprimitives.dll"
    if not library.exists():
        exports = folder / "bcryptprimitives.def"
        exports.write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
        prepare("ld", "-m", "i386pep", "--shared", "--entry", "0", "-o", library, exports)


def set_up_wine(folder):
    if not (folder / "prefix").exists():
        prepare("wine", "winecfg", "-v", "win10", env=wine_environment(folder))
    supply_random_numbers(folder)


def run_tests(folder, arguments):
    with tempfile.TemporaryDirectory(dir=folder) as installed:
        install_checkout(installed)
        return subprocess.call(
            ["wine", folder / "python" / "python.exe", "-m", "pytest", *arguments],
            cwd=ROOT,
            env=wine_environment(folder) | {"PYTHONPATH": f"Z:{installed}"},
            stdin=subprocess.DEVNULL,
        )


def main(arguments):
    if not arguments or arguments[0].startswith("-"):
        print(__doc__)
        return 0 if arguments[:1] in (["-h"], ["--help"]) else 2
    folder = Path(arguments[0]).resolve()
    if folder.is_relative_to(ROOT):
        sys.exit(f"{folder} is inside the checkout. Name a folder outside it first, then the tests.")
    require_programs("wine", "micromamba", "ld")
    wanted = [each for each in requirements("research", "test") if not each.startswith(LEFT_OUT)]
    install_python(folder / "python", wanted)
    set_up_wine(folder)
    return run_tests(folder, arguments[1:])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
