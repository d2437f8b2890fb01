"""Find the field size from which the engine is quicker than bbpPairings, as a whole process.

Both pair round 9 of simulated events. The sizes grow until the engine has led at two in a row.
"""

import statistics
import sys
import tempfile
from pathlib import Path

import click
from dutch import simulated
from measure import PROGRAMS, run

SIZES = (32, 60, 100, 125, 150, 175, 200, 225, 250, 275, 300, 350, 400, 500)
SEEDS = range(3)  # bbpPairings' time varies from event to event


def seconds(size: int, bbp: Path, scratch: str) -> tuple[float, float]:
    """The median times of the engine and of bbpPairings, which take turns."""
    ours, theirs = [], []
    for seed in SEEDS:
        trf = simulated(size, scratch, seed)
        ours.append(run([PROGRAMS / "swissopt-engine", "--dutch", trf, "-p"]))
        theirs.append(run([bbp, "--dutch", trf, "-p"]))
        if ours[-1].output.split() != theirs[-1].output.split():
            sys.exit(f"bbpPairings gives another round for {size} players, so the times are not comparable.")
    return statistics.median(p.seconds for p in ours), statistics.median(p.seconds for p in theirs)


@click.command(help=__doc__)
@click.option(
    "--bbp", type=click.Path(exists=True, path_type=Path), required=True, help="The bbpPairings program."
)
@click.option("--size", "sizes", type=click.IntRange(20), multiple=True, default=SIZES, help="A size to try.")
def main(bbp: Path, sizes: tuple[int, ...]) -> None:
    leading: list[int] = []
    with tempfile.TemporaryDirectory() as scratch:
        for size in sorted(sizes):
            ours, theirs = seconds(size, bbp, scratch)
            print(f"{size:>5} players: swissopt {ours:.2f} s, bbpPairings {theirs:.2f} s", flush=True)
            leading = [*leading, size] if ours < theirs else []
            if len(leading) == 2:
                break
    print(f"swissopt leads from {leading[0]} players." if leading else "bbpPairings leads at the last size.")


if __name__ == "__main__":
    main()
