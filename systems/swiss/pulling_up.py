"""The explainer of a Swiss whose brackets pull lower scores up."""

from swissopt.models.messages import Message, msg, sentences
from swissopt.solver.explain.summary import Progress
from swissopt.systems.explainer import Grouping, Overview
from swissopt.systems.swiss.explainer import SwissExplainer


class PullingUpExplainer(SwissExplainer):
    natural_pairing: Message  # who meets whom in a bracket, with nothing in the way

    def grouping(self) -> Grouping:
        return super().grouping()._replace(pulls_up=True)

    def overview(self, most_causes: int | None = None, progress: Progress = iter) -> Overview:
        found = super().overview(most_causes, progress)
        if found.about_departures is None:
            return found
        if found.departures:
            finding = msg("Departures from the natural pairing in the rules' round:")
        else:
            finding = msg("Every game in the rules' round is the natural one.")
        return found._replace(about_departures=sentences(self.natural_pairing, finding))
