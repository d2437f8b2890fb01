"""The Dutch order of candidates (C.04.3, articles 3 and 4), followed without listing them.

Of the candidates that are best on every criterion, the earliest has in turn: the highest moved-down
players paired, the earliest opponents for those, the earliest exchange, and the earliest transposition.
"""

from collections import Counter
from itertools import count
from typing import NamedTuple

from swissopt.models.messages import msg
from swissopt.solver.bitsets import first, last, members, set_of
from swissopt.solver.narrowing import Run
from swissopt.solver.rules.criteria import Criterion, Scope
from swissopt.solver.terms import Term, games_between, tabulate

_S1, _S2, _BELOW = range(3)


class CandidateOrder(Criterion):
    def apply(self, scope: Scope) -> None:
        residents = scope.inside & ~scope.moved_down
        _pair_moved_down(scope, residents)
        remainder = residents & scope.search.open
        pairs = _higher_players(scope, remainder).bit_count()
        if not pairs:
            return
        s1 = set_of(members(remainder)[:pairs])
        if not (scope.search.takes_shortcuts and _are_games_forced(scope, remainder)):
            _exchange(scope, s1, remainder ^ s1)
        s1 = _higher_players(scope, remainder)
        s2 = remainder ^ s1
        scope.search.forbid(s1, s1 | scope.outside)
        scope.search.forbid(s2, s2)
        opponents = [Run(s2)]
        for player in members(s1):
            scope.search.name(player, opponents)


def _pair_moved_down(scope: Scope, residents: int) -> None:
    search, mdps = scope.search, members(scope.moved_down)
    places = sum(residents >> search.settle()[mdp] & 1 for mdp in mdps)
    paired: list[int] = []
    for mdp in mdps:
        if len(paired) == places:
            search.forbid(1 << mdp, residents)
        elif search.prefer(mdp, residents):
            paired.append(mdp)
    for mdp in paired:
        search.name(mdp, [Run(residents)])


def _higher_players(scope: Scope, remainder: int) -> int:
    """The higher-ranked player of each of the witness's pairs in the remainder."""
    partner = scope.search.settle()
    lowest = last(remainder)
    return set_of([player for player in members(remainder) if player < partner[player] <= lowest])


def _are_games_forced(scope: Scope, remainder: int) -> bool:
    """Whether each of the remainder's games has a player with no other opponent, which leaves no choice."""
    search = scope.search
    return all(
        any((search.graph[one] & search.open).bit_count() == 1 for one in (player, search.partner[player]))
        for player in members(_higher_players(scope, remainder))
    )


class _Place(NamedTuple):
    side: int
    distance: int = 0  # from the line between S1 and S2; for several players, that of the nearest
    single: bool = True


def _changes_sides(a: _Place, b: _Place) -> _Place | None:
    """Which of a pair, if either, an exchange must have moved across the line for the pair to arise."""
    if a.side == b.side != _BELOW:
        return min(a, b)
    if {a.side, b.side} == {_S1, _BELOW}:
        return min(a, b)
    return None


def _exchange(scope: Scope, s1: int, s2: int) -> None:
    """Fix the earliest exchange between S1 and S2 (4.3), which is usually none."""
    below = [(_Place(_BELOW), scope.outside)] if scope.outside else []
    sides = [(_Place(_S1), s1), (_Place(_S2), s2), *below]
    if not scope.search.least(tabulate(sides, lambda a, b: int(_changes_sides(a, b) is not None))):
        return
    singles = _least_distance(scope, s1, s2, below)
    # Of equal sums, the lowest players leave S1, and then the highest enter it.
    anyone = s1 | s2 | scope.outside
    leaving = [(p, s1 & (1 << p) - 1 | scope.outside) for p in reversed(members(singles & s1))]
    entering = [(p, s2 >> p << p) for p in members(singles & s2)]
    scope.search.minimize(games_between(1 << p, anyone & ~(fits | 1 << p)) for p, fits in leaving + entering)


def _least_distance(scope: Scope, s1: int, s2: int, below: list[tuple[_Place, int]]) -> int:
    """Minimize the difference of the sums exchanged, and return a set that holds all who can take part.

    A class is charged its nearest member's distance, which bounds the cost from below. While an optimum
    can still draw on a class, its nearest members are singled out and the model is solved again.
    """
    distance = {p: n for n, p in enumerate(reversed(members(s1)), start=1)}
    distance.update({p: n for n, p in enumerate(members(s2))})
    nearest = {_S1: last, _S2: first}
    crowds = {(side, c & half): 1 for c in scope.search.classes for side, half in ((_S1, s1), (_S2, s2))}
    singles: list[tuple[_Place, int]] = []
    for attempt in count():
        rest = []
        for (side, crowd), wanted in crowds.items():
            while crowd and (wanted > 0 or crowd.bit_count() == 1):
                player = nearest[side](crowd)
                singles.append((_Place(side, distance[player]), 1 << player))
                crowd ^= 1 << player
                wanted -= 1
            if crowd:
                rest.append((_Place(side, distance[nearest[side](crowd)], single=False), crowd))
        places = [*singles, *rest, *below]
        trial = scope.search.fork()
        trial.minimize(_distance_terms(places))
        drawn = _crowds_drawn_on(places, trial.settle()) if rest else Counter()
        if not drawn:
            scope.search = trial
            return sum(player for _, player in singles)
        # Taking more each time keeps the attempts few when bans rule out the nearest members.
        crowds = {(place.side, crowd): drawn[place] << attempt // 2 for place, crowd in rest}
    raise AssertionError("count() has no end")


def _distance_terms(places: list[tuple[_Place, int]]) -> list[Term]:
    """The distance, and then the single players moved, so that any optimum which uses a class shows it."""
    return [
        tabulate(places, lambda a, b: moved.distance if (moved := _changes_sides(a, b)) else 0),
        tabulate(places, lambda a, b: int(moved.single) if (moved := _changes_sides(a, b)) else 0),
    ]


def _crowds_drawn_on(places: list[tuple[_Place, int]], partner: dict[int, int]) -> Counter[_Place]:
    place_of = {player: place for place, players in places for player in members(players)}
    pairs = ((place, place_of.get(partner[p])) for p, place in place_of.items() if p < partner[p])
    moved = (_changes_sides(a, b) for a, b in pairs if b)
    return Counter(place for place in moved if place and not place.single)


CANDIDATE_ORDER = CandidateOrder(
    "candidate-order",
    "4",
    msg("Of equally good pairings, the one nearest to top half against bottom half is taken."),
)
