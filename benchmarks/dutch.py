"""Time the pairing engine beside bbpPairings and gacrux, at 60, 1,000 and 9,999 players."""

import subprocess
import sys
import tempfile
from pathlib import Path

import click
from fields import USUAL, positions
from measure import CORPUS, PROGRAMS, Process, Targets, gacrux_pairing, run, warm

from swissopt.commands.trf_engine.next_round import pair_file
from swissopt.formats.trf import format_trf


def engine(trf: Path, rules: str = "fide-dutch") -> Process:
    return run([PROGRAMS / "swissopt-engine", "--rules", rules, trf, "-p"], repeats=7)


def simulated(size: int, scratch: str) -> Path:
    *_, before_last_round = positions(USUAL, size, "fide-dutch")
    path = Path(scratch, f"{size}.trf")
    path.write_text(format_trf(before_last_round), newline="")
    return path


def against_peers(trf: Path, bbp: Path, targets: Targets) -> Process:
    ours, club = engine(trf), engine(trf, "club")
    ours_warm, club_warm = warm(lambda: pair_file(trf)), warm(lambda: pair_file(trf, "club"))
    reference, gacrux = run([bbp, "--dutch", trf, "-p"]), run(gacrux_pairing(trf))
    if ours.output.split() != reference.output.split():
        sys.exit("bbpPairings gives another round, so the times would not be comparable.")
    print(f"bbpPairings {reference.seconds:.1f} s, gacrux {gacrux.seconds:.1f} s")
    print(f"fide-dutch {ours.seconds:.2f} s, warm {ours_warm:.3f} s, {ours.megabytes:.0f} MB")
    print(f"club {club.seconds:.2f} s, warm {club_warm:.3f} s")
    targets.at_least("bbpPairings / fide-dutch, whole process", reference.seconds / ours.seconds, 50)
    targets.at_least("gacrux / fide-dutch, whole process", gacrux.seconds / ours.seconds, 8)
    targets.at_least("bbpPairings / fide-dutch, warm", reference.seconds / ours_warm, 200)
    targets.at_most("club / fide-dutch, whole process", club.seconds / ours.seconds, 3)
    targets.at_most("club / fide-dutch, warm", club_warm / ours_warm, 3)
    return ours


@click.command(help=__doc__)
@click.option(
    "--bbp", type=click.Path(exists=True, path_type=Path), required=True, help="The bbpPairings program."
)
@click.option("--corpus", type=click.Path(exists=True, path_type=Path), default=CORPUS)
def main(bbp: Path, corpus: Path) -> None:
    targets = Targets()
    thousand = against_peers(corpus / "large" / "open-1000-before-round-9.trf", bbp, targets)
    with tempfile.TemporaryDirectory() as scratch:
        small = engine(simulated(60, scratch))
        bare = run([sys.executable, "-c", "import ortools.sat.python.cp_model"], repeats=7)
        largest = engine(simulated(9999, scratch))
    print(f"60 players {small.seconds:.2f} s, importing CP-SAT {bare.seconds:.2f} s")
    print(f"9,999 players {largest.seconds:.2f} s")
    targets.at_most("60 players / importing CP-SAT", small.seconds / bare.seconds, 1.5)
    targets.at_most("9,999 players / 1,000 players", largest.seconds / thousand.seconds, 10)
    targets.at_most("9,999 players, peak MB", largest.megabytes, 400)
    for program in ("swissopt", "solve-round", "swissopt-engine"):
        command = [sys.executable, "-X", "importtime", PROGRAMS / program, "--help"]
        imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
        targets.at_most(
            f"{program} --help, heavy imports", imports.count("ortools") + imports.count("pandas"), 0
        )
    sys.exit(bool(targets.missed))


if __name__ == "__main__":
    main()
