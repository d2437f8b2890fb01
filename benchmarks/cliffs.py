"""Time the commands that are hardest on ordinary events, as whole processes against T.

T is the engine's time for round 9 of 1,000 players under fide-dutch.
"""

import shutil
import sys
import tempfile
from pathlib import Path

import click
from measure import CORPUS, PROGRAMS, Targets, run

# Each event of the shared cases, with the command to run on it and the most that it may take, in T.
CASES = {
    "slow-repair": ("swissopt repair --absent 290 --absent 280 --dry-run", 4),
    "slow-look-ahead": ("solve-round --dry-run", 4),
    "slow-late-round": ("solve-round --dry-run", 4),
    "slow-report": ("swissopt report --why", 12),
}
MOST_MEGABYTES = 400


@click.command(help=__doc__)
@click.option("--shared", type=click.Path(exists=True, path_type=Path), default=CORPUS.parent)
@click.option("--repeats", default=3, help="Each figure is the median of this many runs.")
def main(shared: Path, repeats: int) -> None:
    targets = Targets()
    thousand = shared / "corpus" / "large" / "open-1000-before-round-9.trf"
    unit = run([PROGRAMS / "swissopt-engine", "--dutch", thousand, "-p"], repeats).seconds
    print(f"T is {unit:.2f} s")

    def measure(folder: Path, command: str, target: float) -> None:
        program, *arguments = command.split()
        done = run([PROGRAMS / program, *arguments, folder], repeats)
        targets.at_most(f"{folder.name}: {command.split(' --')[0]} / T", done.seconds / unit, target)
        targets.at_most(f"{folder.name}: peak MB", done.megabytes, MOST_MEGABYTES)

    with tempfile.TemporaryDirectory() as scratch:
        for name, (command, target) in CASES.items():
            folder = Path(scratch, name)
            shutil.copytree(shared / "cases" / "inputs" / name, folder, copy_function=shutil.copyfile)
            folder.chmod(0o700)
            measure(folder, command, target)
        folder = Path(scratch, "357-players")
        run(
            [
                PROGRAMS / "swissopt",
                "import-trf",
                shared / "corpus" / "real" / "rebuilt-prague-2026.trf",
                folder,
            ]
        )
        measure(folder, "swissopt report --why", 5)
    sys.exit(bool(targets.missed))


if __name__ == "__main__":
    main()
