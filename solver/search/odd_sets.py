"""Find odd sets of players whom a fractional round pairs among themselves, which no real round can do."""

from collections.abc import Iterator, Mapping, Sequence

from swissopt.solver.graphs import Pair

Shares = Mapping[Pair, float]  # the fraction of a game that each pair plays, where it is not zero

_NEARLY_ONE = 0.999


def tight_knit(shares: Shares) -> Iterator[list[int]]:
    """Yield the odd sets that less than one game leaves, of those met on joining the largest shares first."""
    split = {pair: share for pair, share in shares.items() if share < _NEARLY_ONE}
    games_of: dict[int, dict[int, float]] = {}
    for (a, b), share in split.items():
        games_of.setdefault(a, {})[b] = games_of.setdefault(b, {})[a] = share
    for players in _joining(sorted(split, key=split.__getitem__, reverse=True)):
        if len(players) % 2:
            leaving = (share for a in players for b, share in games_of[a].items() if b not in players)
            if sum(leaving) < _NEARLY_ONE:
                yield sorted(players)


def leading_runs(shares: Shares, order: Sequence[int]) -> Iterator[list[int]]:
    """Go down the order, taking in everyone whom shares link to a player, and yield each odd set so far.

    Where neighbors are cheap to pair, an odd cycle that is ruled out only moves along by a place or two.
    These sets rule it out at every place in one step.
    """
    linked = {player: players for players in _joining(list(shares)) for player in players}
    run: set[int] = set()
    for player in order:
        if player not in run:
            run |= linked[player]
            if len(run) % 2:
                yield sorted(run)


def _joining(pairs: Sequence[Pair]) -> Iterator[set[int]]:
    """Join the sets of each pair's players in turn, and yield every new set."""
    linked: dict[int, set[int]] = {}
    for a, b in pairs:
        if b not in linked.get(a, ()):
            both = linked.get(a, {a}) | linked.get(b, {b})
            linked.update(dict.fromkeys(both, both))
            yield both
