"""The Burstein system of 2026 read literally: list each bracket's pairings in order, and take the first best.

It is for the rounds after the seeding rounds, in fields of up to 12 players.
"""

from functools import cache

from support.plain_state import ABSOLUTE, OTHER, plain_state, separated_pairs

from swissopt.models.position import Pairing
from swissopt.models.rounds import Color, PlayerOutcome


def plain_index(tournament):
    """Each id's Buchholz and Sonneborn-Berger (1.7)."""
    points, rows = tournament.settings.points, {player.id: [] for player in tournament.players}
    for round_ in tournament.rounds:
        seats = {bye.player: (bye.kind, None) for bye in round_.byes}
        for game in round_.games:
            seats[game.white] = game.result.outcomes[0], game.black
            seats[game.black] = game.result.outcomes[1], game.white
        for player, past in rows.items():
            past.append(seats.get(player, (PlayerOutcome.ABSENT, None)))

    def score(player):
        return sum(points.of(outcome) for outcome, _ in rows[player])

    def seen(player):
        outcomes, draws = [outcome for outcome, _ in rows[player]], 0
        while outcomes[-1] is PlayerOutcome.ABSENT:
            outcomes.pop()
            draws += 1
        return sum(map(points.of, outcomes)) + draws * points.draw

    index = {}
    for player, past in rows.items():
        met = [(points.of(got), seen(other) if got.played else score(player)) for got, other in past]
        index[player] = sum(faced for _, faced in met), sum(got * faced for got, faced in met)
    return index


class BursteinField:
    """Players are numbered in the order of 1.8, so their numbers compare as their BSNs do."""

    def __init__(self, tournament):
        self.tournament, index = tournament, plain_index(tournament)
        self.players = sorted(
            plain_state(tournament), key=lambda p: (-index[p.id][0], -index[p.id][1], p.pairing_number)
        )
        self.banned = separated_pairs(tournament, strict=True)
        self.unwished = separated_pairs(tournament, strict=False)
        self.can_be_paired = cache(self._can_be_paired)

    def may_meet(self, a, b):
        a, b = self.players[a], self.players[b]
        clash = a.preference == b.preference and a.preference[1] == ABSOLUTE
        return b.id not in a.opponents and not clash and frozenset((a.id, b.id)) not in self.banned

    def _can_be_paired(self, players):
        if not players:
            return True
        a = min(players)
        return any(self.may_meet(a, b) and self.can_be_paired(players - {a, b}) for b in players - {a})

    def may_have_bye(self, number):
        points, unplayed = self.tournament.settings.points, self.players[number].unplayed
        return not any(got is PlayerOutcome.BYE or points.of(got) >= points.win for got in unplayed)

    def bye(self):
        """The receiver by 3.1, or None if nobody can be."""
        everyone = frozenset(range(len(self.players)))
        eligible = [n for n in everyone if self.may_have_bye(n) and self.can_be_paired(everyone - {n})]
        return min(
            eligible, key=lambda n: (self.players[n].score, -len(self.players[n].colors), -n), default=None
        )

    def pairings(self, bracket):
        """Yield the games and the floaters of each pairing under C1 and C3, in the order of 4.3."""
        if not bracket:
            yield (), frozenset()
            return
        a = min(bracket)
        for b in sorted(bracket - {a}, reverse=True):
            if self.may_meet(a, b):
                yield from ((((a, b), *games), left) for games, left in self.pairings(bracket - {a, b}))
        yield from ((games, left | {a}) for games, left in self.pairings(bracket - {a}))

    def candidates(self, bracket, groups):
        """The pairings that also keep C4."""
        lower = frozenset().union(*groups)
        return [(games, left) for games, left in self.pairings(bracket) if self.can_be_paired(left | lower)]

    def floating(self, floaters):
        """C5 and C6."""
        return len(floaters), sorted((self.players[n].score for n in floaters), reverse=True)

    def best_of(self, bracket, groups):
        @cache
        def next_bracket(floaters):
            below = self.candidates(floaters | groups[0], groups[1:]) if groups else []
            return min((self.floating(left) for _, left in below), default=())

        def value(candidate):
            games, floaters = candidate
            pairs = [(self.players[a], self.players[b]) for a, b in games]
            unwished = sum(frozenset((a.id, b.id)) in self.unwished for a, b in pairs)
            denied = sum(a.preference[0] is not None and a.preference[0] == b.preference[0] for a, b in pairs)
            return next_bracket(floaters), unwished, denied

        candidates = self.candidates(bracket, groups)
        least = min(self.floating(left) for _, left in candidates)
        return min((each for each in candidates if self.floating(each[1]) == least), key=value)

    def color_of(self, higher, lower):
        """Article 5.2."""
        if not higher.colors and not lower.colors:
            initial = "B" if self.tournament.settings.first_color is Color.BLACK else "W"
            return initial if higher.color_number % 2 else OTHER[initial]
        (wanted, strength), (other_wanted, other_strength) = higher.preference, lower.preference
        if wanted != other_wanted or strength != other_strength:
            return wanted if strength >= other_strength else OTHER[other_wanted]
        for back in range(1, min(len(higher.colors), len(lower.colors)) + 1):
            if higher.colors[-back] != lower.colors[-back]:
                return OTHER[higher.colors[-back]]
        return wanted

    def boards(self, games):
        """Colors, and the board order of C.04.2, 3.6."""

        def place(game):
            top, other = sorted(game, key=lambda p: (-p.score, p.pairing_number))
            return -top.score, -top.score - other.score, top.pairing_number

        pairs = sorted(((self.players[a], self.players[b]) for a, b in games), key=place)
        return tuple((a.id, b.id) if self.color_of(a, b) == "W" else (b.id, a.id) for a, b in pairs)


def brute_burstein(tournament):
    """Return the next round, or None if no round is legal."""
    field = BursteinField(tournament)
    bye = field.bye() if len(field.players) % 2 else None
    playing = frozenset(range(len(field.players))) - {bye}
    if not field.can_be_paired(playing):
        return None
    scores = sorted({field.players[n].score for n in playing}, reverse=True)
    groups = [frozenset(n for n in playing if field.players[n].score == score) for score in scores]
    games, floaters = [], frozenset()
    for number, residents in enumerate(groups, start=1):
        found, floaters = field.best_of(floaters | residents, groups[number:])
        games += found
    return Pairing(field.boards(games), None if bye is None else field.players[bye].id)
