"""Simulated tournaments a second against the peers' generators, and the memory of a longer comparison.

Each program plays 32 players over 7 rounds on one core, at about gacrux's default rates of byes and forfeits.
swissopt and gacrux are not charged for starting up. bbpPairings is, since it plays one tournament a process.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import click
from measure import PROGRAMS, Targets, run

from swissopt.research.playing.cell import Cell
from swissopt.research.playing.simulation import play
from swissopt.research.reading.scenario import load_scenario

MATCHING = [f"matching-{name}" for name in ("dutch", "burstein", "monrad", "random", "random2")]
BATCH, BATCHES = 10, 3  # the programs take turns, so that a busy spell slows them all
FEW = 50

SCENARIO = """
rounds = 7
variants = {variants}
field = {{players = 32}}
rates = {{absences = 0.01, half_byes = 0.05, forfeits = 0.01}}
"""

# Each rate is one in so many: of the games for forfeits, and of the players, over the event, for byes.
BBP_RECIPE = "PlayersNumber=32\nRoundsNumber=7\nForfeitRate=50\nRetiredRate=14\nHalfPointByeRate=3\n"


def scenario_file(folder: Path, variants: list[str]) -> Path:
    path = folder / "benchmark.toml"
    path.write_text(SCENARIO.format(variants=variants), encoding="utf-8")
    return path


def gacrux_seconds(folder: Path) -> float:
    """The time of one batch: that of a run with a batch more than another."""

    def generate(count: int) -> float:
        options = ["-g", str(count), "-p", "32", "-N", "7", "-m", "dutch", "-o"]
        with tempfile.TemporaryDirectory(dir=folder) as out:
            done = run([sys.executable, "-m", "gacrux.tournamentgenerator", *options, Path(out, "%d.trf")])
            if len(list(Path(out).iterdir())) != count:
                sys.exit(f"gacrux did not write {count} tournaments:\n{done.output}")
        return done.seconds

    return generate(BATCH + 1) - generate(1)


def bbp_seconds(bbp: Path, folder: Path, seeds: range) -> float:
    recipe = folder / "recipe.txt"
    recipe.write_text(BBP_RECIPE, encoding="utf-8")
    start = time.perf_counter()
    for seed in seeds:
        subprocess.run([bbp, "--dutch", "-g", recipe, "-o", folder / "bbp.trf", "-s", str(seed)], check=True)
    return time.perf_counter() - start


def own_seconds(cell: Cell, indexes: range) -> float:
    start = time.perf_counter()
    if any(play([cell], 1, index)[0].values["failed"] for index in indexes):
        sys.exit(f"{cell.variant} left a tournament unfinished, so its time cannot be compared.")
    return time.perf_counter() - start


def speed(folder: Path, bbp: Path | None, targets: Targets) -> None:
    cells = load_scenario(str(scenario_file(folder, ["fide-dutch", "club", *MATCHING])), print).cells
    seconds = dict.fromkeys(
        ["gacrux", *(["bbpPairings"] if bbp else []), *(cell.variant for cell in cells)], 0.0
    )
    for cell in cells:
        play([cell], 0, 0)
    for first in range(0, BATCH * BATCHES, BATCH):
        seconds["gacrux"] += gacrux_seconds(folder)
        if bbp:
            seconds["bbpPairings"] += bbp_seconds(bbp, folder, range(first, first + BATCH))
        for cell in cells:
            seconds[cell.variant] += own_seconds(cell, range(first, first + BATCH))
    for name, total in seconds.items():
        print(f"{name:<62}{BATCH * BATCHES / total:>9.2f}   tournaments a second")
    for name in ("fide-dutch", "club"):
        targets.at_least(f"{name}: times as fast as gacrux", seconds["gacrux"] / seconds[name], 2)
        if bbp:
            targets.at_least(
                f"{name}: times as fast as bbpPairings", seconds["bbpPairings"] / seconds[name], 0.5
            )
    for name in MATCHING:
        targets.at_most(f"{name}: times as slow as club", seconds[name] / seconds["club"], 3)


def memory(folder: Path, targets: Targets) -> None:
    """The raw tables are kept, since they are what would grow."""
    scenario = scenario_file(folder, ["club"])
    compare: list[str | Path] = [PROGRAMS / "swissopt", "compare", scenario, "--keep", "players,games"]
    peaks = []
    for count in (FEW, 10 * FEW):
        done = run([*compare, "--jobs", "1", "--tournaments", str(count), "--out", folder / str(count)])
        print(f"{f'compare --keep, {count} tournaments':<62}{done.megabytes:>9.2f}   MB at the peak")
        peaks.append(done.megabytes)
    targets.at_most("Peak memory at ten times the tournaments, as a ratio", peaks[1] / peaks[0], 1.1)


@click.command(help=__doc__)
@click.option("--bbp", type=click.Path(exists=True, path_type=Path), help="The bbpPairings program.")
@click.option("--memory-only", is_flag=True, help="Leave out the speeds.")
def main(bbp: Path | None, memory_only: bool) -> None:
    if hasattr(os, "sched_setaffinity"):  # which child processes inherit
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    targets = Targets()
    with tempfile.TemporaryDirectory() as scratch:
        if not memory_only:
            speed(Path(scratch), bbp, targets)
        memory(Path(scratch), targets)
    sys.exit(bool(targets.missed))


if __name__ == "__main__":
    main()
