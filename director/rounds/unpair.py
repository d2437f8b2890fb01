"""Take back the latest round."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from swissopt.director.audit.records import copy_of_round
from swissopt.director.progress import describe_game, paired_round
from swissopt.formats.folder.records import Records, record_name
from swissopt.formats.folder.store import Folder
from swissopt.models.errors import OutOfTurnError
from swissopt.models.rounds import Game, Result
from swissopt.models.tournament import Tournament
from swissopt.systems.registry import scheduled


class Unpaired(NamedTuple):
    tournament: Tournament
    copy: Path


def unpair_round(folder: Folder) -> Unpaired:
    """Remove the latest round, which must have no results, and keep a copy of it."""
    with folder.lock():
        tournament = folder.load()
        round_ = paired_round(tournament, None)
        written = _written_forfeits(folder, round_.number) if scheduled(tournament.settings.rules) else []
        if finished := [
            game for game in round_.games if game.result is not Result.PENDING and game not in written
        ]:
            boards = [f"  {describe_game(tournament, game)}: {game.result}" for game in finished]
            remedy = (
                "To pair around them, use `swissopt repair`. " * (not scheduled(tournament.settings.rules))
                + 'A result that was entered by mistake is removed with `swissopt result BOARD ""`.'
            )
            heading = f"Round {round_.number} has results, so it cannot be unpaired:"
            raise OutOfTurnError("\n".join([heading, *boards, remedy]))
        copy = copy_of_round(folder, round_.number)
        tournament = replace(tournament, rounds=tournament.rounds[:-1])
        folder.save(tournament, {**copy, record_name(round_.number): None})
    return Unpaired(tournament, folder.path / next(iter(copy)))


def _written_forfeits(folder: Folder, number: int) -> list[Game]:
    """The forfeits that the round was paired with, which nobody entered."""
    record = Records(folder.path).get(number)
    return [game for game in record.published.games if game.result] if record else []
