"""C.04.6 by enumeration, in the order of its text. It shares no code with the rule set or the features."""

from collections import Counter
from functools import cache
from itertools import combinations

from swissopt.models.rounds import Color, PlayerOutcome
from swissopt.models.teams.entrants import team_section
from swissopt.models.teams.settings import ColorType

NO_BYE_AFTER = {PlayerOutcome.BYE, PlayerOutcome.FORFEIT_WIN, PlayerOutcome.FULL_BYE}
OPPOSITE = {"W": "B", "B": "W"}


def sides(round_, points):
    """Yield each team of a round with its outcome, its points, its opponent and its color."""
    for game in round_.games:
        earned = game.earned or [points.of(outcome) for outcome in game.result.outcomes]
        ends = int(game.white), int(game.black)
        yield from zip(ends, game.result.outcomes, earned, ends[::-1], "WB", strict=True)
    for bye in round_.byes:
        yield int(bye.player), bye.kind, points.of(bye.kind), None, ""


class BruteTeams:
    """`without` names criteria to leave out. Teams are their pairing numbers."""

    def __init__(self, section, without=()):
        view = team_section(section)
        self.settings, self.coming, self.without = view.settings, view.coming, without
        self.field = sorted(map(int, view.present()))
        self.real, self.secondary = Counter(), Counter()
        self.colors = {int(team): "" for team in view.ids}
        self.barred, self.no_bye, self.floaters = set(), set(), set()
        for round_ in view.rounds:
            self._count(round_)
        other = team_section(section, self.settings.teams.primary.other)
        for round_ in other.rounds if self.settings.teams.secondary_for_colors else ():
            for team, _, points, _, _ in sides(round_, other.settings.points):
                self.secondary[team] += points
        for rule in self.settings.keep_apart:
            if rule.holds_in(self.coming):
                self.barred.update(combinations(sorted(map(int, rule.players)), 2))
        self.score = self._scores(self.coming)
        if self.coming > self.settings.rounds - 2:
            self.floaters = set()
        self.is_pairable = cache(lambda teams: next(self._pairings(teams), None) is not None)

    def _count(self, round_):
        before, self.floaters = self._scores(round_.number), set()
        for team, outcome, points, opponent, color in sides(round_, self.settings.points):
            self.real[team] += points
            if outcome in NO_BYE_AFTER:
                self.no_bye.add(team)
            if outcome.played:
                self.colors[team] += color
                self.barred.add((team, opponent))
                if before[team] != before[opponent]:
                    self.floaters.add(team)

    def _scores(self, number):
        scores = Counter(self.real)
        for step in self.settings.virtual_points:
            for team in step.players if step.first_round <= number <= step.last_round else ():
                scores[int(team)] += step.points
        return scores

    def _pairings(self, teams):
        if not teams:
            yield ()
            return
        top, *others = sorted(teams)
        for other in others:
            if (top, other) not in self.barred:
                yield from (((top, other), *rest) for rest in self._pairings(teams - {top, other}))

    def round(self):
        """Return the set of (White, Black) and the bye, or None if there is no legal round."""
        left, bye = frozenset(self.field), None
        if len(left) % 2:
            line = sorted(left - self.no_bye, key=lambda t: (self.score[t], -len(self.colors[t]), -t))
            bye = next((team for team in line if self.is_pairable(left - {team})), None)
            left -= {bye}
        if not self.is_pairable(left):
            return None
        matches = set()
        while left:
            top = max(self.score[team] for team in left)
            residents = frozenset(team for team in left if self.score[team] == top)
            pulled = self._upfloaters(residents, left - residents, top)
            best = min(self._pairings(residents | pulled), key=lambda pairs: self._quality(pairs, pulled))
            matches.update(self._colored(*pair) for pair in best)
            left -= residents | pulled
        return matches, bye

    def _legal_sets(self, residents, lower, size):
        sets = map(frozenset, combinations(lower, size))
        return [one for one in sets if self.is_pairable(residents | one) and self.is_pairable(lower - one)]

    def _upfloaters(self, residents, lower, top):
        legal = next(filter(None, (self._legal_sets(residents, lower, n) for n in range(len(lower) + 1))))
        next_score = max((self.score[team] for team in self.field if self.score[team] < top), default=None)

        def quality(pulled):
            following = frozenset(team for team in lower - pulled if self.score[team] == next_score)
            is_smooth = self._legal_sets(following, lower - pulled - following, len(following) % 2)
            return (
                [-score for score in sorted(self.score[team] for team in pulled)],
                "C6" not in self.without and not is_smooth,
                "C7" not in self.without and len(pulled & self.floaters),
                sorted(pulled, key=lambda team: (-self.score[team], team)),
            )

        return min(legal, key=quality)

    def _quality(self, pairs, pulled):
        wishes = [(self._wish(a), self._wish(b)) for a, b in pairs]
        is_type_b = self.settings.teams.color_type is ColorType.B
        costs = {
            "C8": sum(bool(a) and a.upper() == b.upper() for a, b in wishes),
            "C9": is_type_b and sum(a.isupper() and a == b for a, b in wishes),
            "C10": sum(a in pulled and b in self.floaters for pair in pairs for a, b in (pair, pair[::-1])),
        }
        tops, bottoms = zip(*pairs, strict=True)
        return [cost for name, cost in costs.items() if name not in self.without], tops + bottoms

    def _difference(self, team):
        return self.colors[team].count("W") - self.colors[team].count("B")

    def _wish(self, team):
        """A capital for a strong or type A preference, a small letter for a mild one, or nothing."""
        colors, difference, kind = self.colors[team], self._difference(team), self.settings.teams.color_type
        if kind is ColorType.NONE:
            return ""
        if difference < -1 or (difference in (0, -1) and colors[-2:] == "BB"):
            return "W"
        if difference > 1 or (difference in (0, 1) and colors[-2:] == "WW"):
            return "B"
        if kind is ColorType.A:
            return ""
        if difference:
            return "w" if difference < 0 else "b"
        return OPPOSITE[colors[-1]].lower() if colors and self.coming < self.settings.rounds else ""

    def _colored(self, *pair):
        first, other = sorted(pair, key=lambda team: (-self.real[team], -self.secondary[team], team))
        return (first, other) if next(self._color_rules(first, other)) == "W" else (other, first)

    def _color_rules(self, first, other):
        """Yield the first-team's color by each rule of 4.3 that applies."""
        own, theirs = self.colors[first], self.colors[other]
        wish, rival = self._wish(first), self._wish(other)
        if not own and not theirs:
            yield "W" if (self.settings.first_color is Color.WHITE) == (first % 2 == 1) else "B"
        if wish.upper() != rival.upper():
            yield wish.upper() or OPPOSITE[rival.upper()]
        if wish != rival:
            yield wish if wish.isupper() else OPPOSITE[rival]
        if self._difference(first) != self._difference(other):
            yield "W" if self._difference(first) < self._difference(other) else "B"
        yield from (b for a, b in zip(own[::-1], theirs[::-1], strict=False) if a != b)
        if wish:
            yield wish.upper()
        yield OPPOSITE[own[-1]] if own else theirs[-1]
