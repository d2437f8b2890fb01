"""Start one of swissopt's modules as a process in the background."""

import os
import subprocess
import sys
from pathlib import Path

from swissopt.models.folder_code import trusted_path


def start_module(module: str, *arguments: str, streams: int = subprocess.DEVNULL) -> subprocess.Popen[bytes]:
    """The process shares no console or working directory with its caller, so Ctrl-C does not reach it."""
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
    return subprocess.Popen(
        [sys.executable, "-P", "-m", module, *arguments],
        stdin=streams,
        stdout=streams,
        stderr=subprocess.DEVNULL,
        cwd=Path(sys.executable).anchor,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(map(os.path.abspath, trusted_path()))},
        start_new_session=True,
        creationflags=flags,
    )
