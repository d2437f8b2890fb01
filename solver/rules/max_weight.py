"""The criteria of the maximum-weight matching variants that Sauer, Cseh and Lenzner compare.

Their weights of 10,000, 100 and 1 stand for an order of priorities, and are true levels here.
"""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from fractions import Fraction
from functools import cache
from hashlib import blake2b
from itertools import accumulate, pairwise
from math import lcm
from operator import itemgetter

from swissopt.models.colors import color_difference
from swissopt.models.messages import Message, msg
from swissopt.models.position import PlayerState
from swissopt.models.rounds import Color
from swissopt.solver.bitsets import members
from swissopt.solver.field import Field
from swissopt.solver.narrowing import Run
from swissopt.solver.rules.allocation import Allocation, Ground
from swissopt.solver.rules.constraints import Bars, Constraint
from swissopt.solver.rules.criteria import Criterion, Kinds, Scope, Traits
from swissopt.solver.terms import Term, tabulate

_SCALE = 10_000  # rounding coarser than this would lose the exponent, which is what breaks the ties
_EXPONENT = 1.01


def color_bound(bound: Fraction) -> Constraint:
    def bars(field: Field) -> Bars:
        differences = field.by("color_difference")
        for own, players in differences.items():
            barred = sum(others for other, others in differences.items() if abs(own + other) >= 2 * bound)
            yield from ((player, barred) for player in members(players))

    sentence = msg(
        "Two players meet only if their color differences sum to less than ±{limit:g}.",
        limit=float(2 * bound),
    )
    return Constraint("color-bound", "", sentence, bars)


class ScoreDifference(Criterion):
    def apply(self, scope: Scope) -> None:
        """Each cut between two groups costs their difference once for every game that crosses it."""
        field, search = scope.field, scope.search
        scale = lcm(*(score.denominator for score in field.by("score")))
        groups = [(int(score * scale), group & search.open) for score, group in field.by("score").items()]
        term = tabulate([kind for kind in groups if kind[1]], lambda a, b: abs(a - b))
        cuts = tuple(accumulate(group for _, group in groups[:-1]))
        if scope.shortcuts is None or search.open & field.bye:
            search.minimize([replace(term, zones=cuts)])
            return
        # At least those players cross a cut whom their own side of it cannot pair.
        sets = [group for _, group in groups]
        above = scope.shortcuts.left_over(search.graph, sets[:-1])
        below = scope.shortcuts.left_over(search.graph, sets[:0:-1])[::-1]
        crossings = list(map(max, above, below))
        gaps = [high - low for (high, _), (low, _) in pairwise(groups)]
        floor = sum(gap * games for gap, games in zip(gaps, crossings, strict=True))
        if search.least(replace(term, floor=floor, zones=cuts)) == floor:
            for cut, games in zip(cuts, crossings, strict=True):
                if not games:  # so the field falls into parts that are solved apart
                    search.forbid(cut, search.open & ~cut)


class RankOrder(Criterion):
    def apply(self, scope: Scope) -> None:
        for player in members(scope.field.everyone):
            if scope.search.open >> player & 1:
                scope.search.name(player, [Run(scope.search.open)])


Row = Callable[[Traits, Sequence[Traits]], list[int]]  # what one player's game costs against each of others


@dataclass(frozen=True)
class Pattern(Criterion):
    """A sum whose costs are worked out a row at a time, since 1,000 players have half a million."""

    _: KW_ONLY
    row: Row

    @property
    def is_a_sum(self) -> bool:
        return True

    def terms_of(self, kinds: Kinds) -> list[Term]:
        traits, parts = [own for own, _ in kinds if own], tuple(players for own, players in kinds if own)
        table: list[tuple[int, ...]] = []
        for number, own in enumerate(traits):
            table.append((*map(itemgetter(number), table), *self.row(own, traits[number:]), 0))
        return [Term(parts, (*table, (0,) * (len(parts) + 1)))]


def _chance(a: int, b: int) -> int:
    """A number below the scale that depends on two players' lots, and on nothing else."""
    return int.from_bytes(blake2b((a ^ b).to_bytes(8), digest_size=4).digest()) % _SCALE


@cache
def _power(distance: float) -> int:
    return round(_SCALE * float(distance**_EXPONENT))


def _monrad(a: Traits, others: Sequence[Traits]) -> list[int]:
    rank = a.place.rank
    return [abs(rank - b.place.rank) for b in others]


def _dutch(a: Traits, others: Sequence[Traits]) -> list[int]:
    group, half = a.place.group, a.place.group_size / 2
    distances = zip(others, _monrad(a, others), strict=True)
    return [_power(abs(half - apart) if b.place.group == group else apart) for b, apart in distances]


def _burstein(a: Traits, others: Sequence[Traits]) -> list[int]:
    farthest = _power(a.place.field_size)
    return [farthest - power for power in map(_power, _monrad(a, others))]


def _random(a: Traits, others: Sequence[Traits]) -> list[int]:
    return [_chance(a.lot, b.lot) for b in others]


def _random_between_halves(a: Traits, others: Sequence[Traits]) -> list[int]:
    group, on_top = a.place.group, a.place.in_top_half
    return [
        chance + (0 if b.place.group == group and b.place.in_top_half != on_top else _SCALE)
        for b, chance in zip(others, _random(a, others), strict=True)
    ]


def _pattern(name: str, sentence: Message, reads: tuple[str, ...], row: Row) -> Criterion:
    return Pattern(
        f"{name}-pattern",
        "3",
        sentence,
        reads,
        lambda a, b: row(a, [b])[0],
        row=row,
        pair_fault=msg("{a} against {b} fits the {pattern} pattern less well.", a=..., b=..., pattern=name),
    )


def lower_difference_has_white(higher: PlayerState, lower: PlayerState, first_color: Color) -> Allocation:
    lead = color_difference(higher.colors) - color_difference(lower.colors)
    if lead:
        return Allocation(
            Color.WHITE if lead < 0 else Color.BLACK, "color-difference", Ground.LOWER_DIFFERENCE
        )
    heads = _chance(higher.lot, ~lower.lot & 2**64 - 1) % 2
    return Allocation(first_color if heads else first_color.opposite, "lot", Ground.LOT)


SCORE_DIFFERENCE = ScoreDifference(
    "score-difference",
    "1",
    msg("The score differences of the games add up to as little as possible."),
    pair_fault=msg("{a} and {b} have different scores.", a=..., b=...),
    keeps_groups=True,
)
COLOR_SUM = Criterion(
    "color-sum",
    "2",
    msg("The color differences of two opponents cancel as nearly as possible."),
    ("color_difference",),
    lambda a, b: abs(a.color_difference + b.color_difference),
    pair_fault=msg("The color differences of {a} and {b} do not cancel.", a=..., b=...),
)
PATTERNS = {
    "dutch": _pattern("dutch", msg("Opponents are half a score group apart in rank."), ("place",), _dutch),
    "burstein": _pattern(
        "burstein", msg("Opponents are as far apart in rank as possible."), ("place",), _burstein
    ),
    "monrad": _pattern("monrad", msg("Opponents are neighbors in rank."), ("place",), _monrad),
    "random": _pattern("random", msg("Opponents are drawn by lot."), ("lot",), _random),
    "random2": _pattern(
        "random2",
        msg("Opponents are drawn by lot from opposite halves."),
        ("place", "lot"),
        _random_between_halves,
    ),
}
RANK_ORDER = RankOrder(
    "rank-order", "4", msg("Going down the ranking, each player has the highest possible opponent.")
)
