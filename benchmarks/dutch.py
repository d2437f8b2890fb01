"""Time the pairing engine beside bbpPairings and gacrux, at 60, 1,000 and 9,999 players."""

import statistics
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import click
from fields import USUAL, positions
from measure import CORPUS, PROGRAMS, Process, Targets, gacrux_pairing, run, warm

from swissopt.commands.trf_engine.next_round import pair_file
from swissopt.formats.trf import format_trf


def engine(trf: Path, rules: str = "fide-dutch") -> Process:
    return run([PROGRAMS / "swissopt-engine", "--rules", rules, trf, "-p"], repeats=7)


def simulated(size: int, scratch: str, seed: int = 0) -> Path:
    *_, before_last_round = positions(USUAL, size, "fide-dutch", seed)
    path = Path(scratch, f"{size}.trf")
    path.write_text(format_trf(before_last_round), newline="")
    return path


def warm_rounds(thousand: Path, largest: Path, targets: Targets) -> float:
    """Compare rule sets and sizes, reading included, and return the time of `fide-dutch` at 1,000 players."""
    calls = {rules: partial(pair_file, thousand, rules) for rules in ("fide-dutch", "club", "us-chess")}
    calls["9,999 players"] = partial(pair_file, largest)
    # The calls take turns, so that a busy spell slows them all.
    turns = [{name: warm(call, repeats=3) for name, call in calls.items()} for _ in range(3)]
    seconds = {name: statistics.median(turn[name] for turn in turns) for name in calls}
    print("Warm: " + ", ".join(f"{name} {time:.3f} s" for name, time in seconds.items()))
    dutch = seconds["fide-dutch"]
    targets.at_most("club / fide-dutch, warm", seconds["club"] / dutch, 2)
    targets.at_most("us-chess / fide-dutch, warm", seconds["us-chess"] / dutch, 2)
    targets.at_most("9,999 players / 1,000 players, warm", seconds["9,999 players"] / dutch, 10)
    return dutch


def against_peers(trf: Path, bbp: Path, ours: Process, ours_warm: float, targets: Targets) -> None:
    reference, gacrux = run([bbp, "--dutch", trf, "-p"]), run(gacrux_pairing(trf))
    if ours.output.split() != reference.output.split():
        sys.exit("bbpPairings gives another round, so the times would not be comparable.")
    print(f"bbpPairings {reference.seconds:.1f} s, gacrux {gacrux.seconds:.1f} s")
    targets.at_least("bbpPairings / fide-dutch, warm", reference.seconds / ours_warm, 600)
    targets.at_least("bbpPairings / fide-dutch, whole process", reference.seconds / ours.seconds, 50)
    targets.at_least("gacrux / fide-dutch, whole process", gacrux.seconds / ours.seconds, 8)


def whole_processes(thousand: Path, smallest: Path, largest: Path, targets: Targets) -> Process:
    """Compare rule sets and sizes, and return the process of `fide-dutch` at 1,000 players."""
    dutch, club, small, large = engine(thousand), engine(thousand, "club"), engine(smallest), engine(largest)
    bare = run([sys.executable, "-c", "import ortools.sat.python.cp_model"], repeats=7)
    print(f"fide-dutch {dutch.seconds:.2f} s, {dutch.megabytes:.0f} MB, club {club.seconds:.2f} s")
    print(f"60 players {small.seconds:.2f} s, importing CP-SAT {bare.seconds:.2f} s")
    print(f"9,999 players {large.seconds:.2f} s")
    targets.at_most("club / fide-dutch, whole process", club.seconds / dutch.seconds, 3)
    targets.at_most("60 players / importing CP-SAT", small.seconds / bare.seconds, 1.5)
    targets.at_most("9,999 players / 1,000 players, whole process", large.seconds / dutch.seconds, 10)
    targets.at_most("9,999 players, peak MB", large.megabytes, 400)
    return dutch


@click.command(help=__doc__)
@click.option(
    "--bbp",
    type=click.Path(exists=True, path_type=Path),
    help="The bbpPairings program. Without it, no peer is run.",
)
@click.option("--corpus", type=click.Path(exists=True, path_type=Path), default=CORPUS)
def main(bbp: Path | None, corpus: Path) -> None:
    targets = Targets()
    thousand = corpus / "large" / "open-1000-before-round-9.trf"
    with tempfile.TemporaryDirectory() as scratch:
        smallest, largest = simulated(60, scratch), simulated(9999, scratch)
        ours_warm = warm_rounds(thousand, largest, targets)
        ours = whole_processes(thousand, smallest, largest, targets)
    if bbp:
        against_peers(thousand, bbp, ours, ours_warm, targets)
    for program in ("swissopt", "solve-round", "swissopt-engine"):
        command = [sys.executable, "-X", "importtime", PROGRAMS / program, "--help"]
        imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
        targets.at_most(
            f"{program} --help, heavy imports", imports.count("ortools") + imports.count("pandas"), 0
        )
    sys.exit(bool(targets.missed))


if __name__ == "__main__":
    main()
