"""Explain a round in Dubov's terms."""

from functools import cached_property

from swissopt.models.messages import msg, sentences
from swissopt.solver.explain.summary import Progress
from swissopt.systems.dubov.causes import DubovCauses
from swissopt.systems.dubov.opponents import DubovOpponents
from swissopt.systems.explainer import Grouping, Overview
from swissopt.systems.swiss.explainer import SwissExplainer


class DubovExplainer(SwissExplainer):
    @cached_property
    def _causes(self) -> DubovCauses:
        return DubovCauses(self.inquiry, self.section.tournament)

    @cached_property
    def opponents(self) -> DubovOpponents:
        return DubovOpponents(self._causes)

    def grouping(self) -> Grouping:
        return super().grouping()._replace(pulls_up=True)

    def overview(self, most_causes: int | None = None, progress: Progress = iter) -> Overview:
        found = super().overview(most_causes, progress)
        if found.about_departures is None:
            return found
        natural = msg(
            "Once a bracket has its upfloaters and its two sides, one side in order of opponents' average "
            "rating meets the other in order of seeding."
        )
        if found.departures:
            finding = msg("Departures from the natural pairing in the rules' round:")
        else:
            finding = msg("Every game in the rules' round is the natural one.")
        return found._replace(about_departures=sentences(natural, finding))
