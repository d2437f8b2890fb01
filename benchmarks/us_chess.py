"""Time round 5 under us-chess beside fide-dutch on the same field, at 300 and 1,000 players."""

import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import click
from dutch import engine
from fields import USUAL, positions
from measure import Targets

from swissopt.formats.trf import format_trf


@click.command(help=__doc__)
def main() -> None:
    targets = Targets()
    for size, target in ((300, 4), (1000, 10)):
        *_, before_round_5 = positions(replace(USUAL, rounds=5), size, "us-chess")
        with tempfile.TemporaryDirectory() as scratch:
            trf = Path(scratch, f"{size}.trf")
            trf.write_text(format_trf(before_round_5), newline="")
            ours, dutch = engine(trf, "us-chess"), engine(trf, "fide-dutch")
        print(f"{size:,} players: us-chess {ours.seconds:.2f} s, fide-dutch {dutch.seconds:.2f} s")
        label = f"us-chess / fide-dutch, {size:,} players, whole process"
        targets.at_most(label, ours.seconds / dutch.seconds, target)
    sys.exit(bool(targets.missed))


if __name__ == "__main__":
    main()
