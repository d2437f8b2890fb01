"""Why a bracket with other upfloaters or other matches is worse by C4 to C10, or later in the orders."""

from functools import cached_property
from typing import NamedTuple

from swissopt.models.messages import Message, msg, plural, sentences
from swissopt.solver.bitsets import members
from swissopt.solver.explain.audit import Difference, stages_of
from swissopt.solver.explain.bracket_causes import BracketCauses
from swissopt.solver.explain.reasons import Cause
from swissopt.solver.explain.words import listed
from swissopt.solver.graphs import Pair
from swissopt.solver.rules.upfloaters import Bracket
from swissopt.systems.teams.swiss import criteria
from swissopt.systems.teams.swiss.order import IDENTIFIER_ORDER

_COUNTED = {
    criteria.UPFLOATER_REPEAT.name: msg("such upfloaters"),
    criteria.COLOR_PREFERENCE.name: msg("teams denied their color preference"),
    criteria.STRONG_PREFERENCE.name: msg("teams denied a strong color preference"),
}


class Layout(NamedTuple):
    """A bracket as it was paired. Its lists are by pairing number."""

    residents: int
    upfloaters: int
    below: int  # everybody who could have been pulled up
    teams: list[int]
    s1: list[int]  # the top members, each of which has the smaller number of its match
    g2: list[int]  # and the bottom members

    @property
    def halves(self) -> tuple[list[int], list[int]]:
        """With nothing in the way, these meet in order."""
        return self.teams[: len(self.s1)], self.teams[len(self.s1) :]


def layout_of(bracket: Bracket) -> Layout:
    upfloaters, partner = bracket.upfloaters(), bracket.search.partner
    teams = bracket.field.by_seeding(bracket.inside | upfloaters)
    place = {team: number for number, team in enumerate(teams)}
    tops = [team for team in teams if place[team] < place[partner[team]]]
    bottoms = [team for team in teams if place[team] > place[partner[team]]]
    return Layout(bracket.inside, upfloaters, bracket.outside, teams, tops, bottoms)


class TeamCauses(BracketCauses[Layout]):
    @cached_property
    def layouts(self) -> list[Layout]:
        stages = stages_of(self.field, self.inquiry.rules, self.inquiry.best)
        return [layout_of(scope) for scope, _, _ in stages if isinstance(scope, Bracket)]

    def _behind(self, difference: Difference, ours: Layout, theirs: Bracket, asked: Pair | None) -> Cause:
        rule, layout = difference.criterion, layout_of(theirs)
        if rule is IDENTIFIER_ORDER and ours.s1 != layout.s1:
            return self._later_top_member(ours, layout)
        if rule is IDENTIFIER_ORDER:
            return self._later_opponent(rule.article, ours, theirs)
        if rule is criteria.UPFLOATER_ORDER:
            return self._later_upfloater(rule, rule.article, ours, layout)
        if rule in (criteria.FEWEST_UPFLOATERS, criteria.UPFLOATER_SCORES, criteria.NEXT_GROUP):
            return self._worse_upfloaters(difference, ours, layout)
        games = [game for game in difference.other.games if game not in difference.best.games]
        if rule is criteria.UPFLOATER_REPEAT:  # A team that is pulled up anyway would show nothing.
            games = [game for game in games if not ours.upfloaters >> game[1] & 1]
        tally = msg(
            "In the bracket on {score}, the number of {counted} would be {cost}, where {least} is possible.",
            score=self.score_of(ours),
            counted=_COUNTED.get(rule.name, msg("such matches")),
            cost=difference.other.value,
            least=difference.best.value,
        )
        return self._with_game(difference, games, asked, tally)

    def _with_scores(self, teams: int) -> Message:
        return listed(
            [msg("{name} ({score})", name=self.name(t), score=self._score(t)) for t in members(teams)]
        )

    def _worse_upfloaters(self, difference: Difference, ours: Layout, theirs: Layout) -> Cause:
        score, pulled = self.score_of(ours), self._with_scores(theirs.upfloaters)
        follows = msg("Then the bracket on {score} would pull up {names}.", score=score, names=pulled)
        if difference.criterion is criteria.NEXT_GROUP:
            fault = difference.criterion.fault_of_game()
        elif not ours.upfloaters:
            fault = msg("But it can be paired without any upfloater.")
        elif difference.criterion is criteria.FEWEST_UPFLOATERS:
            enough = ours.upfloaters.bit_count()
            fault = plural("But {count} upfloater is enough.", "But {count} upfloaters are enough.", enough)
        else:
            fault = msg(
                "But upfloaters must have the highest scores possible, and the bracket can take {names}.",
                names=self._with_scores(ours.upfloaters),
            )
        game = difference.other.games[0]
        return self._costly(
            difference,
            sentences(follows if theirs.upfloaters else None, fault),
            game,
            *members(theirs.upfloaters),
        )

    def _later_top_member(self, ours: Layout, theirs: Layout) -> Cause:
        got = next(team for team in ours.s1 if team not in theirs.s1)
        instead = next(team for team in theirs.s1 if team not in ours.s1)
        fault = msg(
            "The team with the smaller pairing number is the top member of its match, and the top members "
            "must have the smallest numbers possible. In the bracket on {score}, {instead} would become one "
            "in place of {got}.",
            score=self.score_of(ours),
            got=self.name(got),
            instead=self.name(instead),
        )
        return self._in_order(IDENTIFIER_ORDER, IDENTIFIER_ORDER.article, fault, got=got, instead=instead)
