"""Boards that the director sets by hand, for the solver to pair around."""

from dataclasses import replace
from functools import reduce

from swissopt.director.entries.foresight import doubts_about, foreseen_faults
from swissopt.director.entries.guards import coming_round, require_entered, require_planned
from swissopt.director.entries.lookup import find_player
from swissopt.formats.store import Outcome, State
from swissopt.models.errors import InputError
from swissopt.models.messages import Action, Argument, Message, action, itemized, msg, sentences, warning
from swissopt.models.players import Player
from swissopt.models.sections import section_of
from swissopt.models.settings import FixedBoard
from swissopt.models.tournament import Tournament
from swissopt.systems.features import Feature
from swissopt.systems.registry import system_of


def fix_board(
    state: State, white: str, black: str, number: int | None = None, force: bool = False
) -> Outcome[FixedBoard]:
    """Fix a game in a coming round. Fixing the same two players again sets their colors anew."""
    tournament = state.tournament
    section = section_of(tournament, find_player(tournament, white).id)
    system_of(section.settings).require(Feature.FIXED_BOARDS)
    board = replace(_board(tournament, white, black, number), force=force)
    tournament, messages = with_board(without_board(tournament, _same_game(tournament, board)), board)
    return Outcome(state.with_tournament(tournament), board, tuple(messages))


def cancel_board(state: State, white: str, black: str, number: int | None = None) -> Outcome[FixedBoard]:
    tournament = state.tournament
    wanted = _board(tournament, white, black, number)
    board = _same_game(tournament, wanted)
    if board is None:
        raise InputError(
            msg(
                "{game} is not fixed in round {round}. The fixed boards are listed in {settings}; "
                "{argument} names another round.",
                game=describe_fixed(tournament, wanted),
                round=wanted.round,
                settings=state.places.settings,
                argument=Argument("round"),
            )
        )
    return Outcome(state.with_tournament(without_board(tournament, board)), board)


def fixed_for(tournament: Tournament, player_id: str, number: int) -> FixedBoard | None:
    boards = tournament.settings.fixed
    return next((b for b in boards if b.round == number and player_id in (b.white, b.black)), None)


def describe_fixed(tournament: Tournament, board: FixedBoard) -> Message:
    white = tournament.by_id[board.white].name
    if board.black is None:
        return msg("the bye for {name}", name=white)
    return msg("{white} - {black}", white=white, black=tournament.by_id[board.black].name)


def require_unfixed(tournament: Tournament, player_id: str, number: int) -> None:
    if board := fixed_for(tournament, player_id, number):
        taken = msg("Round {round} already has {game}.", round=number, game=describe_fixed(tournament, board))
        if board.black is None:
            raise _cancel_first(taken, action("bye", player=board.white, round=number, cancel=True))
        raise _cancel_first(
            taken, action("fix", white=board.white, black=board.black, round=number, cancel=True)
        )


def without_board(tournament: Tournament, board: FixedBoard | None) -> Tournament:
    kept = tuple(other for other in tournament.settings.fixed if other != board)
    return replace(tournament, settings=replace(tournament.settings, fixed=kept))


def without_boards_of(
    tournament: Tournament, player: Player, after: int = 0
) -> tuple[Tournament, list[Message]]:
    """Cancel what was fixed for a player in the rounds after that one, with a note for each board."""
    void = [b for b in tournament.settings.fixed if b.round > after and player.id in (b.white, b.black)]
    return reduce(without_board, void, tournament), [
        msg("What was fixed for {name} in round {round} is cancelled.", name=player.name, round=board.round)
        for board in void
    ]


def with_board(tournament: Tournament, board: FixedBoard) -> tuple[Tournament, list[Message]]:
    """Add a fixed board. Forcing overrides the pairing rules, but cannot seat somebody who is away."""
    section = section_of(tournament, board.white)
    require_planned(section, board.round)
    for player_id in filter(None, (board.white, board.black)):
        _require_free(tournament, tournament.by_id[player_id], board.round)
    _require_room(tournament, board)
    faults = foreseen_faults(section, board)
    if faults and not board.force:
        game = describe_fixed(tournament, board)
        heading = msg("Round {round} cannot have {game}:", round=board.round, game=game)
        remedy = msg("To have it all the same, add {force}.", force=Argument("force", True))
        raise InputError(itemized(heading, faults, remedy))
    settings = replace(tournament.settings, fixed=(*tournament.settings.fixed, board))
    tournament = replace(tournament, settings=settings)
    return tournament, [*map(forced, faults), *doubts_about(tournament, board)]


def forced(fault: Message) -> Message:
    return warning("Forced: {fault}", fault=fault)


def _require_free(tournament: Tournament, player: Player, number: int) -> None:
    require_entered(player, number)
    require_unfixed(tournament, player.id, number)
    require_no_bye(player, number)


def require_no_bye(player: Player, number: int) -> None:
    if player.requested_bye(number) is not None:
        asked = msg("{name} has asked for a bye in round {round}.", name=player.name, round=number)
        raise _cancel_first(asked, action("bye", player=player.id, round=number, cancel=True))


def _cancel_first(obstacle: Message, remedy: Action) -> InputError:
    return InputError(sentences(obstacle, msg("Cancel that first: `{remedy}`.", remedy=remedy)))


def _require_room(tournament: Tournament, board: FixedBoard) -> None:
    """A section has one allocated bye, and a game lies within one section."""
    ids = section_of(tournament, board.white).ids
    if board.black is None:
        for other in tournament.settings.fixed:
            if (other.round, other.black) == (board.round, None) and other.white in ids:
                require_unfixed(tournament, other.white, board.round)
    elif board.black not in ids:
        raise InputError(
            msg(
                "{game} cannot be fixed: they are in different sections. "
                "Before a section starts, a player can join it with `{remedy}`.",
                remedy=action("move"),
                game=describe_fixed(tournament, board),
            )
        )


def _board(tournament: Tournament, white: str, black: str, number: int | None) -> FixedBoard:
    first, second = find_player(tournament, white), find_player(tournament, black)
    if first is second:
        raise InputError(
            msg(
                "{white!r} and {black!r} are both {name}. Name two players.",
                white=white,
                black=black,
                name=first.name,
            )
        )
    return FixedBoard(coming_round(section_of(tournament, first.id), number), first.id, second.id)


def _same_game(tournament: Tournament, board: FixedBoard) -> FixedBoard | None:
    found = fixed_for(tournament, board.white, board.round)
    return found if found and board.black in (found.white, found.black) else None
