"""Pair every round of the hardest kinds of 1,000-player event, and compare the slowest with a usual one."""

import sys
from functools import partial

import click
from fields import HARD, USUAL, positions
from measure import Targets, warm

from swissopt.systems.event.planning import plan_round


@click.command(help=__doc__)
@click.option("--rules", multiple=True, default=("fide-dutch", "club"))
@click.option("--seed", default=0, help="An odd seed also makes the field odd.")
def main(rules: tuple[str, ...], seed: int) -> None:
    targets, size = Targets(), 1000 - seed % 2
    for name in rules:
        *_, last = positions(USUAL, size, name, seed)
        usual = warm(partial(plan_round, last))
        print(f"{name}: the usual round 9 takes {usual:.3f} s")
        slowest = 0.0
        for kind in HARD:
            events = positions(kind, size, name, seed)
            seconds, number = max((warm(partial(plan_round, t), 1), len(t.rounds) + 1) for t in events)
            print(f"  {kind.name:<42}round {number:>2}  {seconds:.3f} s", flush=True)
            slowest = max(slowest, seconds)
        targets.at_most(f"{name}: slowest round / usual round, warm", slowest / usual, 10)
    sys.exit(bool(targets.missed))


if __name__ == "__main__":
    main()
