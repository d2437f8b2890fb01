"""Timing whole processes and warm calls, and printing ratios against their targets."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

PROGRAMS = Path(sys.executable).parent
CORPUS = Path(__file__).resolve().parents[2] / "shared" / "corpus"

# A child's peak memory starts from its parent's, so a bare interpreter starts each command and reports.
_LAUNCHER = """
import os, subprocess, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(subprocess.Popen(sys.argv[2:]).pid, 0)
wall, cpu = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
open(sys.argv[1], "w").write(f"{wall} {usage.ru_maxrss} {cpu}")
sys.exit(os.waitstatus_to_exitcode(status))
"""


class Process(NamedTuple):
    seconds: float
    megabytes: float
    output: str
    cpu_seconds: float


def run(command: Sequence[str | os.PathLike[str]], repeats: int = 1) -> Process:
    """Run a command to its end, and return its median times and its peak memory."""
    times, cpu_times, peak = [], [], 0.0
    with tempfile.TemporaryDirectory() as scratch:
        figures = Path(scratch, "figures")
        for _ in range(repeats):
            launch = [sys.executable, "-S", "-c", _LAUNCHER, figures, *command]
            done = subprocess.run(launch, capture_output=True, text=True, check=False)
            if done.returncode:
                sys.exit(f"{command[0]} ended with exit code {done.returncode}:\n{done.stderr}")
            seconds, memory, cpu = figures.read_text().split()
            times.append(float(seconds))
            cpu_times.append(float(cpu))
            peak = max(peak, int(memory) / (2**20 if sys.platform == "darwin" else 2**10))
    return Process(statistics.median(times), peak, done.stdout, statistics.median(cpu_times))


def warm(call: Callable[[], object], repeats: int = 7) -> float:
    """Return the median time of a call, after one that is not counted."""
    call()
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def gacrux_pairing(trf: Path) -> list[str | Path]:
    return [
        sys.executable,
        "-m",
        "gacrux.pairingchecker",
        "-i",
        trf,
        "-f",
        "TRF",
        "-m",
        "dutch",
        "-p",
        "-d",
        "T",
    ]


class Targets:
    """Prints each figure beside its target, and remembers whether any was missed."""

    def __init__(self) -> None:
        self.missed = 0

    def at_least(self, label: str, value: float, target: float) -> None:
        self._report(label, value, f"at least {target:g}", value >= target)

    def at_most(self, label: str, value: float, target: float) -> None:
        self._report(label, value, f"at most {target:g}", value <= target)

    def _report(self, label: str, value: float, target: str, met: bool) -> None:
        self.missed += not met
        print(f"{label:<62}{value:>9.2f}   {target}{'' if met else '   MISSED'}", flush=True)
