"""Record who goes on from a drawn game of a knockout."""

from dataclasses import replace
from typing import NamedTuple

from swissopt.director.audit.corrections import BY_HAND, Ledger
from swissopt.director.entries.lookup import find_player
from swissopt.director.progress import describe_game, paired_round
from swissopt.formats.folder.store import Folder
from swissopt.formats.folder.trail import Change
from swissopt.models.errors import InputError, OutOfTurnError
from swissopt.models.knockout import is_knockout
from swissopt.models.players import Player, fold
from swissopt.models.rounds import Game, Result
from swissopt.models.tournament import Tournament
from swissopt.systems.knockout.rounds import overtaken_rounds, undecided


class Advanced(NamedTuple):
    tournament: Tournament
    round: int
    before: Game
    player: Player
    warnings: list[str]


def draws_to_decide(tournament: Tournament, number: int | None) -> list[tuple[int, Game]]:
    """Return the draws from which nobody advances yet, in that round or else in all."""
    _require_knockout(tournament)
    paired_round(tournament, number)
    return [(round_, game) for round_, game in undecided(tournament) if number in (None, round_)]


def side_named(tournament: Tournament, game: Game, text: str) -> str:
    """Return the id of the game's player that a color, an id or a name stands for. Blank stays blank."""
    if not text:
        return ""
    sides = {"white": game.white, "black": game.black}
    pair = tuple(tournament.by_id[player] for player in sides.values())
    remedy = f"Type {' or '.join(f'{player.id} for {player.name}' for player in pair)}."
    if color := sides.get(fold(text)):
        # White and Black are surnames too.
        if any(player.id != color and fold(text) in fold(player.name) for player in pair):
            raise InputError(f"{text!r} is one player's color and the other's name. {remedy}")
        return color
    try:
        return find_player(Tournament(tournament.settings, pair), text).id
    except InputError:
        raise InputError(f"{text!r} does not pick one of the two players. {remedy}") from None


def _require_knockout(tournament: Tournament) -> None:
    if not is_knockout(tournament):
        raise InputError(
            f"Players advance only in a knockout, and this tournament has {tournament.settings.rules} "
            "rules. A draw needs nothing more."
        )


def record_advance(folder: Folder, who: str, number: int | None = None) -> Advanced:
    """Save that a player advances from their draw in round `number`, or else in the latest round."""
    with folder.lock():
        tournament = folder.load()
        _require_knockout(tournament)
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
            files = _trail_files(folder, tournament, round_.number, game, player)
            games = tuple(replace(g, advances=player.id) if g is game else g for g in round_.games)
            rounds = tuple(replace(r, games=games) if r is round_ else r for r in tournament.rounds)
            tournament = replace(tournament, rounds=rounds)
            folder.save(tournament, files)
    warnings = [text for _, text in overtaken_rounds(tournament)]
    return Advanced(tournament, round_.number, game, player, warnings)


def _trail_files(
    folder: Folder, tournament: Tournament, number: int, game: Game, player: Player
) -> dict[str, bytes | None]:
    """In a locked round another winner is a correction, although the game stays a draw."""
    if number == len(tournament.rounds):
        return {}
    ledger, draw = Ledger(folder, tournament), Result.DRAW.value
    replaced = f" in place of {tournament.by_id[game.advances].name}" if game.advances else ""
    change = Change(number, game.board, game.white, game.black, draw, draw)
    # The draw itself may have been typed in since the round was locked.
    ledger.enter([edit for edit in ledger.hand_edits if edit[:4] == change[:4]], BY_HAND)
    ledger.enter([change], f"advance command: {player.name}{replaced}")
    return ledger.trail.files()
