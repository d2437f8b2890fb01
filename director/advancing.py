"""Record who goes on from a drawn game of a knockout."""

from dataclasses import replace
from typing import NamedTuple

from swissopt.director.knockout import overtaken_rounds
from swissopt.director.lookup import find_player
from swissopt.director.progress import describe_game, paired_round
from swissopt.formats.folder import Folder
from swissopt.models.errors import InputError, OutOfTurnError
from swissopt.models.knockout import is_knockout
from swissopt.models.players import Player
from swissopt.models.rounds import Game, Result
from swissopt.models.tournament import Tournament


class Advanced(NamedTuple):
    tournament: Tournament
    round: int
    before: Game
    player: Player
    warnings: list[str]


def record_advance(folder: Folder, who: str, number: int | None = None) -> Advanced:
    """Save that a player advances from their draw in round `number`, or else in the latest round."""
    with folder.lock():
        tournament = folder.load()
        if not is_knockout(tournament):
            raise InputError(
                f"Players advance only in a knockout, and this tournament has {tournament.settings.rules} "
                "rules. A draw needs nothing more."
            )
        round_ = paired_round(tournament, number)
        player = find_player(tournament, who)
        game = next((game for game in round_.games if player.id in (game.white, game.black)), None)
        if game is None:
            raise InputError(f"{player.name} has no game in round {round_.number}. --round names another.")
        where = f"Round {round_.number}, {describe_game(tournament, game)}"
        if game.result is Result.PENDING:
            raise OutOfTurnError(f"{where} has no result. Enter the draw first, with `swissopt result`.")
        if game.result is not Result.DRAW:
            raise InputError(
                f"{where} ended {game.result}, which settles who goes on. If that is wrong, correct it "
                "with `swissopt result`."
            )
        if game.advances != player.id:
            games = tuple(replace(g, advances=player.id) if g is game else g for g in round_.games)
            rounds = tuple(replace(r, games=games) if r is round_ else r for r in tournament.rounds)
            tournament = replace(tournament, rounds=rounds)
            folder.save(tournament, {})
    warnings = [text for _, text in overtaken_rounds(tournament)]
    return Advanced(tournament, round_.number, game, player, warnings)
