"""Time `solve-round` on each round under the matching rule sets, beside the engine's usual round."""

import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import click
from dutch import engine
from fields import USUAL, positions
from measure import CORPUS, PROGRAMS, Process, Targets, run

from swissopt.formats.trf import format_trf
from swissopt.models.tournament import Tournament
from swissopt.solver.rules.rule_sets import MATCHINGS


def solve_round(tournament: Tournament, rules: str) -> Process:
    with tempfile.TemporaryDirectory() as scratch:
        trf, folder = Path(scratch, "event.trf"), Path(scratch, "event")
        trf.write_text(format_trf(tournament), newline="")
        run([PROGRAMS / "swissopt", "import-trf", trf, folder, "--rules", rules])
        return run([PROGRAMS / "solve-round", folder])


@click.command(help=__doc__)
@click.option("--corpus", type=click.Path(exists=True, path_type=Path), default=CORPUS)
@click.option("--players", multiple=True, default=(300, 1000))
@click.option("--rounds", default=5)
@click.option("--seed", default=0)
def main(corpus: Path, players: tuple[int, ...], rounds: int, seed: int) -> None:
    targets = Targets()
    usual = engine(corpus / "large" / "open-1000-before-round-9.trf").seconds
    print(f"T, the engine on 1,000 players under fide-dutch, is {usual:.2f} s")
    for size in players:
        for name in (rules.name for rules in MATCHINGS.values()):
            runs = [solve_round(t, name) for t in positions(replace(USUAL, rounds=rounds), size, name, seed)]
            label, slowest = f"{name}, {size:,} players", max(found.seconds for found in runs)
            targets.at_most(f"{label}, slowest round / T", slowest / usual, 6 if size <= 300 else 10)
            targets.at_most(f"{label}, peak MB", max(found.megabytes for found in runs), 400)
    sys.exit(bool(targets.missed))


if __name__ == "__main__":
    main()
