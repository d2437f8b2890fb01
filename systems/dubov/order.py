"""The Dubov orders (3.2.2 to 3.2.6, and 4), followed without listing any set or transposition.

Each order is lexicographic, so its first possible member is found a player at a time.
"""

from swissopt.models.messages import msg
from swissopt.solver.bitsets import set_of
from swissopt.solver.narrowing import Search, runs_of
from swissopt.solver.rules.criteria import Criterion, Scope
from swissopt.solver.rules.upfloaters import Bracket, pull_up
from swissopt.solver.terms import tabulate
from swissopt.systems.dubov.sides import by_aro, sides_of


class DubovOrder(Criterion):
    def apply(self, scope: Scope) -> None:
        assert isinstance(scope, Bracket)
        field, search = scope.field, scope.search
        sides = sides_of(field, scope.inside | pull_up(scope))
        if sides.are_halves:
            # Between color seekers, C7 has already made the games inside a side as few as can be.
            search.minimize([tabulate([(True, sides.g1)], lambda a, b: 1)])
        shifted = sum(_shift(search, pool) for pool in sides.shifters(field))
        g1, g2 = sides.g1 ^ shifted, sides.g2 ^ shifted
        search.forbid(g1, g1)
        search.forbid(g2, g2)
        opponents = runs_of(field.by_seeding(g2))
        for player in by_aro(field, g1):
            search.name(player, opponents)


def _shift(search: Search, pool: list[int]) -> int:
    """Return the first players of a side who can be shifted: one for each game that is left inside it."""
    side, partner = set_of(pool), search.settle()
    games = sum(side >> partner[player] & 1 for player in pool) // 2
    candidates, staying = iter(pool), side
    for _ in range(games):
        staying ^= 1 << next(one for one in candidates if search.prefer(one, staying ^ 1 << one))
    return side ^ staying


DUBOV_ORDER = DubovOrder(
    "dubov-order",
    "3.2",
    msg(
        "Of equally good pairings, the highest-ranked upfloaters are taken, players change sides from the "
        "middle outward, and the lowest average of opponents' ratings meets the highest seed."
    ),
)
