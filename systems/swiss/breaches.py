"""Put a Swiss section's rounds and hand-fixed boards before the validator."""

from collections.abc import Collection

from swissopt.models.messages import Message, verbatim
from swissopt.models.progress import field_of
from swissopt.models.rounds import Bye, Game, Round
from swissopt.models.sections import Section
from swissopt.models.settings import FixedBoard
from swissopt.models.tournament import Tournament
from swissopt.solver.rules.rule_sets import rules_of
from swissopt.solver.validator import validate_round


def validated(before: Tournament, round_: Round, field: Collection[str]) -> list[Message]:
    """Return the hard constraints that a round breaks, given who had to be paired."""
    rules = rules_of(before.settings)
    absolute_colors = any(constraint.name == "absolute-color" for constraint in rules.constraints)
    found = validate_round(before, round_, rules.checked_as, field, absolute_colors, rules.color_bound)
    return [verbatim(text) for text in found]


def round_breaches(section: Section, round_: Round) -> list[Message]:
    """Return the hard constraints that the section's part of a round breaks, other than on forced boards."""
    forced = {(b.white, b.black) for b in section.settings.fixed if b.force and b.round == round_.number}
    own = section.part_of(round_)
    free = Round(
        own.number,
        tuple(game for game in own.games if (game.white, game.black) not in forced),
        tuple(bye for bye in own.byes if (bye.player, None) not in forced),
    )
    return validated(section.tournament, free, field_of(free))


def board_breaches(section: Section, board: FixedBoard) -> list[Message]:
    """Return the hard constraints that a hand-fixed board would break if it were played next."""
    if board.black is None:
        return validated(section.tournament, Round(section.coming, byes=(Bye(board.white),)), [board.white])
    alone = Round(section.coming, (Game(1, board.white, board.black),))
    found = validated(section.tournament, alone, [board.white, board.black])
    return [verbatim(str(fault).replace(" (board 1)", "").replace(" on board 1", "")) for fault in found]
