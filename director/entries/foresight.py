"""What can be said today about a board that is fixed for a round still to come."""

from dataclasses import replace

from swissopt.models.messages import Message, msg, sentences, warning
from swissopt.models.rounds import Bye, Game, Result, Round, Seat
from swissopt.models.sections import Section, section_of
from swissopt.models.settings import FixedBoard
from swissopt.models.tournament import Tournament
from swissopt.systems.event.breaches import board_breaches
from swissopt.systems.registry import system_of


def foreseen_faults(section: Section, board: FixedBoard) -> list[Message]:
    """Judge a board as if the games in play, and those fixed for the rounds between, had been played."""
    paired = [
        replace(round_, games=tuple(replace(g, result=g.result or Result.DRAW) for g in round_.games))
        for round_ in section.rounds
    ]
    between = [_fixed_part(section, number) for number in range(len(paired) + 1, board.round)]
    then = replace(section.tournament, rounds=(*paired, *between))
    # What a change of colors would cure may well be cured by the rounds between.
    if (
        between
        and board.black
        and not board_breaches(then, FixedBoard(board.round, board.black, board.white))
    ):
        return []
    return board_breaches(then, board)


def doubts_about(tournament: Tournament, board: FixedBoard) -> list[Message]:
    """Warn of what would stop the round today, but may change before it is paired."""
    section = section_of(tournament, board.white)
    system = system_of(section.settings)
    field = system.entrants(section).present(board.round)
    doubts = [
        warning(
            "The house player {name} is not needed in round {round}.",
            name=tournament.by_id[player].name,
            round=board.round,
        )
        for player in (board.white, board.black)
        if player is not None and system.entrant_of(section, player).id not in field
    ]
    if board.black is None and not len(field) % 2:
        doubts.append(
            warning("The field of round {round} is even, so there is no bye to allocate.", round=board.round)
        )
    return [sentences(doubt, msg("Unless that changes, cancel this before pairing.")) for doubt in doubts]


def _fixed_part(section: Section, number: int) -> Round:
    """Return a coming round with nothing but its fixed boards, all drawn. Between teams, each is a match."""
    boards = [
        b
        for b in section.settings.fixed
        if b.round == number and {b.white, b.black or b.white} <= section.ids
    ]
    games = (
        Game(n, b.white, b.black, Result.DRAW, seat=Seat(n, 1))
        for n, b in enumerate(boards, 1)
        if b.black is not None
    )
    return Round(number, tuple(games), tuple(Bye(board.white) for board in boards if board.black is None))
