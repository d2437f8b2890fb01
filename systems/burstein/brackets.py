"""The brackets of a paired round, as an explanation counts them."""

from typing import NamedTuple

from swissopt.solver.bitsets import first, members, set_of
from swissopt.solver.field import Field
from swissopt.solver.graphs import Partners
from swissopt.systems.burstein.order import ranked


class Bracket(NamedTuple):
    residents: int
    incoming: int  # the floaters from above
    order: list[int]  # both of those, by BSN

    @property
    def players(self) -> int:
        return self.residents | self.incoming

    def natural(self) -> Partners:
        """The first pairing of 4.3 that floats no incoming floater, if anybody could meet anybody."""
        playing = list(self.order)
        if len(playing) % 2:
            # The floater's place runs from the middle outward, and the later of two places comes first.
            middle = len(playing) // 2
            places = (place for place, player in enumerate(playing) if self.residents >> player & 1)
            del playing[min(places, key=lambda place: (abs(place - middle), -place))]
        return dict(zip(playing, reversed(playing), strict=True))


def brackets_of(field: Field, partner: Partners) -> list[Bracket]:
    """The brackets from the top. The bye's receiver is in none."""
    playing = field.everyone ^ (1 << partner[first(field.bye)] if field.bye else 0)
    brackets, incoming = [], 0
    for residents in filter(None, (group & playing for group in field.score_groups)):
        players = residents | incoming
        brackets.append(Bracket(residents, incoming, ranked(field, players)))
        incoming = set_of(player for player in members(players) if not players >> partner[player] & 1)
    return brackets
