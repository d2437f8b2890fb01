"""FIDE's team Swiss, as the registry lists it."""

from collections.abc import Collection
from functools import partial

from swissopt.models.errors import InputError
from swissopt.models.messages import Message, msg, warning
from swissopt.models.rounds import Round
from swissopt.models.sections import Section
from swissopt.models.teams.settings import Score
from swissopt.scoring.basis import Basis
from swissopt.scoring.codes import TEAM_SWISS_ORDER
from swissopt.solver.rules.rule_set import RuleSet
from swissopt.solver.validator import Rulebook, by_kind_of_round
from swissopt.systems.explainer import Background, Explainer
from swissopt.systems.features import Feature
from swissopt.systems.protocol import Planned, Solver
from swissopt.systems.swiss.system import Swiss
from swissopt.systems.teams.swiss.rules import FIDE_TEAM
from swissopt.systems.teams.system import ForTeams
from swissopt.systems.teams.wording import of_teams


class AmongTeams(Swiss):
    """The Swiss that pairs `team_section`."""

    rules = FIDE_TEAM
    rulebook = Rulebook(by_kind_of_round, absolute_colors=False)
    title = msg("Team Swiss, by the FIDE rules")
    summary = msg("FIDE's Swiss system of 2026 for matches between teams")

    def rules_in(self, section: Section) -> RuleSet:
        settings = section.settings
        if settings.acceleration == "baku" and settings.teams.primary is Score.GAME_POINTS:
            raise InputError(
                msg(
                    "Baku acceleration needs match points as the primary score (C.04.7, 1.4.4). "
                    "Change `primary` in [teams], or leave out `acceleration`."
                )
            )
        return super().rules_in(section)

    def plan(self, section: Section, allow: Collection[str], solver: Solver) -> Planned:
        from swissopt.systems.swiss.dead_end import DeadEndError  # loads the solver

        try:
            return super().plan(section, allow, solver)
        except DeadEndError as error:
            error.reword(partial(of_teams, primary=section.settings.teams.primary))
            raise

    def explainer(self, section: Section, round_: Round, background: Background) -> Explainer:
        from swissopt.systems.teams.swiss.explainer import TeamSwissExplainer  # loads pandas and the solver

        return TeamSwissExplainer(section, round_, background, self.rules_in(section), self.rulebook)


class FideTeam(ForTeams):
    among_teams = AmongTeams()
    name = among_teams.name
    title = among_teams.title
    summary = among_teams.summary
    supports = among_teams.supports - {Feature.REPAIR} | {Feature.TEAMS}
    basis = Basis(TEAM_SWISS_ORDER, for_teams=True)
    trf_code = "FIDE_TEAM"
    trf_type = "Team Swiss-System"

    def coming_notes(self, section: Section) -> list[Message]:
        notes = super().coming_notes(section)
        if section.settings.rounds is not None or not section.rounds:
            return notes
        unknown = warning(
            "The number of rounds is not set, so round {round} was not taken for one of the last two, in "
            "which the team rules change. Set `rounds`.",
            round=section.coming,
        )
        return [*notes, unknown]
