"""The Dubov system of 2026 read literally: every set of upfloaters and shifters, and every transposition."""

from fractions import Fraction
from functools import cache
from itertools import combinations, permutations
from math import floor

from support.plain_state import ABSOLUTE, MILD, OTHER, plain_state, separated_pairs

from swissopt.models.position import Pairing
from swissopt.models.rounds import Color, PlayerOutcome


def brute_dubov(tournament, without=()):
    """Return the next round, or None if no round is legal. `without` drops criteria, as in ["C10"]."""
    return _Round(tournament, without).pairing()


def _seeks(player):
    return player.preference if player.colors else ("B", MILD)


def _matchings(players):
    if not players:
        yield ()
        return
    for other in players[1:]:
        for rest in _matchings([p for p in players[1:] if p is not other]):
            yield ((players[0], other), *rest)


def _middle_outward(players):
    left, order = list(players), []
    while left:
        order.append(left.pop((len(left) - 1) // 2))
    return order


def _by_number(players):
    return sorted(players, key=lambda p: p.pairing_number)


class _Round:
    def __init__(self, tournament, without):
        self.tournament, self.settings, self.players = (
            tournament,
            tournament.settings,
            plain_state(tournament),
        )
        self.bans, self.wishes = (separated_pairs(tournament, strict) for strict in (True, False))
        is_final = self.settings.rounds == len(tournament.rounds) + 1
        self.without = {*without, *(("C8", "C9", "C10") if is_final else ())}
        self.can_pair = cache(self._can_pair)

    def pairing(self):
        left, bye, pairs = list(self.players), None, []
        if len(left) % 2:
            able = [p for p in left if self.may_have_bye(p) and self.can_pair(frozenset(left) - {p})]
            if not able:
                return None
            bye = min(able, key=lambda p: (p.score, -len(p.colors), -p.pairing_number))
            left.remove(bye)
        if not self.can_pair(frozenset(left)):
            return None
        while left:
            bracket = self.bracket(left)
            pairs += self.pair(bracket)
            left = [p for p in left if p not in bracket]
        pairs = [sorted(pair, key=self.players.index) for pair in pairs]
        pairs.sort(key=lambda pair: (-pair[0].score, -pair[1].score, pair[0].pairing_number))
        boards = tuple((a.id, b.id) if self.color(a, b) == "W" else (b.id, a.id) for a, b in pairs)
        return Pairing(boards, bye and bye.id)

    def may_have_bye(self, player):
        points = self.settings.points
        return not any(o is PlayerOutcome.BYE or points.of(o) >= points.win for o in player.unplayed)

    def may_meet(self, a, b):
        clash = _seeks(a) == _seeks(b) and _seeks(a)[1] == ABSOLUTE
        return not (b.id in a.opponents or clash or frozenset((a.id, b.id)) in self.bans)

    def _can_pair(self, players):
        if not players:
            return True
        a, *others = _by_number(players)
        return any(self.may_meet(a, b) and self.can_pair(players - {a, b}) for b in others)

    def legal(self, players):
        return [pairs for pairs in _matchings(players) if all(self.may_meet(*pair) for pair in pairs)]

    def quality(self, pairs):
        """The director's wishes, and then C7."""
        wishes = sum(frozenset((a.id, b.id)) in self.wishes for a, b in pairs)
        return wishes, sum(_seeks(a)[0] == _seeks(b)[0] for a, b in pairs)

    def bracket(self, left):
        residents = [p for p in left if p.score == left[0].score]
        lower = left[len(residents) :]
        for size in range(len(residents) % 2, len(lower) + 1, 2):
            sets = [
                chosen
                for chosen in combinations(lower, size)
                if self.can_pair(frozenset([*residents, *chosen]))
                and self.can_pair(frozenset(lower) - {*chosen})
            ]
            if sets:
                return [*residents, *min(sets, key=lambda chosen: self.rating(residents, chosen))]
        raise AssertionError("the players left can be paired")

    def rating(self, residents, chosen):
        limit = 2 + self.settings.rounds // 5
        at_limit = [count for p in chosen if (count := p.floats.count("up")) >= limit]
        values = {
            "C6": sorted((-p.score for p in chosen), reverse=True),
            "C7": min(map(self.quality, self.legal([*residents, *chosen]))),
            "C8": len(at_limit),
            "C9": sum(at_limit),
            "C10": sum(p.floats[-1:] == ["up"] for p in chosen),
        }
        return [value for name, value in values.items() if name not in self.without]

    def aro(self, player):
        ratings = [self.tournament.by_id[one].rating for one in player.opponents]
        return floor(Fraction(sum(ratings), len(ratings)) + Fraction(1, 2)) if ratings else 0

    def by_aro(self, players):
        return sorted(_by_number(players), key=self.aro)

    def pair(self, bracket):
        legal = self.legal(bracket)
        least = min(map(self.quality, legal))
        best = [pairs for pairs in legal if self.quality(pairs) == least]
        g1 = {p for p in bracket if _seeks(p)[0] == "W"}
        if not any(p.colors for p in bracket):
            g1 = set(_by_number(bracket)[: len(bracket) // 2])
        pools = _middle_outward(self.by_aro(g1)), _middle_outward(_by_number(set(bracket) - g1))
        small, large = pools if len(pools[0]) <= len(pools[1]) else pools[::-1]
        fewest = min(sum(a in small and b in small for a, b in pairs) for pairs in best)
        for leaving in combinations(small, fewest):
            for returning in combinations(large, fewest + (len(large) - len(small)) // 2):
                side = g1 ^ {*leaving, *returning}
                if any(all((a in side) != (b in side) for a, b in pairs) for pairs in best):
                    return self.transposed(self.by_aro(side), _by_number(set(bracket) - side), least)
        raise AssertionError("some shift allows a best pairing")

    def transposed(self, s1, g2, least):
        candidates = (list(zip(s1, t2, strict=True)) for t2 in permutations(g2))
        legal = (pairs for pairs in candidates if all(self.may_meet(*pair) for pair in pairs))
        return next(pairs for pairs in legal if self.quality(pairs)[0] == least[0])

    def color(self, higher, lower):
        """The color of the higher-ranked player (5.2)."""
        if not higher.colors and not lower.colors:
            initial = "W" if self.settings.first_color is Color.WHITE else "B"
            return initial if higher.color_number % 2 else OTHER[initial]
        (own, strength), (other, other_strength) = _seeks(higher), _seeks(lower)
        if own != other:
            return own
        if strength != other_strength:
            return own if strength > other_strength else OTHER[own]
        for mine, theirs in zip(higher.colors[::-1], lower.colors[::-1], strict=False):
            if mine != theirs:
                return OTHER[mine]
        return own
