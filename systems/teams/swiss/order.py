"""The order of a bracket's pairings (3.6), followed without listing them.

A pairing's identifier lists the top member of each pair, which has the smaller pairing number, and then
their opponents. Identifiers compare lexicographically, so the least is found a team at a time.
"""

from swissopt.models.messages import msg
from swissopt.solver.bitsets import set_of
from swissopt.solver.narrowing import Search, runs_of
from swissopt.solver.rules.criteria import Criterion, Scope
from swissopt.solver.rules.upfloaters import Bracket


class IdentifierOrder(Criterion):
    def apply(self, scope: Scope) -> None:
        assert isinstance(scope, Bracket)
        search, teams = scope.search, scope.field.by_seeding(scope.inside | scope.upfloaters())
        tops = _top_members(search, teams)
        top = set_of(tops)
        bottom = set_of(teams) ^ top
        search.forbid(bottom, bottom)
        opponents = runs_of(scope.field.by_seeding(bottom))
        for team in tops:
            search.name(team, opponents)


def _top_members(search: Search, teams: list[int]) -> list[int]:
    """Going down the pairing numbers, make each team a top member if any remaining pairing lets it be one."""
    tops: list[int] = []
    later = set_of(teams)
    for team in teams:
        later ^= 1 << team
        if 2 * len(tops) < len(teams) and search.prefer(team, later):
            tops.append(team)
    return tops


IDENTIFIER_ORDER = IdentifierOrder(
    "identifier-order",
    "3.6",
    msg(
        "Of equally good pairings, the one nearest to top half against bottom half by pairing number is "
        "taken, whatever the scores."
    ),
)
