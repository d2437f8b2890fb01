#!/usr/bin/env python3
"""Run the tests with Windows' own Python and wheels, under Wine.

    python3 scripts/wine.py FOLDER [PYTEST ARGUMENTS]

It needs wine, micromamba and GNU ld. FOLDER, outside the checkout, keeps Python, the libraries and Wine's
files between runs. The checkout is installed afresh for each run.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
# Under Wine 8, Python 3.12 crashes as soon as it asks for the version of Windows.
VERSION = "3.11"
# pip judges environment markers for the machine that it runs on, so it would leave these out.
WINDOWS_ONLY = ["colorama", "tzdata"]
# Playwright has no browser here, and the tests that need one skip when it is missing.
LEFT_OUT = ("swissopt", "playwright")
# bbpPairings is a Linux program here. Without saved bytecode, each process would compile pandas again.
NOT_PASSED_ON = ("BBPPAIRINGS", "PYTHONDONTWRITEBYTECODE")


def prepare(*command, env=None):
    if subprocess.call(command, stdin=subprocess.DEVNULL, stdout=sys.stderr, env=env):
        sys.exit("Setting up failed; the lines above say why. Run this again once that is put right.")


def pip_install(target, *what):
    for_windows = ["--platform", "win_amd64", "--python-version", VERSION, "--only-binary", ":all:"]
    quietly = ["--quiet", "--disable-pip-version-check", "--no-compile"]
    prepare(sys.executable, "-m", "pip", "install", *quietly, *for_windows, "--target", target, *what)


def requirements():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    extras = project["optional-dependencies"]
    declared = project["dependencies"] + extras["research"] + extras["test"]
    return [each for each in declared if not each.startswith(LEFT_OUT)] + WINDOWS_ONLY


def install_libraries(python):
    """Install what pyproject.toml asks for, unless that is what was installed last."""
    stamp, libraries = python / "requirements.txt", python / "Lib" / "site-packages"
    wanted = requirements()
    if not stamp.exists() or stamp.read_text().splitlines() != wanted:
        stamp.unlink(missing_ok=True)
        shutil.rmtree(libraries, ignore_errors=True)
        pip_install(libraries, *wanted)
        stamp.write_text("\n".join(wanted))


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


def set_up(folder):
    python = folder / "python"
    if not (python / "python.exe").exists():
        source = ["--platform", "win-64", "--channel", "conda-forge"]
        prepare("micromamba", "create", "--yes", "--prefix", python, *source, f"python={VERSION}")
    install_libraries(python)
    if not (folder / "prefix").exists():
        prepare("wine", "winecfg", "-v", "win10", env=wine_environment(folder))
    supply_random_numbers(folder)


def run_tests(folder, arguments):
    with tempfile.TemporaryDirectory(dir=folder) as work:
        # A copy is built, because an old build/ in the checkout would bring deleted modules back.
        source, installed = Path(work, "source"), Path(work, "installed")
        shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "build", "*.egg-info", "tests"))
        pip_install(installed, "--no-deps", source)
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
    for program in ("wine", "micromamba", "ld"):
        if not shutil.which(program):
            sys.exit(f"{program} is not installed. Install it, and run this again.")
    set_up(folder)
    return run_tests(folder, arguments[1:])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
