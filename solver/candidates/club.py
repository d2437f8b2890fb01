"""Go through the rounds in the `club` rules' natural order, once the games between groups are counted.

The first round that meets a lower bound on every criterion is the earliest of the best, which is the
model's answer. A walk that finds no such round has proven a higher bound, and starts again with that.
After a fixed number of steps the round is left to CP-SAT.
"""

from collections.abc import Iterator, Sequence
from functools import partial

from swissopt.models.colors import Strength
from swissopt.models.rounds import Color
from swissopt.solver.bitsets import first, last, members, split
from swissopt.solver.candidates.bounds import Rivals, clashes, due, one_of, rivals_among
from swissopt.solver.candidates.prices import OF_CLUB, Prices
from swissopt.solver.candidates.walk import Step, TooLongError, Walker
from swissopt.solver.graphs import Pair
from swissopt.solver.rules.club import COLOR_ALTERNATION, COLOR_EQUALIZATION, HALF_SPLIT, NaturalOrder
from swissopt.solver.rules.criteria import Criterion, Scope
from swissopt.solver.search.blossom import join

_SPARE_STEPS = 600  # These are allowed beside two for each player, and take about as long as a few solves.
# The lowest groups are small, so rematches often lift them above their bound. In a large field their real
# price is worked out first, since a walk could not go back through the large groups above them.
_LARGE, _TAIL = 64, 24
_MOST_GROUPS = 100  # The bound calls itself for each group, and the depth of calls is limited.


def priced_from(levels: Sequence[Criterion]) -> int:
    """Where the last levels begin that the walk can price."""
    start = len(levels)
    while start and levels[start - 1] in OF_CLUB and levels[start - 1] not in levels[start:]:
        start -= 1
    return start


def pair_in_order(whole: Scope, levels: Sequence[Criterion], order: Criterion) -> bool:
    """Make the witness the best round on these levels and the order, if the walk proves one."""
    if type(order) is not NaturalOrder or len(whole.field.score_groups) > _MOST_GROUPS:
        return False
    if not _only_groups_are_held(whole):
        return False
    search = whole.search
    try:
        _, games = _Walk(whole, levels, order.folded).best(0, search.open)
    except TooLongError:
        return False
    join(search.partner, games)
    return True


def _only_groups_are_held(whole: Scope) -> bool:
    """Whether the rounds in the running are just those with the witness's games between each two groups."""
    search = whole.search
    search.settle()
    groups = [group & search.open for group in whole.field.score_groups]
    parts = {part for term in search.proven for part in term.parts}
    is_by_group = all(part & group in (0, group) for part in parts for group in groups)
    return whole.groups_fixed and not search.open & whole.field.bye and is_by_group


