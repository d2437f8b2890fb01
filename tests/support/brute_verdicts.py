"""Verdicts, conflicts and ways out, found by listing rounds.

A player is a rank from 0, and in an odd field one more number is the bye. A round is a set of games (a, b)
with a < b.
"""

from copy import copy
from itertools import combinations

from support.brute_club import ClubField, _matchings, brute_club
from support.brute_dutch import Candidate, DutchField
from support.plain_state import ABSOLUTE, MILD, STRONG, separated_pairs

CHEAPEST_FIRST = ("keep-apart", "absolute-color", "one-bye", "no-rematch")
BRACKET_RULES = {
    "C6": "downfloaters",
    "C7": "downfloater-scores",
    "C8": "next-bracket",
    "C9": "bye-unplayed-rounds",
    "wishes": "prefer-apart",
    "C10": "topscorer-color-difference",
    "C11": "topscorer-color-run",
    "C12": "color-preference",
    "C13": "strong-color-preference",
    "C14": "downfloat-repeat",
    "C15": "upfloat-repeat",
    "C16": "downfloat-return",
    "C17": "upfloat-return",
    "C18": "downfloat-repeat-distance",
    "C19": "upfloat-repeat-distance",
    "C20": "downfloat-return-distance",
    "C21": "upfloat-return-distance",
    "order": "candidate-order",
}


class _DutchWithWishes(DutchField):
    """The director's wishes count just above C10."""

    def value(self, name, candidate, without=()):
        if name == "wishes":
            return sum(self.wished_apart(a, b) for a, b in candidate.pairs)
        value = super().value(name, candidate, without)
        return (self.value("wishes", candidate), value) if name == "C10" else value


