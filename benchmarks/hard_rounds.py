"""Pair every round of the hardest kinds of 1,000-player event, and compare the slowest, warm, with T.

T is the time of the engine on round 9 of 1,000 players under fide-dutch, as a whole process.
"""

import sys
from functools import partial
from importlib import import_module
from pathlib import Path

import click
from fields import HARD, USUAL, positions
from measure import CORPUS, PROGRAMS, Targets, run, warm

from swissopt.systems.event.planning import plan_round


@click.command(help=__doc__)
@click.option("--rules", multiple=True, default=("fide-dutch", "club"))
@click.option("--seed", default=0, help="An odd seed also makes the field odd.")
@click.option("--trf", type=Path, default=CORPUS / "large" / "open-1000-before-round-9.trf", help="For T.")
def main(rules: tuple[str, ...], seed: int, trf: Path) -> None:
    import_module("swissopt.solver.search.model")  # so that no round is charged for loading CP-SAT
    targets, size = Targets(), 1000 - seed % 2
    t = run([PROGRAMS / "swissopt-engine", trf, "-p"], repeats=5).seconds
    print(f"T: {t:.2f} s")
    for name in rules:
        *_, last = positions(USUAL, size, name, seed)
        print(f"{name}: the usual round 9 takes {warm(partial(plan_round, last)):.3f} s")
        slowest = 0.0
        for kind in HARD:
            events = positions(kind, size, name, seed)
            seconds, number = max((warm(partial(plan_round, e), 1), len(e.rounds) + 1) for e in events)
            print(f"  {kind.name:<42}round {number:>2}  {seconds:.3f} s", flush=True)
            slowest = max(slowest, seconds)
        # With the start of a process and the loading of CP-SAT, that keeps a whole command near 4 T.
        targets.at_most(f"{name}: slowest round, warm / T", slowest / t, 2)
    sys.exit(bool(targets.missed))


if __name__ == "__main__":
    main()
