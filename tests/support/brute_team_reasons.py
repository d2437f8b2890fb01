"""Which article of C.04.6 decides a question, found by enumeration and without the explainer."""

from itertools import combinations

from support.brute_teams import BruteTeams


class BruteReasons(BruteTeams):
    def __init__(self, section):
        super().__init__(section)
        self._section = section

    def round_with(self, team, other):
        """Return the best round in which two teams meet, or with None in which one has the bye."""
        forced, asked = BruteTeams(self._section), {team, other}
        if other is None:
            forced.no_bye |= set(self.field) - asked
        else:
            forced.no_bye |= asked
            forced.barred |= {pair for pair in combinations(self.field, 2) if len(asked & {*pair}) == 1}
        return forced.round()

    def first_difference(self, ours, theirs):
        """Return the first article on which two rounds differ, with the value of each."""
        both = zip(self._values(*ours), self._values(*theirs), strict=False)
        return next((article, own, rival) for (article, own), (_, rival) in both if own != rival)

    def _values(self, matches, bye):
        if bye:
            yield from (("3.4.2", self.score[bye]), ("3.4.3", -len(self.colors[bye])), ("3.4.4", -bye))
        left = frozenset(self.field) - {bye}
        while left:
            top = max(self.score[team] for team in left)
            pairs = sorted(
                tuple(sorted(m)) for m in matches if {*m} <= left and top in (self.score[t] for t in m)
            )
            teams = frozenset(team for pair in pairs for team in pair)
            pulled = {team for team in teams if self.score[team] < top}
            left -= teams
            below = max((self.score[team] for team in self.field if self.score[team] < top), default=None)
            following = frozenset(team for team in left if self.score[team] == below)
            yield "C4", len(pulled)
            yield "C5", [-score for score in sorted(self.score[team] for team in pulled)]
            yield "C6", not self._legal_sets(following, left - following, len(following) % 2)
            yield "C7", len(pulled & self.floaters)
            yield "3.5", sorted((-self.score[team], team) for team in pulled)
            costs, identifier = self._quality(pairs, pulled)
            yield from zip(("C8", "C9", "C10"), costs, strict=True)
            yield "3.6", identifier

    def first_team(self, *pair):
        return sorted(pair, key=lambda team: (-self.real[team], -self.secondary[team], team))

    def color_article(self, *pair):
        first, other = self.first_team(*pair)
        own, theirs = self.colors[first], self.colors[other]
        wish, rival = self._wish(first), self._wish(other)
        applies = (
            not own and not theirs,
            bool(wish) != bool(rival),
            wish.upper() != rival.upper(),
            wish != rival,
            self._difference(first) != self._difference(other),
            any(a != b for a, b in zip(own[::-1], theirs[::-1], strict=False)),
            bool(wish),
            bool(own),
            True,
        )
        return f"4.3.{applies.index(True) + 1}"
