"""A team system pairs the teams by another system, and then seats their players."""

from collections.abc import Collection

from swissopt.models.messages import Message, msg
from swissopt.models.rounds import Round
from swissopt.models.sections import Section
from swissopt.models.teams.entrants import team_section
from swissopt.models.teams.line_ups import lined_up
from swissopt.systems.features import Feature
from swissopt.systems.protocol import Planned, Solver, System
from swissopt.systems.round_robin.system import DoubleRoundRobin, RoundRobin


class ForTeams(System):
    """A subclass names the system that pairs its teams. That system sees only `team_section`."""

    among_teams: System

    def entrants(self, section: Section) -> Section:
        return team_section(section)

    def matches(self, section: Section, round_: Round) -> Round:
        """Return a round of the players as one of the teams. `section` is as it stood before that round."""
        return team_section(section.with_rounds((*section.rounds, section.part_of(round_)))).rounds[-1]

    def pair(self, section: Section) -> Planned:
        return self.plan(section, (), "fast")

    def plan(self, section: Section, allow: Collection[str], solver: Solver) -> Planned:
        planned = self.among_teams.plan(team_section(section), allow, solver)
        return Planned(lined_up(section, planned.round), planned.messages)

    def breaches(self, section: Section, round_: Round) -> list[Message]:
        return self.among_teams.breaches(team_section(section), self.matches(section, round_))

    def length(self, section: Section) -> int | None:
        return self.among_teams.length(team_section(section))

    def rounds_for(self, entrants: int) -> int | None:
        return self.among_teams.rounds_for(entrants)


class TeamRoundRobin(ForTeams):
    name = "team-round-robin"
    title = msg("Team round robin, by the Berger tables")
    summary = msg("Every team plays every other, by Berger tables")
    among_teams: System = RoundRobin()
    supports = RoundRobin.supports | {Feature.TEAMS}
    basis = among_teams.basis
    trf_code = "FIDE_TEAM_ROUNDROBIN"
    trf_type = "Team Round Robin"


class TeamDoubleRoundRobin(TeamRoundRobin):
    name = "team-double-round-robin"
    title = msg("Double team round robin, by the Berger tables")
    summary = msg("Every team plays every other twice, with the colors reversed")
    among_teams = DoubleRoundRobin()
    basis = among_teams.basis
    trf_code = "FIDE_TEAM_DOUBLEROUNDROBIN"
    trf_type = "Team Double Round Robin"
