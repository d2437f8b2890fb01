"""Boards that the director sets by hand, for the solver to pair around.

In a team event such a board is a match, for which the settings name a player of each team.
"""

from dataclasses import replace
from functools import reduce

from swissopt.director.entries.foresight import doubts_about, foreseen_faults
from swissopt.director.entries.guards import (
    cancel_first,
    coming_round,
    require_no_bye,
    require_planned,
    require_taking_part,
)
from swissopt.director.teams.entrants import Entrant, entrants_for, find_entrant
from swissopt.formats.store import Outcome, State
from swissopt.models.errors import InputError
from swissopt.models.messages import Argument, Message, action, itemized, msg, warning
from swissopt.models.players import Player
from swissopt.models.sections import section_of
from swissopt.models.settings import FixedBoard
from swissopt.models.tournament import Tournament
from swissopt.systems.event.matches import teams_by_player
from swissopt.systems.features import Feature
from swissopt.systems.registry import system_of


def fix_board(
    state: State,
    white: str,
    black: str,
    number: int | None = None,
    force: bool = False,
    section: str | None = None,
) -> Outcome[FixedBoard]:
    """Fix a game in a coming round. Fixing the same two players again sets their colors anew."""
    tournament = state.tournament
    system_of(find_entrant(tournament, white, section).section.settings).require(Feature.FIXED_BOARDS)
    board = replace(_board(tournament, white, black, number, section), force=force)
    tournament, messages = with_board(without_board(tournament, _same_game(tournament, board)), board)
    return Outcome(state.with_tournament(tournament), board, tuple(messages))


def cancel_board(
    state: State, white: str, black: str, number: int | None = None, section: str | None = None
) -> Outcome[FixedBoard]:
    tournament = state.tournament
    wanted = _board(tournament, white, black, number, section)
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
    """Return what is fixed in a round for a player, or for their team."""
    boards = [board for board in tournament.settings.fixed if board.round == number]
    ids = _with_teammates(tournament, player_id) if boards else ()
    return next((board for board in boards if board.white in ids or board.black in ids), None)


def _with_teammates(tournament: Tournament, player_id: str) -> list[str]:
    team = teams_by_player(tournament).get(player_id)
    return [player.id for player in team.roster] if team else [player_id]


def describe_fixed(tournament: Tournament, board: FixedBoard) -> Message:
    teams = teams_by_player(tournament)
    white = teams.get(board.white, tournament.by_id[board.white]).name
    if board.black is None:
        return msg("the bye for {name}", name=white)
    return msg(
        "{white} - {black}", white=white, black=teams.get(board.black, tournament.by_id[board.black]).name
    )


def require_unfixed(tournament: Tournament, player_id: str, number: int) -> None:
    if board := fixed_for(tournament, player_id, number):
        taken = msg("Round {round} already has {game}.", round=number, game=describe_fixed(tournament, board))
        entrants = entrants_for(tournament)
        white = entrants[board.white]
        if board.black is None:
            raise cancel_first(taken, white.step("bye", round=number, cancel=True))
        sides = {"white": white.typed, "black": entrants[board.black].typed}
        raise cancel_first(taken, white.remedy("fix", **sides, round=number, cancel=True))


def without_board(tournament: Tournament, board: FixedBoard | None) -> Tournament:
    kept = tuple(other for other in tournament.settings.fixed if other != board)
    return replace(tournament, settings=replace(tournament.settings, fixed=kept))


def without_boards_of(
    tournament: Tournament, player: Player, after: int = 0
) -> tuple[Tournament, list[Message]]:
    """Cancel what was fixed for a player in the rounds after that one, with a note for each board.

    A team's match stands for as long as any of its players stays.
    """
    coming = [board for board in tournament.settings.fixed if board.round > after]
    ids = {player.id}
    if coming and player.id in teams_by_player(tournament):
        team = entrants_for(tournament)[player.id]
        ids, player = set(team.ids), team.ranked
        coming = [board for board in coming if not player.is_entered(board.round)]
    void = [board for board in coming if ids & {board.white, board.black}]
    return reduce(without_board, void, tournament), [
        msg("What was fixed for {name} in round {round} is cancelled.", name=player.name, round=board.round)
        for board in void
    ]


def with_board(tournament: Tournament, board: FixedBoard) -> tuple[Tournament, list[Message]]:
    """Add a fixed board. Forcing overrides the pairing rules, but cannot seat somebody who is away."""
    section = section_of(tournament, board.white)
    require_planned(section, board.round)
    entrants = entrants_for(tournament)
    for player_id in filter(None, (board.white, board.black)):
        _require_free(tournament, entrants[player_id], board.round)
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


def _require_free(tournament: Tournament, entrant: Entrant, number: int) -> None:
    require_taking_part(entrant, number)
    require_unfixed(tournament, entrant.ids[0], number)
    require_no_bye(entrant, number)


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


def _board(
    tournament: Tournament, white: str, black: str, number: int | None, section: str | None
) -> FixedBoard:
    first, second = find_entrant(tournament, white, section), find_entrant(tournament, black, section)
    if first.ids == second.ids:
        if first.team:
            raise InputError(msg("{team} cannot play itself.", team=first.typed))
        raise InputError(
            msg(
                "{white!r} and {black!r} are both {name}. Name two players.",
                white=white,
                black=black,
                name=first.ranked.name,
            )
        )
    return FixedBoard(coming_round(first.section, number), first.stand_in, second.stand_in)


def _same_game(tournament: Tournament, board: FixedBoard) -> FixedBoard | None:
    found = fixed_for(tournament, board.white, board.round)
    return found if board.black and found is fixed_for(tournament, board.black, board.round) else None
