"""What the forms offer after a step: to seat a latecomer, or to overrule a refusal."""

from swissopt.api.entries import awaits_a_seat
from swissopt.models.messages import Argument, Joined, Message, action, msg
from swissopt.models.players import Player
from swissopt.models.sections import section_of
from swissopt.models.tournament import Tournament


def seat_offer(tournament: Tournament, player: Player) -> list[Message]:
    if not awaits_a_seat(tournament, player):
        return []
    offer = msg(
        "Round {round} was paired without {name}. To find a seat in it, use `{remedy}`.",
        round=len(section_of(tournament, player.id).rounds),
        name=player.name,
        remedy=action("repair", arrive=[player.id]),
    )
    return [offer]


def offers_force(said: object) -> bool:
    """Whether a refusal names `force` among its remedies."""
    if isinstance(said, Message):
        return any(map(offers_force, said.values.values()))
    if isinstance(said, Joined):
        return any(map(offers_force, said.parts))
    return said == Argument("force", True)
