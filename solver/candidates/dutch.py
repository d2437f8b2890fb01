"""Go through a bracket's candidates in the rules' order (C.04.3, articles 3 and 4), for a few steps.

The first candidate that meets a lower bound on every criterion is the earliest of the best, which is the
model's answer. So is the earliest of the best in a bracket so small that all its candidates were seen.
Any other bracket is left to CP-SAT.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import combinations

from swissopt.models.colors import Strength
from swissopt.models.rounds import Color
from swissopt.solver.bitsets import first, members, set_of
from swissopt.solver.candidates.below import Outlook, outlook
from swissopt.solver.candidates.bounds import Bound, Rivals, due, rivals_among
from swissopt.solver.candidates.prices import MOST_HEIGHTS, Prices, are_dutch
from swissopt.solver.candidates.walk import Step, TooLongError, Walker, Way
from swissopt.solver.graphs import Pair
from swissopt.solver.rules.criteria import Criterion, Scope
from swissopt.solver.rules.dutch.candidates import CANDIDATE_ORDER
from swissopt.solver.rules.dutch.criteria import COLOR_PREFERENCE, STRONG_PREFERENCE
from swissopt.solver.search.blossom import join

_FEW = 8  # A bracket of so many players has at most 105 candidates with the most games.
_MOST_EXCHANGING = 12  # The exchanges of a larger remainder are too many to put in order.
_SPARE_STEPS = 400  # These are allowed beside one for each player, and take about as long as a few solves.


def first_candidates(whole: Scope, criteria: Sequence[Criterion]) -> Callable[[Scope], bool]:
    """Return a function that makes a bracket's games final if the walk proves them, and says if it did."""
    *levels, order = criteria
    if order is not CANDIDATE_ORDER or not are_dutch(levels) or whole.search.proven:
        return lambda _: False
    prices = Prices(whole, levels)
    return partial(_pair, prices, _color_rivals(whole, prices))


def _color_rivals(whole: Scope, prices: Prices) -> Rivals:
    """Those who are due one color, for C12, and those who are strongly due it, for C13."""
    rivals, graph = [], whole.search.graph
    for color in Color:
        strong, absolute = (due(whole.field, color, level) for level in (Strength.STRONG, Strength.ABSOLUTE))
        # C13 does not count a game between two absolute preferences, which topscorers may have.
        barred = set_of([player for player in members(absolute) if not graph[player] & absolute])
        rivals += [
            (due(whole.field, color, Strength.MILD) | strong | absolute, prices.unit(COLOR_PREFERENCE)),
            (strong | barred, prices.unit(STRONG_PREFERENCE)),
        ]
    return rivals


def _pair(prices: Prices, rivals: Rivals, scope: Scope) -> bool:
    try:
        games, below = _best(prices, rivals_among(rivals, scope.inside), scope)
    except TooLongError:
        return False
    if below.completion is None:
        return False
    join(below.completion, games)
    scope.search.partner = below.completion
    scope.search.open ^= sum([1 << a | 1 << b for a, b in games])
    return True


def _best(prices: Prices, rivals: Rivals, scope: Scope) -> tuple[list[Pair], Outlook]:
    scores = [mdps for group in scope.field.score_groups if (mdps := group & scope.moved_down)]
    if len(scores) > MOST_HEIGHTS:
        raise TooLongError
    heights = {p: height for height, mdps in enumerate(reversed(scores), start=1) for p in members(mdps)}
    size = scope.inside.bit_count()
    # More players float (C6) only if no candidate with fewer lets the round be completed (C4).
    for floats in range(size % 2, size + 1, 2):
        if found := _Walk(scope, prices, rivals, heights, floats).best():
            return found
    raise AssertionError("the witness is a candidate")


