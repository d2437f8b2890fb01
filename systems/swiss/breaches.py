"""Put a Swiss section's rounds and hand-fixed boards before the validator."""

from swissopt.models.messages import Message
from swissopt.models.progress import field_of
from swissopt.models.rounds import Round
from swissopt.models.sections import Section
from swissopt.models.settings import FixedBoard
from swissopt.solver.validator import Rulebook, validate_board, validate_round


def round_breaches(section: Section, round_: Round, rulebook: Rulebook) -> list[Message]:
    """Return the hard constraints that the section's part of a round breaks, other than on forced boards."""
    forced = {(b.white, b.black) for b in section.settings.fixed if b.force and b.round == round_.number}
    own = section.part_of(round_)
    free = Round(
        own.number,
        tuple(game for game in own.games if (game.white, game.black) not in forced),
        tuple(bye for bye in own.byes if (bye.player, None) not in forced),
    )
    return validate_round(section.tournament, free, field_of(free), rulebook)


def board_breaches(section: Section, board: FixedBoard, rulebook: Rulebook) -> list[Message]:
    """Return the hard constraints that a hand-fixed board would break if it were played next."""
    return validate_board(section.tournament, board.white, board.black, rulebook)
