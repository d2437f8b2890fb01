"""Goes once nobody imports it."""

from swissopt.models.rounds import Round
from swissopt.models.settings import FixedBoard
from swissopt.models.tournament import Tournament
from swissopt.systems.event.breaches import board_breaches, round_breaches


def round_faults(before: Tournament, round_: Round) -> list[str]:
    return list(map(str, round_breaches(before, round_)))


def board_faults(tournament: Tournament, board: FixedBoard) -> list[str]:
    return list(map(str, board_breaches(tournament, board)))
