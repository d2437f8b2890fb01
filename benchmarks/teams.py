"""Time rounds of `fide-team`: beside gacrux at 150 teams, and at 1,000 teams.

The times are the CPU time of whole processes. The targets are for the engine, which does what gacrux does:
it reads a TRF and writes the pairs. A TRF numbers at most 999 teams, so the engine gets that many.
`solve-round` is timed beside it.
"""

import random
import shutil
import statistics
import sys
import tempfile
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

import click
from measure import PROGRAMS, Targets, run
from team_fields import played, usual_event

from swissopt.formats.folder.store import Folder
from swissopt.formats.trf import format_trf
from swissopt.models.tournament import Tournament

REPEATS = 3


def before_rounds(numbers: Sequence[int], size: int, seed: int) -> Iterator[Tournament]:
    start = usual_event(size)
    for event in islice(chain([start], played(start, random.Random(seed))), max(numbers)):
        if len(event.rounds) + 1 in numbers:
            yield event


def program_seconds(usual: Tournament, large: Tournament, scratch: Path) -> list[float]:
    """Time gacrux, the engine, and the engine on the large field. They take turns, since machines drift."""
    trf, large_trf, runs = scratch / "usual.trf", scratch / "large.trf", []
    trf.write_text(format_trf(usual), newline="")
    large_trf.write_text(format_trf(large), newline="")
    for _ in range(REPEATS):
        theirs = run([sys.executable, "-m", "gacrux.pairingchecker", "-i", trf, "-p", "-d", "T"])
        ours, at_large = (run([PROGRAMS / "swissopt-engine", file, "-p"]) for file in (trf, large_trf))
        if sorted(theirs.output.strip().splitlines()) != sorted(ours.output.splitlines()):
            sys.exit("gacrux gives another round, so the times would not be comparable.")
        runs.append((theirs.cpu_seconds, ours.cpu_seconds, at_large.cpu_seconds))
    return [statistics.median(times) for times in zip(*runs, strict=True)]


def command_seconds(event: Tournament, folder: Path) -> float:
    """`solve-round` also seats the players, saves the round and writes the report."""
    times = []
    for _ in range(REPEATS):
        Folder.create(folder, event, print)
        times.append(run([PROGRAMS / "solve-round", folder]).cpu_seconds)
        shutil.rmtree(folder)
    return statistics.median(times)


@click.command(help=__doc__)
@click.option("--round", "numbers", type=click.IntRange(1, 9), multiple=True, default=(1, 2, 4, 9))
@click.option("--seed", default=0, help="Decides the results of the earlier rounds.")
def main(numbers: Sequence[int], seed: int) -> None:
    targets, events = Targets(), (before_rounds(numbers, size, seed) for size in (150, 999, 1000))
    with tempfile.TemporaryDirectory() as scratch:
        for usual, numbered, large in zip(*events, strict=True):
            peer, engine, at_large = program_seconds(usual, numbered, Path(scratch))
            print(f"Round {len(usual.rounds) + 1}. gacrux: {peer:.2f} s")
            print(f"swissopt-engine: {engine:.2f} s, and {at_large:.2f} s for 999 teams")
            targets.at_least("gacrux / swissopt-engine, 150 teams", peer / engine, 8)
            targets.at_most("swissopt-engine, 999 teams / 150 teams", at_large / engine, 10)
            command, at_large = (command_seconds(event, Path(scratch, "event")) for event in (usual, large))
            print(f"solve-round: {command:.2f} s, and {at_large:.2f} s for 1,000 teams", flush=True)
    sys.exit(bool(targets.missed))


if __name__ == "__main__":
    main()
