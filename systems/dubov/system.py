"""The Dubov system, as the registry lists it."""

from swissopt.models.messages import Message, msg, warning
from swissopt.models.rounds import Round
from swissopt.models.sections import Section
from swissopt.solver.validator import Rulebook
from swissopt.systems.dubov.rules import FIDE_DUBOV
from swissopt.systems.explainer import Background, Explainer
from swissopt.systems.features import Feature
from swissopt.systems.swiss.system import Swiss


class FideDubov(Swiss):
    rules = FIDE_DUBOV
    rulebook = Rulebook(topscorer_exception=False)
    title = msg("Swiss, by the FIDE Dubov rules")
    summary = msg("FIDE's Dubov system of 2026, which evens out the ratings of each player's opponents")
    supports = Swiss.supports | {Feature.FROZEN_NUMBERS}
    short_name = "dubov"
    trf_code = "FIDE_DUBOV"

    def explainer(self, section: Section, round_: Round, background: Background) -> Explainer:
        from swissopt.systems.dubov.explainer import DubovExplainer  # loads pandas and the solver

        return DubovExplainer(section, round_, background, self.rules_in(section), self.rulebook)

    def coming_notes(self, section: Section) -> list[Message]:
        if section.settings.rounds is not None or not section.rounds:
            return []
        return [
            warning(
                "The number of rounds is not set, and the Dubov limit of upfloats depends on it. "
                "The limit for {round} rounds was used, and this round was not taken for the final one.",
                round=section.coming,
            )
        ]
