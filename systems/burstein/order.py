"""The ranking inside a bracket (1.8), and the order of its pairings (4), followed without listing them."""

from swissopt.models.messages import msg
from swissopt.solver.bitsets import members
from swissopt.solver.field import Field
from swissopt.solver.narrowing import Run
from swissopt.solver.rules.criteria import Criterion, Scope

RANK = "index_rank"  # the feature that numbers the players by Buchholz, Sonneborn-Berger and pairing number


def ranked(field: Field, players: int) -> list[int]:
    """The players in the order of their BSNs (4.1), in which scores play no part."""
    rank: list[int] = field.column(RANK)  # type: ignore[assignment]
    return sorted(members(players), key=rank.__getitem__)


class PairingOrder(Criterion):
    def apply(self, scope: Scope) -> None:
        """From BSN 1 on, give each player the largest BSN that is possible. Floating is the last choice."""
        search = scope.search
        waiting = {player: Run(1 << player) for player in reversed(ranked(scope.field, scope.inside))}
        while waiting:
            player, _ = waiting.popitem()
            if scope.inside >> search.settle()[player] & 1 or search.prefer(player, scope.inside):
                del waiting[search.name(player, list(waiting.values()))]


PAIRING_ORDER = PairingOrder(
    "pairing-order",
    "4.3",
    msg("Going down a group's ranking, each player has the lowest-ranked opponent possible."),
)