class _Walk:
    """Groups are numbered from the top. `players` is always those without a game, from one group down."""

    def __init__(self, whole: Scope, levels: Sequence[Criterion], folded: bool) -> None:
        field, search = whole.field, whole.search
        self._graph, self._prices, self._folded = search.graph, Prices(whole, levels), folded
        self._groups = [group & search.open for group in field.score_groups]
        self._halves = whole.feature("half")
        self._colors = _color_rivals(whole, self._prices)
        self._rivals: list[Rivals] = []
        self._kinds: list[list[int]] = []  # The bound treats the members of each of these sets alike.
        for number, group in enumerate(self._groups):
            halves = [(self._halves[number, top], self._prices.unit(HALF_SPLIT)) for top in (True, False)]
            self._rivals.append(rivals_among([*halves, *self._colors], group))
            kinds = [group]
            for some, _ in (halves[0], *self._colors):
                kinds = split(kinds, some)
            self._kinds.append(kinds)
        self._count_floats(search.partner)
        self._walker = Walker(2 * len(field.players) + _SPARE_STEPS)
        # With hundreds of downfloaters a step can pass over hundreds of opponents, so those are limited too.
        self._passed_over = Walker(10 * (len(field.players) + _SPARE_STEPS))
        self._tail, size = len(self._groups), 0  # The first of the groups whose real price is worked out.
        while (
            search.open.bit_count() > _LARGE
            and (size := size + self._groups[self._tail - 1].bit_count()) <= _TAIL
        ):
            self._tail -= 1
        self._best: dict[int, tuple[int, list[Pair]]] = {0: (0, [])}
        self._least: dict[int, int] = {0: 0}
        self._floaters: dict[tuple[int, int], list[tuple[int, int]]] = {}

    def _count_floats(self, partner: dict[int, int]) -> None:
        """Note each lower group that a group sends players to, and how many players that leaves it."""
        groups = self._groups
        sizes = [group.bit_count() for group in groups]
        self._sent: list[dict[int, int]] = []
        self._crossing = [0] * len(groups)  # A group's games against lower ones.
        for number, group in enumerate(groups):
            sent, lowest = {}, last(group)
            for other in [partner[player] for player in members(group) if partner[player] > lowest]:
                below = next(n for n in range(number + 1, len(groups)) if groups[n] >> other & 1)
                sent[below] = sizes[below] = sizes[below] - 1
                self._crossing[number] += 1
            self._sent.append(sent)
        self._staying = sizes  # A group's players who do not meet a higher one.

    def best(self, number: int, players: int) -> tuple[int, list[Pair]]:
        """The least price of these players, and the earliest games that have it."""
        limit = self._bound(number, players)
        while players not in self._best:
            beyond = [self._prices.impossible]  # The least of these is the next bound.
            choices = partial(self._choices, number, limit, beyond)
            for games, lower, spent in self._walker.ways(choices, self._groups[number], players, 0):
                price, below = self.best(number + 1, lower)
                if spent + price <= limit:
                    self._best[players] = spent + price, games + below
                    break
                beyond.append(spent + price)
            else:
                limit = min(beyond)
                if limit >= self._prices.impossible:
                    self._best[players] = limit, []
        return self._best[players]

    def _choices(
        self, number: int, limit: int, beyond: list[int], players: int, spent: int
    ) -> Iterator[Step]:
        """Each game of the first player that may keep within the limit, in the natural order."""
        player, seats = first(players), self._seats(number, players)
        players ^= 1 << player
        options, lower = self._graph[player] & players, 0
        for below in seats:
            lower |= self._groups[below]
        mates = players & self._groups[number]
        inside = options & mates if mates.bit_count() > len(seats) else 0
        for run, upward in (
            (inside & self._halves[number, False], self._folded),
            (inside & self._halves[number, True], True),
            (options & lower, False),
        ):
            while run:
                other = last(run) if upward else first(run)
                run ^= 1 << other
                rest = players ^ 1 << other
                least = price = spent + self._prices.game(player, 0, other)
                if price <= limit:
                    least += self._bound(number, rest)
                if least <= limit:
                    yield (player, other), rest, price
                    continue
                self._passed_over.step()
                beyond.append(least)
                if (
                    run
                    and inside >> other & 1
                    and price - spent == _shared(self._rivals[number], 1 << player, 1 << other)
                ):
                    # Nobody else of this kind costs less, or leaves a lower bound.
                    run &= ~next(kind for kind in self._kinds[number] if kind >> other & 1)

    def _seats(self, number: int, players: int) -> list[int]:
        """The lower group of each downfloat that a group has yet to make."""
        seats: list[int] = []
        for below, size in self._sent[number].items():
            seats += [below] * ((players & self._groups[below]).bit_count() - size)
        return seats

    def _bound(self, number: int, players: int) -> int:
        """A price that no way to pair these players is below. Above the tail it depends on kinds alone."""
        if players in self._least:
            return self._least[players]
        inside = players & self._groups[number]
        lower, rivals = players ^ inside, self._rivals[number]
        seats = self._seats(number, players)
        if not seats:
            least = clashes(rivals, inside) + self._after(number, lower)
        elif len(seats) == 1:
            least = self._prices.impossible
            for price, kind in self._floater_prices(number, lower, seats[0]):
                if price >= least:
                    break
                if kind & inside:
                    least = min(least, price + clashes(rivals, inside ^ one_of(kind & inside)))
        else:
            least = clashes(rivals, inside, len(seats)) + self._apart(number + 1, lower)
        self._least[players] = least
        return least

    def _after(self, number: int, lower: int) -> int:
        """A bound on the players below a group."""
        return self.best(number + 1, lower)[0] if number + 1 >= self._tail else self._bound(number + 1, lower)

    def _floater_prices(self, number: int, lower: int, below: int) -> list[tuple[int, int]]:
        """A bound on the last downfloater's game and all that follows it, for each kind, cheapest first."""
        if (number, lower) not in self._floaters:
            self._walker.step()
            if below >= self._tail:  # A real price holds for one player only, and not for their kind.
                hosts = [1 << host for host in members(lower & self._groups[below])]
            else:
                hosts = [one_of(kind & lower) for kind in self._kinds[below] if kind & lower]
            ranked = sorted([(self._after(number, lower ^ host), host) for host in hosts])
            self._floaters[number, lower] = sorted(
                [(self._cheapest_host(kind, ranked), kind) for kind in self._kinds[number]]
            )
        return self._floaters[number, lower]

    def _cheapest_host(self, kind: int, hosts: Sequence[tuple[int, int]]) -> int:
        least = self._prices.impossible
        for after, host in hosts:
            if after >= least:
                break
            least = min(least, after + _shared(self._colors, kind, host))
        return least

    def _apart(self, start: int, players: int) -> int:
        """A weaker bound, in which every game between two groups is free."""
        total = 0
        for number in range(start, len(self._groups)):
            inside = players & self._groups[number]
            floats = inside.bit_count() - self._staying[number] + self._crossing[number]
            total += clashes(self._rivals[number], inside, floats)
        return total


def _shared(rivals: Rivals, one: int, other: int) -> int:
    """The least price of a game between two kinds."""
    return sum([price for some, price in rivals if some & one and some & other])


def _color_rivals(whole: Scope, prices: Prices) -> Rivals:
    """Two who are due one color fail one of the color criteria, and equalization if both are strongly due."""
    strongly = prices.unit(COLOR_EQUALIZATION)
    either = min(strongly, prices.unit(COLOR_ALTERNATION))
    rivals = []
    for color in Color:
        strong = due(whole.field, color, Strength.STRONG) | due(whole.field, color, Strength.ABSOLUTE)
        rivals += [(strong | due(whole.field, color, Strength.MILD), either), (strong, strongly - either)]
    return rivals_among(rivals, whole.search.open)
