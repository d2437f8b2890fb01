"""How the rounds of a team event went, for its teams and for their players."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from swissopt.models.messages import Message, msg
from swissopt.models.rounds import Bye, Game, PlayerOutcome
from swissopt.models.sections import Section
from swissopt.models.teams.rosters import Team, by_player
from swissopt.reports.careers import SIGNS, Careers, Person, Step, score_text
from swissopt.reports.text import printable
from swissopt.scoring.teams.scores import TeamScores
from swissopt.systems.registry import system_of
from swissopt.systems.teams.system import ForTeams

_RESERVE = msg("Reserve")
_FORFEITS = (PlayerOutcome.FORFEIT_WIN, PlayerOutcome.FORFEIT_LOSS)


def team_key(section: Section, team: str) -> str:
    """A team's id holds only within its section, and may also be a player's."""
    return f"{section.name}/{team}"


def team_person(team: Team, line: int, section: Section, place: int) -> Person:
    """`place` is the section's among the event's. Each section numbers its teams from 1."""
    key, anchor = team_key(section, team.id), f"team-{place}-{team.id}"
    return Person(team.id, line, printable(team.name), "", str(team.rating or ""), "", key, anchor)


class TeamCareers(Careers):
    """The teams' matches. A match's sign is the team's game points, and its board is the match's number."""

    def __init__(self, section: Section, people: Mapping[str, Person]) -> None:
        """`section` is that of the players, and `people` are its teams."""
        scores = TeamScores(section)
        view = scores.views[scores.primary]
        super().__init__(view, people)
        self.section, self.teams, self.rounds = view, scores.by_id, scores.rounds
        self._matches = {(each.number, match.number): match for each in self.rounds for match in each.matches}

    def _free_rounds(self, section: Section) -> set[tuple[int, str]]:
        system = system_of(section.settings)
        return system.among_teams.free_rounds(section) if isinstance(system, ForTeams) else set()

    def _game_points(self, step: Step) -> tuple[str, str]:
        """Return what a team and its opponent have in a match so far, with an F if it was forfeited."""
        match = self._matches[step.round, step.board]
        white, black = (
            score_text(points) + "F" * (step.outcome in _FORFEITS) for points in match.game_points
        )
        return (white, black) if step.opponent and step.opponent.id == match.black.id else (black, white)

    def steps(self, player_id: str, rounds: Sequence[int] | None = None) -> list[Step]:
        return [
            step._replace(sign=self._game_points(step)[0])
            if step.opponent and step.outcome is not PlayerOutcome.PENDING
            else step
            for step in super().steps(player_id, rounds)
        ]

    def result(self, step: Step, is_counted: bool) -> str:
        return "–".join(self._game_points(step)) if step.sign else super().result(step, is_counted)

    def _earned(self, seat: Game | Bye, player_id: str) -> int | Fraction:
        if isinstance(seat, Game) and seat.earned:
            return self.ticks_of(seat.earned[seat.white != player_id])
        return super()._earned(seat, player_id)


class MemberCareers(Careers):
    """The players' own games. A team's bye gives its players no points, and a reserve is no absentee."""

    def __init__(self, section: Section, people: Mapping[str, Person], teams: TeamCareers) -> None:
        super().__init__(section, people)
        self._teams = teams
        self.team_of = by_player(teams.teams.values())

    def steps(self, player_id: str, rounds: Sequence[int] | None = None) -> list[Step]:
        return [
            step if step.opponent else step._replace(instead=self._instead(player_id, step))
            for step in super().steps(player_id, rounds)
        ]

    def result(self, step: Step, is_counted: bool) -> str:
        return SIGNS[step.outcome] if step.outcome is PlayerOutcome.FORFEIT_WIN else step.sign

    def _instead(self, player_id: str, step: Step) -> Message | None:
        team = self.team_of.get(player_id)
        if team is None or step.outcome is PlayerOutcome.FORFEIT_WIN:
            return None
        if all(player.id != player_id for player in team.available(step.round)):
            return None
        (shared,) = self._teams.steps(team.id, [step.round])
        if shared.opponent:
            return None if shared.outcome in _FORFEITS else _RESERVE
        return shared.unplayed

    def _earned(self, seat: Game | Bye, player_id: str) -> int | Fraction:
        return super()._earned(seat, player_id) if seat.seat else 0
