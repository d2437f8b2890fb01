"""Explain a round of the team view in the terms of C.04.6."""

from functools import cached_property

from swissopt.models.messages import Message, msg, sentences
from swissopt.models.rounds import Color
from swissopt.solver.explain.inquiry import Answer
from swissopt.solver.explain.reasons import Reason, Verdict
from swissopt.solver.explain.summary import Progress
from swissopt.solver.graphs import Pair
from swissopt.systems.explainer import Grouping, Overview, WhyNot
from swissopt.systems.swiss.explainer import SwissExplainer
from swissopt.systems.teams.swiss.causes import TeamCauses
from swissopt.systems.teams.swiss.color_reasons import MatchColors
from swissopt.systems.teams.swiss.criteria import UPFLOATER_ORDER
from swissopt.systems.teams.swiss.opponents import TeamOpponents


class TeamSwissExplainer(SwissExplainer):
    @cached_property
    def _causes(self) -> TeamCauses:
        return TeamCauses(self.inquiry, self.section.tournament)

    @cached_property
    def opponents(self) -> TeamOpponents:
        return TeamOpponents(self._causes)

    def _color_reasons(self, number: int, color: Color) -> list[Reason]:
        return MatchColors(self._causes, number, self.partner[number]).reasons(color)

    def _verdict(self, what: Message, answer: Answer, asked: Pair | None) -> WhyNot:
        """The order of upfloaters is solved as a level, since C8 follows it, but it is no criterion."""
        if answer.difference and answer.difference.criterion is UPFLOATER_ORDER:
            answer = answer._replace(verdict=Verdict.LATER)
        return super()._verdict(what, answer, asked)

    def grouping(self) -> Grouping:
        return super().grouping()._replace(pulls_up=True)

    def overview(self, most_causes: int | None = None, progress: Progress = iter) -> Overview:
        found = super().overview(most_causes, progress)
        if found.about_departures is None:
            return found
        natural = msg(
            "Once a bracket has its upfloaters, its top half by pairing number meets its bottom half."
        )
        if found.departures:
            finding = msg("Departures from the natural pairing in the rules' round:")
        else:
            finding = msg("Every match in the rules' round is the natural one.")
        return found._replace(about_departures=sentences(natural, finding))
