"""Record and correct results."""

from dataclasses import replace
from typing import NamedTuple

from swissopt.director.progress import paired_round
from swissopt.formats.folder import Folder
from swissopt.models.errors import InputError, OutOfTurnError
from swissopt.models.rounds import Game, Result, Round
from swissopt.models.tournament import Tournament


class Recorded(NamedTuple):
    tournament: Tournament
    round: int
    before: Game


def record_result(
    folder: Folder, board: int, result: Result, number: int | None = None, shown: Game | None = None
) -> Recorded:
    """Save a board's result in round `number`, or else in the latest round.

    `shown` is the game that the director was asked about, in case the files have changed since.
    """
    with folder.lock():
        tournament = folder.load()
        round_ = paired_round(tournament, number)
        before = _game_on(round_, board)
        if shown is not None and (shown.white, shown.black) != (before.white, before.black):
            raise OutOfTurnError(
                f"Board {board} of round {round_.number} now has other players, so the result was not "
                "saved. Run the command again."
            )
        if result is Result.PENDING and round_.number < len(tournament.rounds):
            raise OutOfTurnError(
                f"A later round is paired, so a result of round {round_.number} can be corrected "
                "but not removed."
            )
        if result is not before.result:
            after = Game(board, before.white, before.black, result)
            round_ = replace(round_, games=tuple(after if g is before else g for g in round_.games))
            rounds = tuple(round_ if r.number == round_.number else r for r in tournament.rounds)
            tournament = replace(tournament, rounds=rounds)
            folder.save(tournament)
    return Recorded(tournament, round_.number, before)


def _game_on(round_: Round, board: int) -> Game:
    for game in round_.games:
        if game.board == board:
            return game
    boards = [game.board for game in round_.games]
    known = f"Its boards run from {min(boards)} to {max(boards)}." if boards else "It has no games."
    raise InputError(f"Round {round_.number} has no board {board}. {known}")
