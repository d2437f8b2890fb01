"""A Swiss: any rule set that the solver pairs by."""

from collections.abc import Collection
from fractions import Fraction

from swissopt.models.messages import Message, msg
from swissopt.models.position import Pairing
from swissopt.models.rounds import Game, Round
from swissopt.models.sections import Section
from swissopt.models.settings import FixedBoard
from swissopt.scoring.basis import Basis
from swissopt.solver.rules.rule_set import RuleSet
from swissopt.solver.rules.rule_sets import CLUB, FIDE_DUTCH, MATCHINGS, NO_COLORS, US_CHESS
from swissopt.solver.rules.variants import rules_for
from swissopt.solver.validator import Rulebook, by_kind_of_round
from swissopt.systems.explainer import Background, Explainer
from swissopt.systems.features import Feature
from swissopt.systems.protocol import Planned, Solver, System
from swissopt.systems.swiss.breaches import board_breaches, round_breaches
from swissopt.systems.swiss.repair import reseated
from swissopt.systems.swiss.rounds import plan_section


class Swiss(System):
    """A subclass gives a rule set and its descriptions. A section's settings may vary that rule set."""

    rules: RuleSet
    rulebook = Rulebook()  # what the validator holds its rounds to, which is never derived from `rules`
    supports = frozenset(Feature) - {Feature.FROZEN_NUMBERS, Feature.SCHEDULE, Feature.BRACKET, Feature.TEAMS}

    def __init__(self) -> None:
        self.name = self.rules.name

    def rules_in(self, section: Section) -> RuleSet:
        """Return the rule set that pairs the section's next round."""
        return rules_for(self.rules, section.settings).for_next_round(section.tournament)

    def pair(self, section: Section) -> Planned:
        return self.plan(section, (), "fast")

    def plan(self, section: Section, allow: Collection[str], solver: Solver) -> Planned:
        return plan_section(section, self.rules_in(section), self.rulebook, allow, solver)

    def breaches(self, section: Section, round_: Round) -> list[Message]:
        return round_breaches(section, round_, self.rulebook)

    def explainer(self, section: Section, round_: Round, background: Background) -> Explainer:
        from swissopt.systems.swiss.explainer import SwissExplainer  # loads pandas and the solver

        return SwissExplainer(section, round_, background, self.rules_in(section), self.rulebook)

    def board_breaches(self, section: Section, board: FixedBoard) -> list[Message]:
        return board_breaches(section, board, self.rulebook)

    def reseat(self, section: Section, field: set[str], waiting: set[str], movable: list[Game]) -> Pairing:
        return reseated(section, self.rules_in(section), self.rulebook, field, waiting, movable)


class Club(Swiss):
    rules = CLUB
    rulebook = Rulebook(by_kind_of_round)
    title = msg("Swiss, by the club rules")
    summary = msg(
        "The default: equal scores, top half against bottom half, then colors, over the whole round"
    )


class NoColors(Swiss):
    rules = NO_COLORS
    rulebook = Rulebook(by_kind_of_round, absolute_colors=False)
    title = msg("Swiss, without sides")
    summary = msg("The club rules for games without sides, such as a quiz or a card game")
    supports = Swiss.supports - {Feature.COLORS, Feature.COLOR_LOT}


class FideDutch(Swiss):
    rules = FIDE_DUTCH
    title = msg("Swiss, by the FIDE Dutch rules")
    summary = msg("FIDE's Dutch system of 2026")
    supports = Swiss.supports | {Feature.FROZEN_NUMBERS}
    short_name = "dutch"
    trf_code = "FIDE_DUTCH"  # bbpPairings 6.0.0 refuses the code with the year
    trf_aliases = ("FIDE_DUTCH_2025", "FIDE_DUTCH_2026")  # an earlier table of codes calls this edition 2025


class UsChess(Swiss):
    rules = US_CHESS
    rulebook = Rulebook(None, absolute_colors=False)  # free points only put a player last in line (28L3)
    title = msg("Swiss, by the US Chess rules")
    summary = msg("The US Chess rules, with color switches inside the 80- and 200-point limits")
    basis = Basis(("modified-median", "solkoff", "cumulative", "opposition-cumulative"))


class Matching(Swiss):
    """One of the maximum-weight matchings that researchers compare."""

    is_for_research = True
    rulebook = Rulebook(by_kind_of_round, absolute_colors=False, color_bound=Fraction(2))

    def __init__(self, pattern: str) -> None:
        self.rules, self.summary = MATCHINGS[pattern], _SUMMARIES[pattern]
        super().__init__()
        self.title = msg("Paired by the {rules} rules", rules=self.name)


_SUMMARIES = {
    "dutch": msg("A best matching in which opponents are half a score group apart"),
    "burstein": msg("A best matching in which opponents are far apart in rank"),
    "monrad": msg("A best matching in which opponents are neighbors in rank"),
    "random": msg("A best matching in which opponents are drawn by lot"),
    "random2": msg("A best matching in which opponents are drawn by lot from opposite halves"),
}
