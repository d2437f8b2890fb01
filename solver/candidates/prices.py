"""What a game or a downfloat costs on all the criteria at once.

A price is one long integer with a range of bits for each criterion, the most important highest. So prices
add up, and their sums compare as the criteria do in turn.
"""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache, partial
from typing import Any

from swissopt.solver.rules import club
from swissopt.solver.rules.criteria import Criterion, HighestFirst, Scope, Traits
from swissopt.solver.rules.dutch import criteria as dutch

MOST_HEIGHTS = 6  # A price has room for moved-down players of this many different scores.
_COUNT_BITS = 16  # No bracket has so many games, and no event so many rounds.
_LEVEL_BITS = _COUNT_BITS * (MOST_HEIGHTS + 2)
_REMEMBERED = 4096

_LEADING = (dutch.DOWNFLOATERS, dutch.DOWNFLOATER_SCORES, dutch.NEXT_BRACKET)
_FOLLOWING = (
    dutch.BYE_UNPLAYED,
    club.PREFER_APART,
    dutch.TOPSCORER_DIFFERENCE,
    dutch.TOPSCORER_RUN,
    dutch.COLOR_PREFERENCE,
    dutch.STRONG_PREFERENCE,
    *dutch.FLOATS,
)
_OF_DUTCH = {criterion.name: criterion for criterion in (*_LEADING, *_FOLLOWING)}
OF_CLUB = (club.PREFER_APART, club.HALF_SPLIT, club.COLOR_EQUALIZATION, club.COLOR_ALTERNATION)
_BY_NAME = _OF_DUTCH | {criterion.name: criterion for criterion in OF_CLUB}


class _Tariff:
    """The prices under one order of criteria. They hold for any round, so they are remembered."""

    def __init__(self, levels: Sequence[Criterion]) -> None:
        self.units = {level.name: 1 << _LEVEL_BITS * n for n, level in enumerate(reversed(levels))}
        by_reads: dict[tuple[str, ...], list[Criterion]] = {}
        for level in levels:
            if level is not dutch.BYE_UNPLAYED:  # It counts in some brackets only: see `Prices.bye`.
                by_reads.setdefault(tuple(f for f in level.reads if f != "moved_down"), []).append(level)
        self.games: dict[tuple[str, ...], Callable[..., int]] = {}
        self.floats: dict[tuple[str, ...], Callable[..., int]] = {}
        for reads, alike in by_reads.items():
            price = lru_cache(_REMEMBERED)(partial(self._price, reads, alike))
            if any(level.pair_cost for level in alike):
                self.games[reads] = price
            if any(level.unpaired_cost for level in alike):
                self.floats[reads] = price

    def _price(
        self,
        reads: tuple[str, ...],
        levels: Sequence[Criterion],
        height: int,
        values: Hashable,
        other_height: int = 0,
        other_values: Hashable = None,
    ) -> int:
        a, b = _traits(reads, height, values), None
        if other_values is not None:
            b = _traits(reads, other_height, other_values)
        total = 0
        for level in levels:
            if cost := level.cost(a, b):
                total += self.units[level.name] * (_rung(cost) if isinstance(level, HighestFirst) else cost)
        return total


def _traits(reads: tuple[str, ...], height: int, values: Any) -> Traits:
    each = [values] if len(reads) == 1 else values
    return Traits(moved_down=height, **dict(zip(reads, each, strict=True)))


def _rows(whole: Scope, reads: tuple[str, ...]) -> Sequence[Hashable]:
    """Each player's values of these features. A single feature's are not wrapped in tuples."""
    columns = list(map(whole.column, reads))
    if len(columns) == 1:
        return columns[0]
    return list(zip(*columns, strict=True)) if columns else [()] * len(whole.field.players)


def _rung(height: int) -> int:
    """A weight that exceeds any number of those of lower heights."""
    return 1 << _COUNT_BITS * height


@lru_cache(maxsize=32)
def _tariff(names: tuple[str, ...]) -> _Tariff:
    return _Tariff([_BY_NAME[name] for name in names])


def are_dutch(levels: Sequence[Criterion]) -> bool:
    """Whether these are C6, C7 and C8, and then any of the other Dutch criteria in any order."""
    names = {level.name for level in levels if _OF_DUTCH.get(level.name) is level}
    return len(names) == len(levels) and tuple(levels[: len(_LEADING)]) == _LEADING


class Prices:
    """The prices in one round. A height is 0 for a resident, and rises with a moved-down player's score.

    The criteria only ever compare heights, so a bracket may number its own from 1.
    """

    def __init__(self, whole: Scope, levels: Sequence[Criterion]) -> None:
        tariff = _tariff(tuple(level.name for level in levels))
        self._field, self._units = whole.field, tariff.units
        self.impossible = 1 << _LEVEL_BITS * len(levels)  # No round costs this much.
        rows = {reads: _rows(whole, reads) for reads in tariff.games | tariff.floats}
        self._games = [(price, rows[reads]) for reads, price in tariff.games.items()]
        self._floats = [(price, rows[reads]) for reads, price in tariff.floats.items()]

    def unit(self, criterion: Criterion) -> int:
        """The price of a cost of 1, or 0 if the rules do not have the criterion."""
        return self._units.get(criterion.name, 0)

    def game(self, higher: int, height: int, resident: int) -> int:
        total = 0
        for price, rows in self._games:
            total += price(height, rows[higher], 0, rows[resident])
        return total

    def downfloat(self, player: int, height: int) -> int:
        total = 0
        for price, rows in self._floats:
            total += price(height, rows[player])
        return total

    def bye(self, player: int) -> int:
        """What C9 adds to a downfloat that can only end in the bye."""
        return self.unit(dutch.BYE_UNPLAYED) * self._field.players[player].unplayed

    def next_bracket(self, leaving: int, heights: Sequence[int] = ()) -> int:
        """C8, if so many players leave the next bracket, and those from this one have these heights."""
        cost = leaving * _rung(MOST_HEIGHTS + 1) + sum(map(_rung, heights))
        return self.unit(dutch.NEXT_BRACKET) * cost