class _Walk:
    """The candidates with a given number of downfloaters. Those dearer than `_limit` are passed over.

    A candidate's price has a lower bound in place of C8. That only flatters it, so the best one stands if
    its `Outlook` has a completion.
    """

    def __init__(
        self, scope: Scope, prices: Prices, rivals: Rivals, heights: dict[int, int], floats: int
    ) -> None:
        self._scope, self._prices, self._heights, self._floats = scope, prices, heights, floats
        self._residents = scope.inside ^ scope.moved_down
        self._games = (scope.inside.bit_count() - floats) // 2
        self._rivals, self._walker = rivals, Walker(scope.inside.bit_count() + _SPARE_STEPS)
        # A walk that goes back through a large bracket passes over most of S2 at every step.
        self._passed_over = Walker(2 * scope.inside.bit_count() + 2 * _SPARE_STEPS)
        self._bounds: dict[int, Bound] = {}
        self._outlooks: dict[int, Outlook | None] = {}
        # If the next bracket is odd, somebody leaves it.
        odd = (floats + scope.next_group.bit_count()) % 2 if floats and scope.next_group else 0
        self._least_below = prices.next_bracket(odd)
        self._limit = 0

    def best(self) -> tuple[list[Pair], Outlook] | None:
        """The earliest of the best candidates, or None if none of them lets the round be completed."""
        if self._games >= len(self._heights):  # Only then can every moved-down player be paired (C7).
            self._limit = self._least_below + self._bound(self._floats).least(self._scope.inside)
            for _, games, below in self._candidates():
                return games, below
        if self._scope.inside.bit_count() > _FEW:
            raise TooLongError
        found, self._limit = None, self._prices.impossible
        for price, games, below in self._candidates():
            found, self._limit = (games, below), price - 1
        return found

    def _candidates(self) -> Iterator[tuple[int, list[Pair], Outlook]]:
        for limbo, (upper, remainder, spent) in self._moved_down_pairings():
            bound = self._bound(self._floats - limbo.bit_count())
            for s1 in _top_halves(remainder, self._games - len(upper)):
                for lower, left, price in self._transpositions(s1, remainder ^ s1, spent, bound):
                    price += sum(map(self._downfloat, members(left)))
                    if price <= self._limit and (below := self._outlook(limbo | left)):
                        price += below.price - self._least_below
                        if price <= self._limit:
                            yield price, upper + lower, below

    def _moved_down_pairings(self) -> Iterator[tuple[int, Way]]:
        """Each Limbo in turn, with each way to give the other moved-down players opponents."""
        mdps = members(self._scope.moved_down)
        for places in range(min(len(mdps), self._games), max(len(mdps) - self._floats, 0) - 1, -1):
            for chosen in combinations(mdps, places):
                limbo = self._scope.moved_down ^ set_of(chosen)
                spent = self._least_below + sum(map(self._downfloat, members(limbo)))
                if spent <= self._limit:
                    bound = self._bound(self._floats - limbo.bit_count())
                    for paired in self._transpositions(set_of(chosen), self._residents, spent, bound):
                        yield limbo, paired
                self._walker.step()

    def _transpositions(self, s1: int, s2: int, spent: int, bound: Bound) -> Iterator[Way]:
        """Give each of S1 a lower-ranked opponent in S2, in every way that may keep within the limit."""
        return self._walker.ways(partial(self._opponents, s1, bound), s1, s1 | s2, spent)

    def _opponents(self, s1: int, bound: Bound, players: int, spent: int) -> Iterator[Step]:
        player = first(players & s1)
        bit = 1 << player
        players ^= bit
        s2, height = players ^ players & s1, self._heights.get(player, 0)
        options = self._scope.search.graph[player] & s2 >> player << player
        for some, clash in self._rivals:  # A clash that is too dear rules out a whole set at once.
            if spent + clash > self._limit and some & bit:
                options ^= options & some
        while options:
            other = first(options)
            options ^= 1 << other
            price, rest = spent + self._prices.game(player, height, other), players ^ 1 << other
            if price <= self._limit and bound.allows(rest, rest & s2, self._limit - price):
                yield (player, other), rest, price
            else:
                self._passed_over.step()

    def _downfloat(self, player: int) -> int:
        price = self._prices.downfloat(player, self._heights.get(player, 0))
        return price + self._prices.bye(player) if self._scope.holds_bye and self._floats == 1 else price

    def _bound(self, floats: int) -> Bound:
        if floats not in self._bounds:
            self._bounds[floats] = Bound(self._rivals, self._residents, self._downfloat, floats)
        return self._bounds[floats]

    def _outlook(self, floaters: int) -> Outlook | None:
        if floaters not in self._outlooks:
            self._outlooks[floaters] = outlook(self._scope, self._prices, self._heights, floaters)
        return self._outlooks[floaters]


def _top_halves(remainder: int, games: int) -> Iterator[int]:
    """S1 as it stands, and then after each exchange in turn."""
    players = members(remainder)
    yield set_of(players[:games])
    if len(players) > _MOST_EXCHANGING:
        raise TooLongError
    for places in _exchanges(len(players), games):
        yield set_of([players[place] for place in places])


@cache
def _exchanges(size: int, games: int) -> list[tuple[int, ...]]:
    """The places of S1 after each exchange (4.3) that leaves every one of them a lower-ranked opponent.

    Any other exchange only repeats a candidate that an earlier one has.
    """

    def order(s1: tuple[int, ...]) -> tuple[int, int, list[int], list[int]]:
        leaving = [-place for place in reversed(range(games)) if place not in s1]
        return len(leaving), sum(s1), leaving, [place for place in s1 if place >= games]

    possible = (
        s1
        for s1 in combinations(range(size), games)
        if all(size - place >= 2 * (games - n) for n, place in enumerate(s1))
    )
    return sorted(possible, key=order)[1:]
