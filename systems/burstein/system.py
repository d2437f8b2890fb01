"""The Burstein system as the registry lists it."""

from swissopt.models.messages import Message, msg, plural, warning
from swissopt.models.rounds import Round
from swissopt.models.sections import Section
from swissopt.solver.explain.reasons import Kind, Reason
from swissopt.solver.validator import Rulebook
from swissopt.systems.burstein.rules import FIDE_BURSTEIN, MOST_SEEDING_ROUNDS, seeding_rounds
from swissopt.systems.explainer import Background, Explainer
from swissopt.systems.features import Feature
from swissopt.systems.swiss.system import Swiss


class FideBurstein(Swiss):
    rules = FIDE_BURSTEIN
    rulebook = Rulebook(topscorer_exception=False)  # A seeding round is never the final one.
    title = msg("Swiss, by the FIDE Burstein rules")
    summary = msg("Our reading of FIDE's Burstein system of 2026, which evens out the opponents' scores")
    supports = Swiss.supports | {Feature.FROZEN_NUMBERS}
    short_name = "burstein"
    trf_code = "FIDE_BURSTEIN"

    def coming_notes(self, section: Section) -> list[Message]:
        if section.settings.rounds is not None or section.coming > MOST_SEEDING_ROUNDS:
            return []
        unknown = warning(
            "The number of rounds is not set, so the first {seeding} are paired by the Dutch rules, as in a "
            "Burstein event of {rounds} rounds or more. Set `rounds` if this one is shorter.",
            seeding=MOST_SEEDING_ROUNDS,
            rounds=2 * MOST_SEEDING_ROUNDS,
        )
        return [unknown]

    def explainer(self, section: Section, round_: Round, background: Background) -> Explainer:
        seeding = seeding_rounds(section.settings)
        if section.coming > seeding:
            from swissopt.systems.burstein.explainer import BursteinExplainer  # loads pandas and the solver

            return BursteinExplainer(section, round_, background, self.rules_in(section), self.rulebook)
        text = plural(
            "The Burstein system pairs its first round by the Dutch rules.",
            "The Burstein system pairs its first {count} rounds by the Dutch rules.",
            seeding,
        )
        note = Reason("seeding-rounds", "1.6", Kind.SEEDING_ROUND, text, facts={"rounds": seeding})
        return super().explainer(section, round_, background._replace(notes=(*background.notes, note)))
