"""What is wrong with a round that was drawn up by hand, before any criterion is asked."""

from swissopt.models.messages import Message, msg
from swissopt.models.position import Pairing
from swissopt.models.progress import field_of
from swissopt.models.rounds import Round
from swissopt.models.sections import Section
from swissopt.solver.validator import Rulebook
from swissopt.systems.swiss.breaches import round_breaches


def proposal_faults(
    section: Section, published: Round, by_hand: Pairing, proposal: Round, rulebook: Rulebook
) -> list[Message]:
    """A proposal must seat the published round's players, keep what was fixed, and break no hard rule."""
    wanted, seated, names = set(field_of(published)), set(field_of(proposal)), section.names
    boards = [(game.white, game.black) for game in proposal.games]
    faults = [msg("{name} is left out.", name=names(player)) for player in sorted(wanted - seated)]
    faults += [
        msg("{name} is not in this round.", name=names(player))
        for player in sorted((seated - wanted) & section.ids)
    ]
    faults += [
        msg("It lacks the fixed board {white} - {black}.", white=names(white), black=names(black))
        for white, black in by_hand.boards
        if (white, black) not in boards
    ]
    if by_hand.bye and any(by_hand.bye in board for board in boards):
        faults.append(msg("The bye is fixed for {name}.", name=names(by_hand.bye)))
    if seated - section.ids:
        faults.append(msg("It pairs players of different sections."))
    return faults or round_breaches(section, proposal, rulebook)