class BruteJudge:
    def __init__(self, tournament):
        self.tournament, self.dutch = tournament, tournament.settings.rules == "fide-dutch"
        self.field = _DutchWithWishes(tournament) if self.dutch else ClubField(tournament)
        self.bye = len(self.field.players)
        self.ids = [player.id for player in self.field.players] + [None] * (self.bye % 2)
        self.seats = list(range(len(self.ids)))
        self._strict = separated_pairs(tournament, strict=True)
        self.broken = {game: self._broken_by(*game) for game in combinations(self.seats, 2)}
        self.legal = {game for game, rules in self.broken.items() if not rules}
        self.rounds = list(self.rounds_of(self.legal))
        self.best = self.best_of(self.rounds)

    def _broken_by(self, a, b):
        if b == self.bye:
            return set() if a in self.field.may_have_bye else {"one-bye"}
        truths = {
            "no-rematch": self.ids[b] in self.field.players[a].opponents,
            "keep-apart": frozenset((self.ids[a], self.ids[b])) in self._strict,
            "absolute-color": self.must_have(a) and self.must_have(a) == self.must_have(b),
        }
        return {rule for rule, true in truths.items() if true}

    def must_have(self, a):
        color, strength = self.field.preference[a]
        return color if strength == ABSOLUTE and not self.field.players[a].topscorer else None

    def rounds_of(self, games):
        return map(frozenset, _matchings(self.seats, games))

    def game(self, one, other):
        return tuple(sorted((self.ids.index(one), self.ids.index(other))))

    def pairing(self, round_):
        return self.field.pairing(*self._split(round_))

    def _split(self, round_):
        pairs = tuple(sorted(game for game in round_ if game[1] != self.bye))
        return pairs, next((a for a, b in round_ if b == self.bye), None)

    def best_of(self, rounds):
        if not rounds:
            return None
        if self.dutch:
            narrowed = copy(self.field)
            narrowed.rounds = [self._split(round_) for round_ in rounds]
            pairing = narrowed.best_round()
        else:
            wanted = {frozenset(frozenset((self.ids[a], self.ids[b])) for a, b in r) for r in rounds}
            pairing = brute_club(self.tournament, wanted.__contains__)
        boards = [*pairing.boards, *([(pairing.bye, None)] if pairing.bye else [])]
        return frozenset(self.game(*board) for board in boards)

    def what_if(self, games):
        """The verdict, the deciding rule and the best of the rounds that have one of these games."""
        other = self.best_of([round_ for round_ in self.rounds if round_ & games])
        return ("illegal", None, None) if other is None else (*self.judge(other), other)

    def judge(self, other):
        """The verdict on a legal round, and the first rule on which it differs from the best."""
        if other == self.best:
            return "paired", None
        levels = self._dutch_levels if self.dutch else self._club_levels
        rule, ours, theirs = next(
            row for row in levels(self._split(self.best), self._split(other)) if row[1] != row[2]
        )
        assert ours < theirs, f"the best round loses on {rule}"
        return "later" if rule.endswith("-order") else "worse", rule

    def _club_levels(self, best, other):
        f = self.field
        top = f.top_halves(*best)

        def games_by_groups(pairs, _):
            return [-[(f.group[a], f.group[b]) for a, b in pairs].count(groups) for groups in f.group_pairs]

        levels = {
            "bye-score": lambda _, bye: bye is not None and -f.group[bye],
            "score-groups": games_by_groups,
            "bye-choice": lambda _, bye: bye is not None and f.bye_choice(bye),
            "prefer-apart": lambda pairs, _: sum(f.wished_apart(a, b) for a, b in pairs),
            "half-split": lambda pairs, _: sum(f.same_half(a, b, top) for a, b in pairs),
            "color-equalization": lambda pairs, _: sum(f.denied(a, b, STRONG, ABSOLUTE) for a, b in pairs),
            "color-alternation": lambda pairs, _: sum(f.denied(a, b, MILD) for a, b in pairs),
            "natural-order": lambda pairs, _: [f.opponent_list(a, top).index(b) for a, b in pairs],
        }
        return ((rule, level(*best), level(*other)) for rule, level in levels.items())

    def _dutch_levels(self, best, other):
        """The bye's score, then the first bracket whose games differ, with each round as its completion."""
        f = self.field
        yield "bye-score", f._bye_score(best), f._bye_score(other)
        for bracket in f.brackets:
            ours, theirs = (
                Candidate(
                    bracket,
                    tuple(pair for pair in round_[0] if f.group[pair[1]] == bracket),
                    f._downfloaters(bracket, round_),
                    [round_],
                )
                for round_ in (best, other)
            )
            if ours.pairs != theirs.pairs:
                for name, rule in BRACKET_RULES.items():
                    yield rule, self._value(name, ours), self._value(name, theirs)

    def _value(self, name, candidate):
        # C9 holds only where the bracket's one downfloater is bound to get the bye.
        if name == "C9":
            f, (_, bye) = self.field, candidate.completions[0]
            if bye is None or f.group[bye] > candidate.bracket:
                return 0
        return self.field.value(name, candidate)

    def is_true(self, rule, players, color):
        if rule == "absolute-color":
            return len(players) == 1 and self.must_have(players[0]) == color
        return len(players) > 1 and all(rule in self.broken[game] for game in combinations(players, 2))

    def leave_a_round(self, facts, games=None):
        """Whether these facts alone, each (rule, players, color), allow a round with one of the games."""
        sets = [players for _, players, color in facts if not color]
        sets += [sorted(players[0] for _, players, color in facts if color == one) for one in "WB"]
        allowed = set(self.broken) - {game for players in sets for game in combinations(players, 2)}
        return any(games is None or round_ & games for round_ in self.rounds_of(allowed))

    def ways_out(self):
        """Each minimal set of rules whose waiver allows a round, with the fewest games that break them."""
        ways = {}
        for size in range(1, len(CHEAPEST_FIRST) + 1):
            for waived in map(frozenset, combinations(CHEAPEST_FIRST, size)):
                if not any(smaller <= waived for smaller in ways):
                    allowed = {game for game, rules in self.broken.items() if rules <= waived}
                    breaches = [round_ - self.legal for round_ in self.rounds_of(allowed)]
                    if breaches:
                        fewest = min(map(len, breaches))
                        ways[waived] = {games for games in breaches if len(games) == fewest}
        return ways
