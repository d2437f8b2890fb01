"""The club rules read literally: list every legal round, then keep the best at each level in turn."""

from itertools import combinations

from support.plain_state import ABSOLUTE, MILD, OTHER, STRONG, plain_state, separated_pairs

from swissopt.models.position import Pairing
from swissopt.models.rounds import Color, PlayerOutcome


class ClubField:
    """What the rules say of single players and pairs. A player is a rank from 0; in a pair, a < b."""

    def __init__(self, tournament):
        self.players = plain_state(tournament)
        self.ranks = range(len(self.players))
        self.first_color = "B" if tournament.settings.first_color is Color.BLACK else "W"
        scores = sorted({player.score for player in self.players}, reverse=True)
        self.group = [scores.index(player.score) for player in self.players]
        self.group_pairs = [(g, h) for g in range(len(scores)) for h in range(g, len(scores))]
        self.preference = [player.preference for player in self.players]
        self._strict = separated_pairs(tournament, strict=True)
        self._wished = separated_pairs(tournament, strict=False)
        self.legal = {pair for pair in combinations(self.ranks, 2) if self._may_meet(*pair)}
        barred = {PlayerOutcome.BYE, PlayerOutcome.FORFEIT_WIN, PlayerOutcome.FULL_BYE}
        self.may_have_bye = [a for a in self.ranks if not barred & set(self.players[a].unplayed)]

    def _may_meet(self, a, b):
        one, two = self.players[a], self.players[b]
        if two.id in one.opponents or frozenset((one.id, two.id)) in self._strict:
            return False
        clash = self.preference[a] == self.preference[b] and self.preference[a][1] == ABSOLUTE
        return not clash or one.topscorer or two.topscorer

    def wished_apart(self, a, b):
        return frozenset((self.players[a].id, self.players[b].id)) in self._wished

    def bye_choice(self, a):
        """Smaller is better."""
        player = self.players[a]
        return (not player.rating or player.late), -a

    def top_halves(self, pairs, bye):
        """Everyone who is in the top half of their group."""
        top = set()
        for group in set(self.group):
            u = sum(self.group[a] < group == self.group[b] for a, b in pairs)
            k = sum(self.group[a] == group == self.group[b] for a, b in pairs)
            top.update([a for a in self.ranks if self.group[a] == group and a != bye][: u + k])
        return top

    def same_half(self, a, b, top):
        return self.group[a] == self.group[b] and (a in top) == (b in top)

    def opponent_list(self, a, top):
        own = [b for b in self.ranks if self.group[b] == self.group[a]]
        lower = [b for b in self.ranks if self.group[b] > self.group[a]]
        return [b for b in own if b not in top] + [b for b in reversed(own) if b in top] + lower

    def color_of_higher(self, a, b):
        """C.04.3, 5.2."""
        one, two = self.players[a], self.players[b]
        (want_a, strength_a), (want_b, strength_b) = self.preference[a], self.preference[b]
        if want_a != want_b:
            return want_a or OTHER[want_b]
        if strength_a != strength_b:
            return want_a if strength_a > strength_b else OTHER[want_b]
        if strength_a == ABSOLUTE and abs(one.difference) != abs(two.difference):
            return want_a if abs(one.difference) > abs(two.difference) else OTHER[want_b]
        for had_a, had_b in zip(reversed(one.colors), reversed(two.colors), strict=False):
            if had_a != had_b:
                return OTHER[had_a]
        if want_a:
            return want_a
        return self.first_color if one.color_number % 2 else OTHER[self.first_color]

    def denied(self, a, b, *strengths):
        """How many of the two do not get a preference of one of these strengths."""
        color = self.color_of_higher(a, b)
        given = ((self.preference[a], color), (self.preference[b], OTHER[color]))
        return sum(strength in strengths and want != got for (want, strength), got in given)

    def pairing(self, pairs, bye):
        def board_order(pair):
            one, two = (self.players[a] for a in pair)
            return -one.score, -one.score - two.score, one.pairing_number

        boards = []
        for a, b in sorted(pairs, key=board_order):
            ids = self.players[a].id, self.players[b].id
            boards.append(ids if self.color_of_higher(a, b) == "W" else ids[::-1])
        return Pairing(tuple(boards), None if bye is None else self.players[bye].id)


def brute_club(tournament, only=None):
    """Return the next round under the club rules, or None if no round is legal. For up to 12 players.

    `only` narrows the choice: it is asked about each round, as a set of sets of ids, with None for the bye.
    """
    field = ClubField(tournament)
    rounds = [
        (pairs, bye)
        for bye in (field.may_have_bye if len(field.ranks) % 2 else [None])
        for pairs in _matchings([a for a in field.ranks if a != bye], field.legal)
    ]
    if only:
        rounds = [round_ for round_ in rounds if only(_meetings(field, *round_))]
    if not rounds:
        return None
    column = {groups: n for n, groups in enumerate(field.group_pairs)}

    def bye_score(pairs, bye):
        return 0 if bye is None else -field.group[bye]

    def score_groups(pairs, bye):
        games = [0] * len(column)
        for a, b in pairs:
            games[column[field.group[a], field.group[b]]] -= 1
        return games

    def bye_choice(pairs, bye):
        return 0 if bye is None else field.bye_choice(bye)

    for level in (bye_score, score_groups, bye_choice):
        rounds = _best(rounds, level)
    top = field.top_halves(*rounds[0])
    lists = [field.opponent_list(a, top) for a in field.ranks]
    for level in (
        lambda pairs, _: sum(field.wished_apart(a, b) for a, b in pairs),
        lambda pairs, _: sum(field.same_half(a, b, top) for a, b in pairs),
        lambda pairs, _: sum(field.denied(a, b, STRONG, ABSOLUTE) for a, b in pairs),
        lambda pairs, _: sum(field.denied(a, b, MILD) for a, b in pairs),
        lambda pairs, _: [lists[a].index(b) for a, b in pairs],
    ):
        rounds = _best(rounds, level)
    (only,) = rounds
    return field.pairing(*only)


def _meetings(field, pairs, bye):
    ids = [player.id for player in field.players]
    games = [(ids[a], ids[b]) for a, b in pairs] + ([] if bye is None else [(ids[bye], None)])
    return frozenset(map(frozenset, games))


def _matchings(waiting, legal):
    """Every way to pair all of `waiting`, each going down the ranking."""
    if not waiting:
        yield ()
        return
    for n in range(1, len(waiting)):
        pair = waiting[0], waiting[n]
        if pair in legal:
            for others in _matchings(waiting[1:n] + waiting[n + 1 :], legal):
                yield (pair, *others)


def _best(rounds, level):
    values = [level(*round_) for round_ in rounds]
    least = min(values)
    return [round_ for round_, value in zip(rounds, values, strict=True) if value == least]
