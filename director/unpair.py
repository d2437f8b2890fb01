"""Take back the latest round."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from swissopt.director.progress import describe_game, paired_round
from swissopt.director.records import copy_of_round
from swissopt.formats.folder import Folder
from swissopt.formats.records import record_name
from swissopt.models.errors import OutOfTurnError
from swissopt.models.rounds import Result
from swissopt.models.tournament import Tournament


class Unpaired(NamedTuple):
    tournament: Tournament
    copy: Path


def unpair_round(folder: Folder) -> Unpaired:
    """Remove the latest round, which must have no results, and keep a copy of it."""
    with folder.lock():
        tournament = folder.load()
        round_ = paired_round(tournament, None)
        if finished := [game for game in round_.games if game.result is not Result.PENDING]:
            boards = [f"  {describe_game(tournament, game)}: {game.result}" for game in finished]
            remedy = (
                "To pair around them, use `swissopt repair`. A result that was entered by mistake "
                'is removed with `swissopt result BOARD ""`.'
            )
            heading = f"Round {round_.number} has results, so it cannot be unpaired:"
            raise OutOfTurnError("\n".join([heading, *boards, remedy]))
        copy = copy_of_round(folder, round_.number)
        tournament = replace(tournament, rounds=tournament.rounds[:-1])
        folder.save(tournament, {**copy, record_name(round_.number): None})
    return Unpaired(tournament, folder.path / next(iter(copy)))
