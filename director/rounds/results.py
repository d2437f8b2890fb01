"""Record and correct results."""

from dataclasses import replace
from typing import NamedTuple

from swissopt.director.audit.corrections import BY_COMMAND, BY_HAND, Ledger
from swissopt.director.progress import game_on, paired_round
from swissopt.formats.folder.store import Folder
from swissopt.formats.folder.trail import NO_RESULT, Change
from swissopt.models.errors import OutOfTurnError
from swissopt.models.rounds import Game, Result
from swissopt.models.tournament import Tournament


class Recorded(NamedTuple):
    tournament: Tournament
    round: int
    before: Game
    trail: list[Change]  # what this added to corrections.csv


def record_result(
    folder: Folder, board: int, result: Result, number: int | None = None, shown: Game | None = None
) -> Recorded:
    """Save a board's result in round `number`, or else in the latest round.

    `shown` is the game that the director was asked about, in case the files have changed since.
    """
    with folder.lock():
        tournament = folder.load()
        round_ = paired_round(tournament, number)
        before = game_on(round_, board)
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
        trail: list[Change] = []
        files: dict[str, bytes | None] = {}
        if round_.number < len(tournament.rounds):
            ledger = Ledger(folder, tournament)
            place = (round_.number, board, before.white, before.black)
            # A hand edit that is confirmed or overwritten here is part of the board's story.
            trail = [edit for edit in ledger.hand_edits if edit[:4] == place]
            ledger.enter(trail, BY_HAND)
            if result is not before.result:
                trail.append(Change(*place, before.result.value or NO_RESULT, result.value))
                ledger.enter(trail[-1:], BY_COMMAND)
            files = ledger.trail.files()
        if result is not before.result:
            after = replace(before, result=result, advances=None)
            round_ = replace(round_, games=tuple(after if g is before else g for g in round_.games))
            rounds = tuple(round_ if r.number == round_.number else r for r in tournament.rounds)
            tournament = replace(tournament, rounds=rounds)
        if files or result is not before.result:
            folder.save(tournament, files)
    return Recorded(tournament, round_.number, before, trail)
