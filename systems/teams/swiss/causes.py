"""Why a bracket with other upfloaters or other matches is worse by C4 to C10, or later in the orders."""

from functools import cached_property
from typing import NamedTuple

from swissopt.models.messages import Message, msg, plural, sentences
from swissopt.solver.bitsets import first, members, set_of
from swissopt.solver.explain.audit import Difference, stages_of
from swissopt.solver.explain.causes import Causes
from swissopt.solver.explain.inquiry import Answer
from swissopt.solver.explain.reasons import Cause, Kind
from swissopt.solver.explain.words import listed
from swissopt.solver.graphs import Pair
from swissopt.solver.rules.criteria import Criterion
from swissopt.solver.rules.upfloaters import Bracket
from swissopt.systems.teams.swiss import criteria
from swissopt.systems.teams.swiss.order import IDENTIFIER_ORDER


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


class TeamCauses(Causes):
    @cached_property
    def layouts(self) -> list[Layout]:
        """The brackets of the rules' own round, from the top."""
        stages = stages_of(self.field, self.inquiry.rules, self.inquiry.best)
        return [layout_of(scope) for scope, _, _ in stages if isinstance(scope, Bracket)]

    def layout_with(self, team: int) -> Layout:
        return next(layout for layout in self.layouts if team in layout.teams)

    def of(self, answer: Answer, asked: Pair | None = None) -> Cause:
        difference = answer.difference
        if difference is None or not isinstance(difference.scope, Bracket):
            return super().of(answer, asked)
        # The two rounds agree above this bracket, so it has the same residents in both.
        ours, theirs = self.layout_with(first(difference.scope.inside)), layout_of(difference.scope)
        if difference.criterion is IDENTIFIER_ORDER:
            return self._later_identifier(ours, theirs, difference.scope)
        if difference.criterion is criteria.UPFLOATER_ORDER:
            return self._later_upfloater(ours, theirs)
        if difference.criterion in (
            criteria.FEWEST_UPFLOATERS,
            criteria.UPFLOATER_SCORES,
            criteria.NEXT_GROUP,
        ):
            return self._worse_upfloaters(difference, ours, theirs)
        return self._worse_matches(difference, ours, asked)

    def _bracket_score(self, layout: Layout) -> Message:
        return self._score(first(layout.residents))

    def _with_scores(self, teams: int) -> Message:
        return listed(
            [msg("{name} ({score})", name=self.name(t), score=self._score(t)) for t in members(teams)]
        )

    def _worse_upfloaters(self, difference: Difference, ours: Layout, theirs: Layout) -> Cause:
        score, pulled = self._bracket_score(ours), self._with_scores(theirs.upfloaters)
        follows = msg("Then the bracket on {score} would pull up {names}.", score=score, names=pulled)
        if difference.criterion is criteria.NEXT_GROUP:
            fault = difference.criterion.fault_of_game()
        elif not ours.upfloaters:
            fault = msg("It can be paired without any upfloater.")
        elif difference.criterion is criteria.FEWEST_UPFLOATERS:
            fault = plural(
                "{count} upfloater is enough.", "{count} upfloaters are enough.", ours.upfloaters.bit_count()
            )
        else:
            fault = msg(
                "Upfloaters have the highest scores possible, and it can take {names}.",
                names=self._with_scores(ours.upfloaters),
            )
        text = sentences(follows if theirs.upfloaters else None, fault)
        return self._costly(difference, text, difference.other.games[0], *members(theirs.upfloaters))

    def _worse_matches(self, difference: Difference, ours: Layout, asked: Pair | None) -> Cause:
        games = [game for game in difference.other.games if game not in difference.best.games]
        if difference.criterion is criteria.UPFLOATER_REPEAT:  # A real upfloater would show nothing.
            games = [game for game in games if not ours.upfloaters >> game[1] & 1]
        a, b = game = asked if asked and asked in games else games[0]
        follows = msg("Then {a} would meet {b}.", a=self.name(a), b=self.name(b))
        tally = msg(
            "The bracket on {score} would count {cost} on this rule, where {least} is possible.",
            score=self._bracket_score(ours),
            cost=difference.other.value,
            least=difference.best.value,
        )
        fault = self.fault_of_game(difference.criterion, a, b)
        return self._costly(difference, sentences(None if game == asked else follows, fault, tally), game)

    def _costly(self, difference: Difference, fault: Message, game: Pair, *others: int) -> Cause:
        rule = difference.criterion
        facts = {"game": self.ids(*game), "cost": difference.other.value, "least_cost": difference.best.value}
        return Cause(rule.name, rule.article, Kind.WORSE, fault, self.ids(*game, *others), facts)

    def _later_upfloater(self, ours: Layout, theirs: Layout) -> Cause:
        got, instead = (
            first(ours.upfloaters & ~theirs.upfloaters),
            first(theirs.upfloaters & ~ours.upfloaters),
        )
        fault = msg(
            "Then {instead} would be pulled up to {score} in place of {got}, which has a smaller pairing "
            "number and does as well.",
            instead=self.name(instead),
            got=self.name(got),
            score=self._bracket_score(ours),
        )
        return self._in_order(criteria.UPFLOATER_ORDER, fault, got=got, instead=instead)

    def _later_identifier(self, ours: Layout, theirs: Layout, bracket: Bracket) -> Cause:
        best, other = self.inquiry.best, bracket.search.partner
        displaced = set_of(ours.s1) & ~set_of(theirs.s1)
        team = next(t for t in ours.s1 if (displaced >> t & 1 if displaced else best[t] != other[t]))
        roles = {"player": team, "got": best[team], "instead": other[team]}
        names = {role: self.name(one) for role, one in roles.items()}
        if displaced:
            fault = msg(
                "Then {player} would meet {instead}, which has a smaller pairing number, and so leave the "
                "top half. The top half keeps the smallest numbers that it can.",
                **names,
            )
        else:
            fault = msg(
                "Then {player} would get {instead}. But {got} has a smaller pairing number, and is still "
                "free when the turn comes to {player}.",
                **names,
            )
        return self._in_order(IDENTIFIER_ORDER, fault, **roles)

    def _in_order(self, rule: Criterion, fault: Message, **roles: int) -> Cause:
        facts = {role: self.field.id_of(team) for role, team in roles.items()}
        return Cause(rule.name, rule.article, Kind.LATER, fault, self.ids(*roles.values()), facts)
