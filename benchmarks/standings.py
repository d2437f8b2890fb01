"""Standings with five tiebreaks: against gacrux at 1,000 players, and their growth to 9,999."""

import io
import random
import runpy
import sys
import tempfile
from contextlib import redirect_stdout, suppress
from pathlib import Path
from unittest.mock import patch

from measure import PROGRAMS, Targets, run, warm

from swissopt.formats.trf import format_trf, read_trf
from swissopt.models.messages import ENGLISH
from swissopt.models.players import Player
from swissopt.models.rounds import Bye, Game, PlayerOutcome, Result, Round
from swissopt.models.settings import Settings
from swissopt.models.tournament import Tournament
from swissopt.reports.terminal.standings import standings_table
from swissopt.systems.event.ranking import standings_of

CODES = ["BH/C1", "BH", "SB", "DE", "ARO"]
ROUNDS = 9
_RESULTS = {Result.WHITE_WINS: 36, Result.DRAW: 30, Result.BLACK_WINS: 32, Result.WHITE_WINS_BY_FORFEIT: 2}


def event(size: int) -> Tournament:
    """Pair neighbors in score, which gives the ties of a Swiss without the time of solving one."""
    dice, settings = random.Random(0), Settings("Benchmark", ROUNDS, "fide-dutch")
    players = tuple(Player(str(n), f"Player {n:04}", 2600 - 1200 * n // size) for n in range(1, size + 1))
    score, rounds = {player.id: 0.0 for player in players}, []
    for number in range(1, ROUNDS + 1):
        order = sorted((i for i in score if dice.random() > 0.02), key=lambda i: (-score[i], dice.random()))
        pairs = enumerate(zip(order[::2], order[1::2], strict=False), start=1)
        games = [
            Game(board, *pair, *dice.choices([*_RESULTS], [*_RESULTS.values()])) for board, pair in pairs
        ]
        for game in games:
            for player, outcome in zip((game.white, game.black), game.result.outcomes, strict=True):
                score[player] += float(settings.points.of(outcome))
        rounds.append(Round(number, tuple(games), (Bye(order[-1], PlayerOutcome.BYE),) * (len(order) % 2)))
    return Tournament(settings, players, tuple(rounds))


def gacrux_in_process(arguments: list[str]) -> None:
    with (
        patch.object(sys, "argv", ["gacrux", *arguments]),
        redirect_stdout(io.StringIO()),
        suppress(SystemExit),
    ):
        runpy.run_module("gacrux.tiebreakchecker", run_name="__main__")


def main() -> None:
    targets, small, large = Targets(), event(1000), event(9999)
    with tempfile.TemporaryDirectory() as scratch:
        trf, folder = Path(scratch, "event.trf"), Path(scratch, "event")
        trf.write_text(format_trf(small), encoding="utf-8")
        run([PROGRAMS / "swissopt", "import-trf", trf, folder])
        arguments = ["-i", str(trf), "-s", "-d", "T", "-t", "PTS", *CODES]
        ours = run([PROGRAMS / "swissopt", "standings", folder, "--tiebreaks", ",".join(CODES)], 5)
        peer = run([sys.executable, "-m", "gacrux.tiebreakchecker", *arguments], 5)
        if len(peer.output.splitlines()) <= len(small.players):
            sys.exit(f"gacrux did not rank the players:\n{peer.output}")

        def from_file_to_text() -> str:
            tournament = read_trf(trf, print)
            return standings_table(tournament, standings_of(tournament, CODES), ENGLISH)

        ours_warm, peer_warm = warm(from_file_to_text, 3), warm(lambda: gacrux_in_process(arguments), 3)
    at_1000, at_9999 = warm(lambda: standings_of(small, CODES)), warm(lambda: standings_of(large, CODES))
    print(f"Whole process: swissopt {ours.seconds:.3f} s, gacrux {peer.seconds:.3f} s")
    print(f"Warm, from TRF to text: swissopt {ours_warm:.3f} s, gacrux {peer_warm:.3f} s")
    print(f"Ranking alone: {at_1000:.4f} s for 1,000 players, {at_9999:.4f} s for 9,999")
    targets.at_least("gacrux / standings, 1,000 players, whole process", peer.seconds / ours.seconds, 1)
    targets.at_least("gacrux / standings, 1,000 players, warm", peer_warm / ours_warm, 1)
    targets.at_most("time per player, 9,999 / 1,000", at_9999 / at_1000 / 9.999, 1.5)
    sys.exit(bool(targets.missed))


if __name__ == "__main__":
    main()
