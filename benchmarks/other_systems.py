"""Time another FIDE system beside `fide-dutch` at 1,000 players, and Dubov beside py4swiss at 200."""

import sys
import tempfile
from pathlib import Path

import click
from fields import USUAL, positions
from measure import PROGRAMS, Targets, run

from swissopt.formats.trf import format_trf


def before_last_round(size: int, rules: str, scratch: str) -> Path:
    *_, tournament = positions(USUAL, size, rules)
    path = Path(scratch, f"{rules}-{size}.trf")
    path.write_text(format_trf(tournament), newline="")
    return path


def seconds(trf: Path, rules: str) -> float:
    output = trf.with_suffix(".ours")
    return run([PROGRAMS / "swissopt-engine", "--rules", rules, trf, "-p", output], repeats=5).seconds


def against_py4swiss(scratch: str, targets: Targets) -> None:
    *_, tournament = positions(USUAL, 200, "fide-dubov")
    trf, output = Path(scratch, "200.trf"), Path(scratch, "200.theirs")
    trf.write_text(format_trf(tournament, "16"), newline="")
    ours = seconds(trf, "fide-dubov")
    program = [sys.executable, "-c", "from py4swiss.main import main; main()"]
    theirs = run([*program, "-e", "dubov", "-t", trf, "-p", output], repeats=5).seconds
    if sorted(output.read_text().splitlines()) != sorted(trf.with_suffix(".ours").read_text().splitlines()):
        sys.exit("py4swiss gives another round, so the times would not be comparable.")
    print(f"200 players: fide-dubov {ours:.2f} s, py4swiss {theirs:.2f} s")
    targets.at_least("py4swiss / fide-dubov, whole process", theirs / ours, 1)


@click.command(help=__doc__)
@click.option("--rules", default="fide-dubov", show_default=True)
@click.option("--py4swiss", is_flag=True, help="Also time py4swiss, which must be installed.")
def main(rules: str, py4swiss: bool) -> None:
    targets = Targets()
    with tempfile.TemporaryDirectory() as scratch:
        dutch, other = (
            seconds(before_last_round(1000, name, scratch), name) for name in ("fide-dutch", rules)
        )
        print(f"1,000 players: fide-dutch {dutch:.2f} s, {rules} {other:.2f} s")
        targets.at_most(f"{rules} / fide-dutch, whole process", other / dutch, 5)
        if py4swiss:
            against_py4swiss(scratch, targets)
    sys.exit(bool(targets.missed))


if __name__ == "__main__":
    main()
