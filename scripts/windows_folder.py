#!/usr/bin/env python3
"""Build a folder that opens the desk on a Windows computer that has no Python.

    python3 scripts/windows_folder.py FOLDER

It needs micromamba and pip. Copy FOLDER to the computer, and double-click swissopt.cmd in it. The events are
kept in its folder `events`, which a later build into the same FOLDER leaves alone.
"""

import shutil
import sys
from pathlib import Path

from windows_python import ROOT, install_checkout, install_python, require_programs, requirements

LAUNCHER = "swissopt.cmd"
# %~dp0 is the launcher's own folder. Unlike cd, pushd also works on a network drive. -I keeps out the
# libraries of any other Python, and files among the events. The pause lets an error be read.
LAUNCHER_TEXT = r"""@echo off
setlocal
title swissopt
echo swissopt is starting, which takes longer the first time. Keep this window open while you use it.
set "PATH=%~dp0python;%~dp0python\Library\bin;%PATH%"
if not exist "%~dp0events" mkdir "%~dp0events"
pushd "%~dp0events" && "%~dp0python\python.exe" -I -m swissopt desk %*
if errorlevel 1 pause
"""
# Only installers and compilers use these. Windows would take `lib`, where pip lands, for the folder `Lib`.
NOT_NEEDED = ("Scripts", "Tools", "bin", "conda-meta", "etc", "include", "lib", "libs", "share")


def build(folder):
    python = folder / "python"
    folder.mkdir(parents=True, exist_ok=True)
    # The launcher comes first, since it marks the folder as one in which a build may be tried again.
    (folder / LAUNCHER).write_text(LAUNCHER_TEXT, encoding="ascii", newline="\r\n")
    install_python(python, requirements())
    install_checkout(python / "Lib" / "site-packages")
    for part in list(python.iterdir()):
        if part.name in NOT_NEEDED:
            shutil.rmtree(part)
    for symbols in list(python.rglob("*.pdb")):
        symbols.unlink()
    shutil.copy(ROOT / "LICENSE", folder / "LICENSE.txt")


def main(arguments):
    if len(arguments) != 1 or arguments[0].startswith("-"):
        print(__doc__)
        return 0 if arguments in (["-h"], ["--help"]) else 2
    folder = Path(arguments[0]).resolve()
    if folder.is_relative_to(ROOT):
        sys.exit(f"{folder} is inside the checkout. Name a folder outside it.")
    is_free = not folder.exists() or (folder.is_dir() and not any(folder.iterdir()))
    if not is_free and not (folder / LAUNCHER).exists():
        sys.exit(f"{folder} is already in use. Name a new or empty folder.")
    require_programs("micromamba")
    build(folder)
    print(f"Copy {folder} to the Windows computer, and double-click {LAUNCHER} in it.")
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
