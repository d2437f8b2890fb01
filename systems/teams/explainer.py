"""Explain a round of a team event: by the system that paired its teams, and then by their line-ups."""

from collections.abc import Mapping, Sequence

from swissopt.models.messages import Message
from swissopt.models.rounds import Round
from swissopt.models.sections import Section
from swissopt.models.teams.rosters import by_player, teams_of
from swissopt.solver.explain.reasons import Reason
from swissopt.solver.explain.summary import Progress
from swissopt.systems.explainer import Explainer, Grouping, Models, Overview, Why, WhyNot
from swissopt.systems.teams.proposals import proposed_matches
from swissopt.systems.teams.seats import Seating
from swissopt.systems.teams.wording import of_teams


class TeamExplainer:
    """Its `section` and `round` are those of the teams, so every id is a team's, except in `why_seated`."""

    def __init__(self, among_teams: Explainer, players: Section, games: Round) -> None:
        """`players` and `games` are the same section and round as they are stored."""
        self._inner, self._players, self._games = among_teams, players, games
        self.section, self.round = among_teams.section, among_teams.round
        self.team_of = by_player(teams_of(players))

    @property
    def caveats(self) -> Sequence[Reason]:
        return self._reasons(self._inner.caveats)

    @property
    def meanings(self) -> Mapping[str, Message]:
        return self._inner.meanings

    def why(self, player: str) -> Why:
        why = self._inner.why(player)
        return why._replace(headline=self._said(why.headline), reasons=self._reasons(why.reasons))

    def why_seated(self, player: str, briefly: bool = False) -> Why:
        """Give the reasons of a player's team, and then those for the player's own board and color.

        `briefly` leaves out the team's, for a reader who finds them elsewhere.
        """
        team = self.team_of[player]
        why = self.why(team.id)
        return Seating(self._players, self._games, team, player).after(
            why._replace(reasons=[]) if briefly else why
        )

    def why_not(self, player: str, other: str | None) -> WhyNot:
        return self._verdict(self._inner.why_not(player, other))

    def judge(self, proposal: Round) -> WhyNot:
        return self._verdict(self._inner.judge(proposed_matches(self._players, proposal)))

    def overview(self, most_causes: int | None = None, progress: Progress = iter) -> Overview:
        found = self._inner.overview(most_causes, progress)
        departures = [
            each._replace(cause=each.cause and self._reason(each.cause)) for each in found.departures
        ]
        return found._replace(
            reasons=self._reasons(found.reasons),
            grouping=self.grouping(),
            about_departures=found.about_departures and self._said(found.about_departures),
            departures=departures,
            teams=self.section.tournament,
        )

    def grouping(self) -> Grouping | None:
        found = self._inner.grouping()
        return found and found._replace(notes=self._reasons(found.notes))

    def halves(self, player: str) -> tuple[Sequence[str], Sequence[str]]:
        """A bracket's halves mix scores, so a score group has none of its own."""
        return (), ()

    def models(self) -> Models | None:
        return self._inner.models()

    def _said(self, message: Message) -> Message:
        return of_teams(message, self._players.settings.teams.primary)

    def _reason(self, reason: Reason) -> Reason:
        return reason._replace(message=self._said(reason.message))

    def _reasons(self, reasons: Sequence[Reason]) -> list[Reason]:
        return [self._reason(reason) for reason in reasons]

    def _verdict(self, answer: WhyNot) -> WhyNot:
        return answer._replace(reason=self._reason(answer.reason), facts=tuple(map(self._said, answer.facts)))
