"""Questions about a round of teams, judged as C.04.6 words its criteria."""

from collections.abc import Mapping

from swissopt.solver.explain.audit import Difference, first_difference
from swissopt.solver.explain.inquiry import Answer, Inquiry
from swissopt.solver.explain.reasons import Verdict
from swissopt.solver.pairing import best_round
from swissopt.solver.rules.upfloaters import Bracket
from swissopt.systems.teams.swiss.criteria import NEXT_GROUP, UPFLOATER_ORDER


class TeamInquiry(Inquiry):
    def _verdict(self, other: Mapping[int, int], difference: Difference | None) -> Answer:
        if difference and difference.criterion is NEXT_GROUP:
            difference = self._with_the_rest_free(other, difference)
        if difference and difference.criterion is UPFLOATER_ORDER:
            # That order is solved as a level, since C8 follows it, but it is no criterion.
            return Answer(Verdict.LATER, other, difference)
        return super()._verdict(other, difference)

    def _with_the_rest_free(self, other: Mapping[int, int], difference: Difference) -> Difference | None:
        """Judge a bracket again, with the teams below it paired as well as they can be.

        C6 asks how the next score group could be paired, so a match that was forced there is no fault of
        this bracket's.
        """
        bracket = difference.scope
        assert isinstance(bracket, Bracket)
        rest = bracket.outside & ~bracket.upfloaters()
        graph = {
            team: games & rest if rest >> team & 1 else 1 << other[team] for team, games in self.legal.items()
        }
        return first_difference(self.field, self.rules, self.best, best_round(self.field, self.rules, graph))
