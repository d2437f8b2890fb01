"""Explain a round of the team view in the terms of C.04.6."""

from functools import cached_property

from swissopt.models.messages import msg
from swissopt.models.position import Position
from swissopt.models.rounds import Color
from swissopt.solver.explain.reasons import Reason
from swissopt.systems.swiss.pulling_up import PullingUpExplainer
from swissopt.systems.teams.swiss.causes import TeamCauses
from swissopt.systems.teams.swiss.color_reasons import MatchColors
from swissopt.systems.teams.swiss.inquiry import TeamInquiry
from swissopt.systems.teams.swiss.opponents import TeamOpponents


class TeamSwissExplainer(PullingUpExplainer):
    natural_pairing = msg(
        "Once a bracket has its upfloaters, its top half by pairing number meets its bottom half."
    )

    @cached_property
    def _causes(self) -> TeamCauses:
        return TeamCauses(self.inquiry, self.section.tournament)

    @cached_property
    def opponents(self) -> TeamOpponents:
        return TeamOpponents(self._causes)

    def _color_reasons(self, number: int, color: Color) -> list[Reason]:
        return MatchColors(self._causes, number, self.partner[number]).reasons(color)

    def _inquiry_into(self, position: Position) -> TeamInquiry:
        return TeamInquiry(position, self._rules)
