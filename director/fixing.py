"""Boards that the director sets by hand, for the solver to pair around."""

from dataclasses import replace
from typing import NamedTuple

from swissopt.director.entries import require_entered, require_planned
from swissopt.director.lookup import find_player
from swissopt.formats.folder import Folder
from swissopt.models.errors import InputError, OutOfTurnError
from swissopt.models.settings import FixedBoard
from swissopt.models.tournament import Tournament


class Fixed(NamedTuple):
    tournament: Tournament
    board: FixedBoard
    overridden: list[str]  # the rules that it was forced past


def coming_round(tournament: Tournament, number: int | None) -> int:
    """Return that round, or else the next, provided that it is still to be paired."""
    paired = len(tournament.rounds)
    if number is None:
        return paired + 1
    if number <= paired:
        remedy = "Change it with `swissopt repair`, or take it back with `swissopt unpair`."
        in_play = number == paired and tournament.rounds[-1].open_games
        raise OutOfTurnError(
            f"Round {number} is already paired. {remedy if in_play else f'The next is round {paired + 1}.'}"
        )
    return number


def fixed_for(tournament: Tournament, player_id: str, number: int) -> FixedBoard | None:
    boards = tournament.settings.fixed
    return next((b for b in boards if b.round == number and player_id in (b.white, b.black)), None)


def describe_fixed(tournament: Tournament, board: FixedBoard) -> str:
    white = tournament.by_id[board.white].name
    if board.black is None:
        return f"the allocated bye for {white}"
    return f"{white} - {tournament.by_id[board.black].name}"


def require_unfixed(tournament: Tournament, player_id: str, number: int) -> None:
    if board := fixed_for(tournament, player_id, number):
        command = f"bye {board.white}" if board.black is None else f"fix {board.white} {board.black}"
        raise InputError(
            f"Round {number} already has {describe_fixed(tournament, board)}. "
            f"Cancel that first: `swissopt {command} --round {number} --cancel`."
        )


def without_board(tournament: Tournament, board: FixedBoard | None) -> Tournament:
    kept = tuple(other for other in tournament.settings.fixed if other != board)
    return replace(tournament, settings=replace(tournament.settings, fixed=kept))


def with_board(tournament: Tournament, board: FixedBoard) -> Fixed:
    """Add a fixed board. Forcing overrides the pairing rules, but cannot seat somebody who is away."""
    from swissopt.director.solving import board_faults

    require_planned(tournament, board.round)
    for player in (tournament.by_id[i] for i in (board.white, board.black) if i is not None):
        require_entered(player, board.round)
        require_unfixed(tournament, player.id, board.round)
        if player.requested_bye(board.round) is not None:
            raise InputError(
                f"{player.name} has asked for a bye in round {board.round}. "
                f"Cancel that first: `swissopt bye {player.id} --round {board.round} --cancel`."
            )
    faults = board_faults(tournament, replace(board, force=False))
    if faults and not board.force:
        heading = f"Round {board.round} cannot have {describe_fixed(tournament, board)}:"
        raise InputError("\n  ".join([heading, *faults]) + "\nTo have it all the same, add --force.")
    settings = replace(tournament.settings, fixed=(*tournament.settings.fixed, board))
    return Fixed(replace(tournament, settings=settings), board, faults)


def fix_board(
    folder: Folder, white: str, black: str, number: int | None = None, force: bool = False
) -> Fixed:
    """Fix a game in a coming round. Fixing the same two players again sets their colors anew."""
    with folder.lock():
        tournament = folder.load()
        board = replace(_board(tournament, white, black, number), force=force)
        fixed = with_board(without_board(tournament, _same_game(tournament, board)), board)
        folder.save(fixed.tournament)
    return fixed


def cancel_board(folder: Folder, white: str, black: str, number: int | None = None) -> Fixed:
    with folder.lock():
        tournament = folder.load()
        wanted = _board(tournament, white, black, number)
        board = _same_game(tournament, wanted)
        if board is None:
            raise InputError(
                f"{describe_fixed(tournament, wanted)} is not fixed in round {wanted.round}. "
                "The fixed boards are listed in tournament.toml; --round names another round."
            )
        tournament = without_board(tournament, board)
        folder.save(tournament)
    return Fixed(tournament, board, [])


def _board(tournament: Tournament, white: str, black: str, number: int | None) -> FixedBoard:
    first, second = find_player(tournament, white), find_player(tournament, black)
    if first is second:
        raise InputError(f"{white!r} and {black!r} are both {first.name}. Name two players.")
    return FixedBoard(coming_round(tournament, number), first.id, second.id)


def _same_game(tournament: Tournament, board: FixedBoard) -> FixedBoard | None:
    found = fixed_for(tournament, board.white, board.round)
    return found if found and board.black in (found.white, found.black) else None
