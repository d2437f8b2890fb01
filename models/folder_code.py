"""Keep Python from running code that came with a tournament folder.

Python looks for modules in the current directory, or beside the script, before anywhere else. If that is a
folder which somebody sent, its `pandas.py` would run as soon as swissopt imports pandas. This file is read
before the guard stands, so it imports as little as it can.
"""

# ruff: noqa: PTH109, PTH113, PTH118, PTH120

import os
import sys
from importlib.machinery import ModuleSpec, PathFinder

# The ways in which `sys.path` spells the current directory, and the script's.
_UNASKED = {"", os.curdir}


def is_tournament_folder(directory: str) -> bool:
    return os.path.isfile(os.path.join(directory, "tournament.toml"))


def _is_foreign(directory: str) -> bool:
    """Whether Python put a directory on its path unasked, and it may hold a stranger's files."""
    if directory not in _UNASKED:
        return False
    # `python -m swissopt` must find no more than the `swissopt` command does.
    is_command = getattr(sys.modules.get("__main__"), "__package__", None) == "swissopt"
    above = os.path.join(directory, os.pardir)
    if not (is_command or is_tournament_folder(directory) or is_tournament_folder(above)):
        return False
    named = filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep))
    return os.path.realpath(directory) not in map(os.path.realpath, named)


def trusted_path() -> list[str]:
    """Return where a process that swissopt starts may look for modules."""
    return [directory for directory in sys.path if not _is_foreign(directory)]


def _is_swissopt_importing() -> bool:
    frame = sys._getframe()
    while frame.f_back:
        frame = frame.f_back
        package = str(frame.f_globals.get("__package__"))
        if package.partition(".")[0] == "swissopt" and frame.f_globals is not globals():
            return True
    return False


class FolderGuard:
    """Leaves tournament folders out of the imports that swissopt causes. A script's own are untouched."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if path is not None:
            return None
        folders = [d for d in sys.path if _is_foreign(d)]
        if not folders or not PathFinder.find_spec(name, folders) or not _is_swissopt_importing():
            return None
        if spec := PathFinder.find_spec(name, [d for d in sys.path if d not in folders]):
            return spec
        raise ModuleNotFoundError(f"No module named {name!r} outside the tournament folder", name=name)


def guard_imports() -> None:
    script = getattr(sys.modules.get("__main__"), "__file__", None)
    try:
        _UNASKED.add(os.getcwd())
        if script and sys.modules["__main__"].__spec__ is None:
            _UNASKED.add(os.path.dirname(os.path.realpath(script)))
    except FileNotFoundError:  # the current directory has been deleted, and so holds no code
        pass
    sys.meta_path.insert(sys.meta_path.index(PathFinder), FolderGuard())
