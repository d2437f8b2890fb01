"""Calling a function in a forked child, which is cut off after so much CPU time. POSIX only."""

import os
import signal
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

CUT_OFF = -signal.SIGPROF
_CRASHED = 70


class Usage(NamedTuple):
    seconds: float  # of CPU time, which a busy machine does not inflate as it does the clock's
    megabytes: float
    exit_code: int


def allow(seconds: float) -> None:
    """Have this process ended after so much more CPU time, even inside a solve. Zero lifts the limit."""
    signal.setitimer(signal.ITIMER_PROF, seconds)


def in_child(call: Callable[[], object], seconds: float, log: Path) -> Usage:
    """Make a call with its output in `log`, and return what it used."""
    sys.stdout.flush()
    if not (child := os.fork()):
        try:
            with log.open("w") as output:
                for stream in (sys.stdout, sys.stderr):
                    os.dup2(output.fileno(), stream.fileno())
            allow(seconds)
            call()
            os._exit(0)
        except SystemExit as end:
            os._exit(int(end.code or 0))
        except BaseException:
            traceback.print_exc()
            os._exit(_CRASHED)
    _, status, used = os.wait4(child, 0)
    megabytes = used.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Usage(used.ru_utime + used.ru_stime, megabytes, os.waitstatus_to_exitcode(status))
