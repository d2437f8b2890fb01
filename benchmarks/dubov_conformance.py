"""Compare `fide-dubov` with py4swiss, which must be installed, on rounds of fresh tournaments.

py4swiss does not always give the bye to the player with the most games. So an odd field is compared only
if everybody who may have the bye has played equally often. It also counts those who have not yet arrived
when the lot decides a color (5.2.1), so a round is left out if that could matter. docs/fide-dubov.md
explains the few differences that remain.
"""

import random
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import count, islice
from pathlib import Path

import click
from fields import Kind, positions
from py4swiss.engines import DubovEngine
from py4swiss.trf import TrfParser

from swissopt.commands.trf_engine.next_round import pair_file
from swissopt.formats.trf import format_trf
from swissopt.models.errors import NoLegalPairingError
from swissopt.models.features import position_of
from swissopt.models.tournament import Tournament


def is_trusted(tournament: Tournament) -> bool:
    players = position_of(tournament).players
    games = {len(p.colors) for p in players if not (p.had_bye or p.had_win_points_unplayed)}
    newcomers = [p for p in players if not p.colors]
    if len(newcomers) > 1 and any(p.color_number != p.pairing_number for p in newcomers):
        return False
    return len(players) % 2 == 0 or len(games) == 1


def trusted_positions(first_seed: int) -> Iterator[Tournament]:
    """Every other tournament has forfeits and requested byes."""
    for seed in count(first_seed):
        dice = random.Random(seed)
        kind = Kind(f"seed {seed}", dice.randint(5, 11), dice.choice((0.1, 0.3, 0.6)), 0.08 * (seed % 2))
        with suppress(NoLegalPairingError):
            yield from filter(is_trusted, positions(kind, dice.randint(14, 50), "fide-dubov", seed))


def agree(trf: Path) -> bool:
    """Whether both programs give the same games, colors and bye."""
    ours = pair_file(trf, "fide-dubov")
    pairs = {(int(white), int(black)) for white, black in ours.boards}
    if ours.bye:
        pairs.add((int(ours.bye), 0))
    return pairs == {(pair.white, pair.black) for pair in DubovEngine.generate_pairings(TrfParser.parse(trf))}


@click.command(help=__doc__)
@click.option("--rounds", default=2000, show_default=True)
@click.option("--seed", default=0, show_default=True, help="The seed of the first tournament.")
def main(rounds: int, seed: int) -> None:
    seen = Counter[str]()
    with tempfile.TemporaryDirectory() as scratch:
        trf = Path(scratch, "event.trf")
        for tournament in islice(trusted_positions(seed), rounds):
            trf.write_text(format_trf(tournament, "16"), newline="")
            try:
                verdict = "equal" if agree(trf) else "different"
            except NoLegalPairingError:
                verdict = "without a legal pairing"
            seen[verdict] += 1
            if verdict != "equal":
                print(
                    f"{tournament.settings.name}, round {len(tournament.rounds) + 1}: {verdict}", flush=True
                )
    print(", ".join(f"{number} {verdict}" for verdict, number in seen.items()))
    sys.exit(bool(seen["different"]))


if __name__ == "__main__":
    main()
