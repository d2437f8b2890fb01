"""Explain a round after the seeding rounds, in Burstein's terms."""

from collections.abc import Sequence
from functools import cached_property

from swissopt.models.messages import msg, sentences
from swissopt.solver.explain.summary import Progress
from swissopt.systems.burstein.causes import BursteinCauses
from swissopt.systems.burstein.opponents import BursteinOpponents
from swissopt.systems.explainer import Overview
from swissopt.systems.swiss.explainer import SwissExplainer


class BursteinExplainer(SwissExplainer):
    @cached_property
    def _causes(self) -> BursteinCauses:
        return BursteinCauses(self.inquiry, self.section.tournament)

    @cached_property
    def opponents(self) -> BursteinOpponents:
        return BursteinOpponents(self._causes)

    def halves(self, player: str) -> tuple[Sequence[str], Sequence[str]]:
        """A Burstein bracket has none."""
        return (), ()

    def overview(self, most_causes: int | None = None, progress: Progress = iter) -> Overview:
        found = super().overview(most_causes, progress)
        ranking = msg(
            "A group, with those who move down into it, ranks by Buchholz, "
            "then Sonneborn-Berger, then seeding."
        )
        about = found.about_departures
        return found._replace(about_departures=about and sentences(ranking, about))
