"""Time an early and a late round of `fide-team`: beside gacrux at 150 teams, and at 1,000 teams.

The times are the CPU time of whole processes. A TRF numbers at most 999 teams, so the engine gets that many.
"""

import random
import shutil
import statistics
import sys
import tempfile
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

import click
from measure import PROGRAMS, Targets, run
from team_fields import played, usual_event

from swissopt.formats.folder.store import Folder
from swissopt.formats.trf import format_trf
from swissopt.models.tournament import Tournament

REPEATS = 3


def before_rounds(numbers: Sequence[int], size: int) -> Iterator[Tournament]:
    for event in islice(played(usual_event(size), random.Random(0)), max(numbers) - 1):
        if len(event.rounds) + 1 in numbers:
            yield event


def engine_seconds(event: Tournament, trf: Path) -> float:
    trf.write_text(format_trf(event), newline="")
    return run([PROGRAMS / "swissopt-engine", trf, "-p", trf.with_suffix(".ours")], REPEATS).cpu_seconds


def gacrux_seconds(trf: Path) -> float:
    theirs = run([sys.executable, "-m", "gacrux.pairingchecker", "-i", trf, "-p", "-d", "T"], REPEATS)
    if sorted(theirs.output.strip().splitlines()) != sorted(
        trf.with_suffix(".ours").read_text().splitlines()
    ):
        sys.exit("gacrux gives another round, so the times would not be comparable.")
    return theirs.cpu_seconds


def command_seconds(event: Tournament, folder: Path) -> float:
    """`solve-round` also seats the players, saves the round and writes the report."""
    times = []
    for _ in range(REPEATS):
        Folder.create(folder, event, print)
        times.append(run([PROGRAMS / "solve-round", folder]).cpu_seconds)
        shutil.rmtree(folder)
    return statistics.median(times)


@click.command(help=__doc__)
@click.option("--round", "numbers", type=click.IntRange(2, 9), multiple=True, default=(2, 9))
def main(numbers: Sequence[int]) -> None:
    targets, events = Targets(), (before_rounds(numbers, size) for size in (150, 999, 1000))
    with tempfile.TemporaryDirectory() as scratch:
        trf, folder = Path(scratch, "event.trf"), Path(scratch, "event")
        for usual, numbered, large in zip(*events, strict=True):
            engine, peer = engine_seconds(usual, trf), gacrux_seconds(trf)
            print(f"Round {len(usual.rounds) + 1}. gacrux, 150 teams: {peer:.2f} s")
            for program, at_usual, at_large in (
                ("swissopt-engine", engine, engine_seconds(numbered, trf)),
                ("solve-round", command_seconds(usual, folder), command_seconds(large, folder)),
            ):
                print(f"{program}: {at_usual:.2f} s, and {at_large:.2f} s for the large field")
                targets.at_least(f"gacrux / {program}, 150 teams", peer / at_usual, 8)
                targets.at_most(f"{program}, large field / 150 teams", at_large / at_usual, 10)
    sys.exit(bool(targets.missed))


if __name__ == "__main__":
    main()
