"""Time `solve-round` on a very late round, and on the slowest round of events with very large clubs.

T is the time of the engine on round 9 of 1,000 players under fide-dutch. Both are whole processes.
"""

import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import click
from awkward_cases import RULES
from fields import Kind, positions
from measure import CORPUS, PROGRAMS, Targets, run

from swissopt.formats.folder.store import Folder
from swissopt.models.tournament import Tournament

_LONG = Kind("round 57 of 100 players", rounds=57)
_CLUB = Kind("a club of 300", rounds=7, clubs="top", club_size=300)
_CLUBS = (
    (_CLUB, 1000),
    (replace(_CLUB, name="a club of 300, where possible", strict=False), 1000),
    (replace(_CLUB, name="a club of 300 in 700, no draws", draws=0), 700),
    (replace(_CLUB, name="three schools of 200", clubs="blocks", club_size=200), 600),
)


def slowest_round(kind: Kind, size: int, rules: str, seed: int) -> Tournament:
    """Play an event, and return it as it was before the round that took longest."""
    events = positions(replace(kind, rounds=kind.rounds + 1), size, rules, seed)
    timed, before = [], next(events)
    start = time.process_time()
    for after in events:
        timed.append((time.process_time() - start, before))
        start, before = time.process_time(), after
    return max(timed, key=lambda each: each[0])[1]


def seconds_to_pair(tournament: Tournament, rules: str) -> float:
    settings = replace(tournament.settings, rules=rules)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "event")
        Folder.create(folder, replace(tournament, settings=settings), print)
        return run([PROGRAMS / "solve-round", folder, "--dry-run"]).seconds


@click.command(help=__doc__)
@click.option("--seed", default=0)
@click.option("--trf", type=Path, default=CORPUS / "large" / "open-1000-before-round-9.trf", help="For T.")
def main(seed: int, trf: Path) -> None:
    targets, t = Targets(), run([PROGRAMS / "swissopt-engine", trf, "-p"], repeats=3).seconds
    print(f"T: {t:.2f} s")
    *_, late = positions(_LONG, 100, "club", seed)
    for rules in RULES:
        seconds = seconds_to_pair(late, rules)
        targets.at_most(f"{rules}: {_LONG.name}, {seconds:.1f} s / T", seconds / t, 4)
    for kind, size in _CLUBS:
        for rules in ("club", "no-colors", "fide-dutch"):
            event = slowest_round(kind, size, rules, seed)
            seconds = seconds_to_pair(event, rules)
            label = f"{rules}: {kind.name}, round {len(event.rounds) + 1}, {seconds:.1f} s / T"
            targets.at_most(label, seconds / t, 6)
    sys.exit(bool(targets.missed))


if __name__ == "__main__":
    main()
