"""The criteria of the maximum-weight matching variants that Sauer, Cseh and Lenzner compare.

Their weights of 10,000, 100 and 1 stand for an order of priorities, and are true levels here.
"""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from hashlib import blake2b
from itertools import accumulate, pairwise
from math import lcm

from swissopt.models.colors import color_difference
from swissopt.models.messages import Message, msg
from swissopt.models.position import PlayerState
from swissopt.models.rounds import Color
from swissopt.solver.bitsets import members
from swissopt.solver.field import Field
from swissopt.solver.narrowing import Run
from swissopt.solver.rules.allocation import Allocation, Ground
from swissopt.solver.rules.constraints import Bars, Constraint
from swissopt.solver.rules.criteria import Criterion, Scope, Traits
from swissopt.solver.terms import tabulate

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


def _chance(a: int, b: int) -> int:
    """A number below the scale that depends on two players' lots, and on nothing else."""
    return int.from_bytes(blake2b((a ^ b).to_bytes(8), digest_size=4).digest()) % _SCALE


def _power(distance: float) -> int:
    return round(_SCALE * float(distance**_EXPONENT))


def _dutch(a: Traits, b: Traits) -> int:
    half = a.place.group_size / 2 if a.place.group == b.place.group else 0
    return _power(abs(half - abs(a.place.rank - b.place.rank)))


def _burstein(a: Traits, b: Traits) -> int:
    return _power(a.place.field_size) - _power(abs(a.place.rank - b.place.rank))


def _random_between_halves(a: Traits, b: Traits) -> int:
    opposite = a.place.group == b.place.group and a.place.in_top_half != b.place.in_top_half
    return _chance(a.lot, b.lot) + (0 if opposite else _SCALE)


def _pattern(
    name: str, sentence: Message, reads: tuple[str, ...], cost: Callable[[Traits, Traits], int]
) -> Criterion:
    return Criterion(
        f"{name}-pattern",
        "3",
        sentence,
        reads,
        cost,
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
    "monrad": _pattern(
        "monrad",
        msg("Opponents are neighbors in rank."),
        ("place",),
        lambda a, b: abs(a.place.rank - b.place.rank),
    ),
    "random": _pattern(
        "random", msg("Opponents are drawn by lot."), ("lot",), lambda a, b: _chance(a.lot, b.lot)
    ),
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
