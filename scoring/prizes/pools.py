"""Pool and split the cash of one group of tied players (US Chess 32B), in exact fractions.

A set of players is an integer with one bit for each place in the tie.
"""

import heapq
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from swissopt.models.players import Player
from swissopt.models.prizes import Prize, Unrated

# Overlapping classes can be combined in exponentially many ways, so the smallest are tried, up to this many.
MOST_SUBSETS = 1024


@dataclass(frozen=True, slots=True)
class Pool:
    """Prizes that some of the tied players share. Players and prizes are given by index."""

    holders: dict[int, int]  # prize to player: the proof that nobody brings in two prizes
    caps: dict[int, Fraction]  # for each player who shares
    total: Fraction
    shares: dict[int, Fraction]
    apart: bool  # whether they left the rest of the tie, to get more from prizes that only they can win


class Tie:
    """Players on one score in tiebreak order, and the prizes that are left, best first."""

    def __init__(self, players: Sequence[Player], prizes: Sequence[Prize], limit: Fraction | None) -> None:
        self.players, self.prizes, self.limit = players, prizes, limit
        self.eligible = [sum(1 << i for i, p in enumerate(players) if prize.admits(p)) for prize in prizes]
        self.cut_short = False  # whether some subset went untried

    def pools(self) -> Iterator[Pool]:
        left = dict(enumerate(self.eligible))
        while left := {prize: players for prize, players in left.items() if players}:
            pool = self._pool(left, left, apart=False)
            pool = self._carve_out(left, pool) or pool
            yield pool
            gone = sum(1 << player for player in pool.shares)
            left = {prize: players & ~gone for prize, players in left.items() if prize not in pool.holders}

    def _pool(self, offered: Mapping[int, int], left: Mapping[int, int], apart: bool) -> Pool:
        """Going down by amount and keeping each prize that still fits gives the most valuable pool."""
        held: dict[int, int] = {}
        sharers = full = 0
        for prize, players in offered.items():
            sharers |= players
            if players & ~full and not _seat(prize, offered, held, full):
                full |= players  # their prizes cannot be moved to anybody else, now or later
        total = sum((self.prizes[prize].amount for prize in held.values()), Fraction(0))
        caps = self._caps(sharers, left)
        shares = _fill(total, dict.fromkeys(caps, Fraction(0)), caps)
        return Pool({prize: player for player, prize in sorted(held.items())}, caps, total, shares, apart)

    def _caps(self, sharers: int, left: Mapping[int, int]) -> dict[int, Fraction]:
        """The most that each could win with no tie."""
        caps = dict.fromkeys(_members(sharers), Fraction(0))
        for prize, players in left.items():
            amount = self.prizes[prize].amount
            for player in _members(players & sharers):
                most = self.most(player, prize)
                caps[player] = max(caps[player], most)
                if most == amount:
                    sharers &= ~(1 << player)  # no later prize is larger
        return caps

    def most(self, player: int, prize: int) -> Fraction:
        """What a player may take of a prize. The limit does not cut one that is meant for the unrated."""
        offer = self.prizes[prize]
        if self.limit is None or self.players[player].rating or offer.unrated is Unrated.ONLY:
            return offer.amount
        return min(offer.amount, self.limit)

    def _carve_out(self, left: Mapping[int, int], joint: Pool) -> Pool | None:
        """The players who all get more from the prizes that only they can win, best share first (32B3)."""
        best, best_share = None, Fraction(0)
        # A player who is at the cap already cannot get more.
        hopeful = sum(1 << player for player, share in joint.shares.items() if share < joint.caps[player])
        level = max(joint.shares.values())  # what each of the hopeful has
        for subset in self._subsets({players for players in left.values() if not players & ~hopeful}):
            own = {prize: players for prize, players in left.items() if not players & ~subset}
            if sum(self.prizes[prize].amount for prize in own) <= level * subset.bit_count():
                continue
            pool = self._pool(own, left, apart=True)
            if min(pool.shares.values()) > level and (share := max(pool.shares.values())) > best_share:
                best, best_share = pool, share
        return best

    def _subsets(self, classes: set[int]) -> Iterator[int]:
        """Unions of overlapping classes. Any other subset holds one of these that does at least as well."""
        seen = set(classes)
        waiting = sorted((subset.bit_count(), subset) for subset in classes)
        for _ in range(len(classes) + MOST_SUBSETS):
            if not waiting:
                return
            subset = heapq.heappop(waiting)[1]
            yield subset
            for other in classes:
                if other & subset and (union := other | subset) not in seen:
                    seen.add(union)
                    heapq.heappush(waiting, (union.bit_count(), union))
        self.cut_short |= bool(waiting)

    def hort(self, pool: Pool, ranks: Sequence[int]) -> dict[int, Fraction]:
        """Half of the prize that the tiebreaks give each player, and an equal part of the rest."""
        own = {player: self.prizes[prize].amount for player, prize in self._by_tiebreak(pool).items()}
        level: defaultdict[int, list[int]] = defaultdict(list)
        for player in pool.shares:
            level[ranks[player]].append(player)
        halves: dict[int, Fraction] = {}
        for players in level.values():
            half = sum((own.get(player, Fraction(0)) for player in players), Fraction(0)) / len(players) / 2
            halves |= {player: min(half, pool.caps[player]) for player in players}
        return _fill(pool.total, halves, pool.caps)

    def _by_tiebreak(self, pool: Pool) -> dict[int, int]:
        """Give each prize to the first player who can take it and still leave a winner for all the others."""
        sharers = sum(1 << player for player in pool.shares)
        eligible = {prize: self.eligible[prize] & sharers for prize in pool.holders}
        held, settled = {player: prize for prize, player in pool.holders.items()}, 0
        for prize in sorted(eligible):
            for player in _members(eligible[prize] & ~settled):
                trial = {holder: other for holder, other in held.items() if other != prize}
                displaced = trial.get(player)
                trial[player] = prize
                if displaced is None or _seat(displaced, eligible, trial, settled | 1 << player):
                    held, settled = trial, settled | 1 << player
                    break
        return held


def _members(players: int) -> Iterator[int]:
    while players:
        lowest = players & -players
        yield lowest.bit_length() - 1
        players ^= lowest


def _seat(prize: int, eligible: Mapping[int, int], held: dict[int, int], barred: int) -> bool:
    """Add a prize to `held` (player to prize), moving others along if need be. Say whether it fits."""
    # Each entry is a prize, the player who gives it up, and the entry that this player takes instead.
    queue = [(prize, -1, -1)]
    for index, (wanted, _, _) in enumerate(queue):
        for player in _members(eligible[wanted] & ~barred):
            if player not in held:
                while index >= 0:
                    moved, giver, index = queue[index]
                    held[player], player = moved, giver
                return True
            queue.append((held[player], player, index))
        barred |= eligible[wanted]
    return False


def _fill(
    total: Fraction, start: Mapping[int, Fraction], caps: Mapping[int, Fraction]
) -> dict[int, Fraction]:
    """Add equal parts to what each player starts with, until the total is spent or all are at their caps."""
    shares, rest = dict(start), total - sum(start.values())
    room = {player: caps[player] - share for player, share in start.items()}
    for done, player in enumerate(sorted(room, key=room.__getitem__)):
        part = min(room[player], rest / (len(room) - done))
        shares[player] += part
        rest -= part
    return shares
