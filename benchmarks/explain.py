"""Time one why-not against pairing the same round, at 60 and at 1,000 players."""

import random
import sys
import tempfile
from dataclasses import replace
from functools import partial
from pathlib import Path

import click
from fields import USUAL, positions
from measure import PROGRAMS, Targets, run, warm

from swissopt.formats.folder.store import Folder
from swissopt.models.rounds import Round
from swissopt.models.sections import sections_of
from swissopt.models.tournament import Tournament
from swissopt.systems.event.planning import plan_round
from swissopt.systems.explainer import Background
from swissopt.systems.registry import system_of


def why_not(before: Tournament, round_: Round, player: str, other: str) -> None:
    """Everything from the records on, including the check that the round is the rules' own."""
    system_of(before.settings).explainer(sections_of(before)[0], round_, Background()).why_not(player, other)


@click.command(help=__doc__)
@click.option("--rules", multiple=True, default=("club", "fide-dutch"))
def main(rules: tuple[str, ...]) -> None:
    targets, dice = Targets(), random.Random(0)
    for name in rules:
        for size in (60, 1000):
            *_, before = positions(USUAL, size, name)
            round_ = plan_round(before).round
            # Players ask about somebody on a board near their own.
            boards = dice.sample(range(len(round_.games) - 3), 10)
            asked = [(round_.games[n].white, round_.games[n + dice.randint(1, 3)].black) for n in boards]
            pairing = warm(partial(plan_round, before))
            times = [warm(partial(why_not, before, round_, *pair), 3) for pair in asked]
            with tempfile.TemporaryDirectory() as scratch:
                folders = Path(scratch, "before"), Path(scratch, "after")
                Folder.create(folders[0], before, print)
                Folder.create(folders[1], replace(before, rounds=(*before.rounds, round_)), print)
                player, other = asked[times.index(max(times))]
                whole = run([PROGRAMS / "swissopt", "explain", folders[1], player, "--why-not", other], 3)
                dry_run = run([PROGRAMS / "solve-round", folders[0], "--dry-run"], 3)
            label = f"{name}, {size} players: slowest why-not / pairing"
            print(
                f"{name}, {size} players: pairing {pairing:.3f} s, slowest of ten why-nots {max(times):.3f} s"
            )
            targets.at_most(f"{label}, warm", max(times) / pairing, 3)
            targets.at_most(f"{label}, whole", whole.seconds / dry_run.seconds, 3)
    sys.exit(bool(targets.missed))


if __name__ == "__main__":
    main()
