"""Pair a Swiss section's waiting players anew, moving as few boards as the rules allow."""

from swissopt.models.errors import NoLegalPairingError
from swissopt.models.messages import lines, msg
from swissopt.models.position import Pairing
from swissopt.models.rounds import Game
from swissopt.models.sections import Section
from swissopt.solver.rules.rule_set import RuleSet
from swissopt.solver.validator import Rulebook, validate_round
from swissopt.systems.protocol import require_valid


def reseated(
    section: Section,
    rules: RuleSet,
    rulebook: Rulebook,
    field: set[str],
    waiting: set[str],
    movable: list[Game],
) -> Pairing:
    """Return the new boards only. A movable game stays if neither of its players is on one."""
    from swissopt.models.features import position_of
    from swissopt.solver.repair import reseat

    position = position_of(section.tournament, field).among(waiting)
    try:
        pairing = reseat(position, rules, [(g.white, g.black) for g in movable])
    except NoLegalPairingError as error:
        remedy = msg("Started and fixed boards were left alone. Record a forfeit, or edit the round's file.")
        raise NoLegalPairingError(section.about(lines(error.message, remedy))) from None
    moved = {pairing.bye}.union(*pairing.boards)
    stay = (player for g in movable if not moved & {g.white, g.black} for player in (g.white, g.black))
    new = section.next_round(pairing.boards, [] if pairing.bye is None else [pairing.bye])
    require_valid(new, validate_round(section.tournament, new, waiting.difference(stay), rulebook))
    return pairing
