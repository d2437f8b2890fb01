"""Boards that the director sets by hand, for the solver to pair around."""

from dataclasses import replace
from typing import NamedTuple

from swissopt.director.entries.lookup import find_player
from swissopt.director.entries.players import require_entered, require_planned
from swissopt.formats.folder.store import Folder
from swissopt.models.entries import players_to_pair
from swissopt.models.errors import InputError, OutOfTurnError
from swissopt.models.players import fold
from swissopt.models.rounds import Bye, Game, Result, Round
from swissopt.models.settings import FixedBoard
from swissopt.models.tournament import Tournament
from swissopt.systems.length import refuse_if_scheduled
from swissopt.systems.planning import board_faults


class Fixed(NamedTuple):
    tournament: Tournament
    board: FixedBoard
    warnings: list[str]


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
    require_planned(tournament, board.round)
    for player in (tournament.by_id[i] for i in (board.white, board.black) if i is not None):
        require_entered(player, board.round)
        require_unfixed(tournament, player.id, board.round)
        if player.requested_bye(board.round) is not None:
            raise InputError(
                f"{player.name} has asked for a bye in round {board.round}. "
                f"Cancel that first: `swissopt bye {player.id} --round {board.round} --cancel`."
            )
    _require_room(tournament, board)
    faults = _foreseen_faults(tournament, board)
    if faults and not board.force:
        heading = f"Round {board.round} cannot have {describe_fixed(tournament, board)}:"
        raise InputError("\n  ".join([heading, *faults]) + "\nTo have it all the same, add --force.")
    settings = replace(tournament.settings, fixed=(*tournament.settings.fixed, board))
    tournament = replace(tournament, settings=settings)
    return Fixed(tournament, board, [f"Forced: {fault}" for fault in faults] + _doubts(tournament, board))


def _in_section(tournament: Tournament, board: FixedBoard, player_id: str) -> bool:
    return fold(tournament.by_id[player_id].section) == fold(tournament.by_id[board.white].section)


def _require_room(tournament: Tournament, board: FixedBoard) -> None:
    if board.black is None:
        for other in tournament.settings.fixed:
            if (other.round, other.black) == (board.round, None) and _in_section(
                tournament, board, other.white
            ):
                require_unfixed(tournament, other.white, board.round)
    elif not _in_section(tournament, board, board.black):
        raise InputError(
            f"{describe_fixed(tournament, board)} cannot be fixed: they are in different sections. "
            "To move a player, change their section in players.csv."
        )


def _foreseen_faults(tournament: Tournament, board: FixedBoard) -> list[str]:
    """Judge a board as if the games in play, and those fixed for the rounds between, had been played."""
    rounds = [
        replace(round_, games=tuple(replace(g, result=g.result or Result.DRAW) for g in round_.games))
        for round_ in tournament.rounds
    ]
    between = range(len(rounds) + 1, board.round)
    for number in between:
        boards = enumerate((b for b in tournament.settings.fixed if b.round == number), start=1)
        games, byes = [], []
        for place, fixed in boards:
            if fixed.black is None:
                byes.append(Bye(fixed.white))
            else:
                games.append(Game(place, fixed.white, fixed.black, Result.DRAW))
        rounds.append(Round(number, tuple(games), tuple(byes)))
    then = replace(tournament, rounds=tuple(rounds))
    # What a change of colors would cure may well be cured by the rounds between.
    if between and board.black and not board_faults(then, FixedBoard(board.round, board.black, board.white)):
        return []
    return board_faults(then, board)


def _doubts(tournament: Tournament, board: FixedBoard) -> list[str]:
    """What would stop the round today, but may change before it is paired."""
    field = [i for i in players_to_pair(tournament, board.round) if _in_section(tournament, board, i)]
    doubts = [
        f"The house player {tournament.by_id[i].name} is not needed in round {board.round}."
        for i in (board.white, board.black)
        if i is not None and i not in field
    ]
    if board.black is None and not len(field) % 2:
        doubts.append(f"The field of round {board.round} is even, so there is no bye to allocate.")
    return [f"{doubt} Unless that changes, cancel this before pairing." for doubt in doubts]


def fix_board(
    folder: Folder, white: str, black: str, number: int | None = None, force: bool = False
) -> Fixed:
    """Fix a game in a coming round. Fixing the same two players again sets their colors anew."""
    with folder.lock():
        tournament = folder.load()
        refuse_if_scheduled(
            tournament, "no board can be fixed", "The column `seed` sets the draw before round 1."
        )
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
