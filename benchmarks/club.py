"""Time `solve-round` under the club rules against gacrux, on round 9 of the large corpus."""

import sys
import tempfile
from pathlib import Path

import click
from measure import CORPUS, PROGRAMS, Targets, gacrux_pairing, run


@click.command(help=__doc__)
@click.option("--corpus", type=click.Path(exists=True, path_type=Path), default=CORPUS)
def main(corpus: Path) -> None:
    targets = Targets()
    for players in (200, 1000):
        trf = corpus / "large" / f"open-{players}-before-round-9.trf"
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch, "event")
            run([PROGRAMS / "swissopt", "import-trf", trf, folder, "--rules", "club"])
            ours = run([PROGRAMS / "solve-round", folder])
        peer = run(gacrux_pairing(trf))
        print(f"{players} players: solve-round {ours.seconds:.2f} s, gacrux {peer.seconds:.2f} s")
    targets.at_least("gacrux / solve-round, 1,000 players", peer.seconds / ours.seconds, 3)
    targets.at_most("solve-round, peak MB", ours.megabytes, 300)
    sys.exit(bool(targets.missed))


if __name__ == "__main__":
    main()
