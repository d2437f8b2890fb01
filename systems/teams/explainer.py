"""Explain a round of a team event: by the system that paired its teams, and then by their line-ups."""

from collections.abc import Callable, Mapping, Sequence

from swissopt.models.errors import InputError
from swissopt.models.messages import Message, msg
from swissopt.models.rounds import Round
from swissopt.models.sections import Section
from swissopt.models.teams.rosters import teams_of
from swissopt.solver.explain.reasons import Reason
from swissopt.solver.explain.summary import Progress
from swissopt.systems.explainer import Explainer, Grouping, Models, Overview, Why, WhyNot
from swissopt.systems.teams.seats import Seating
from swissopt.systems.teams.wording import of_teams


class TeamExplainer:
    """Its `section` and `round` are those of the teams, so every id is a team's, except in `why_seated`."""

    def __init__(
        self,
        among_teams: Explainer,
        players: Section,
        games: Round,
        matches: Callable[[Section, Round], Round],
    ) -> None:
        """`players` and `games` are the same section and round as stored, and `matches` converts a round."""
        self._inner, self._players, self._games, self._matches = among_teams, players, games, matches
        self.section, self.round = among_teams.section, among_teams.round
        self.team_of = {player.id: team for team in teams_of(players) for player in team.roster}

    @property
    def caveats(self) -> Sequence[Reason]:
        return _reasons(self._inner.caveats)

    @property
    def meanings(self) -> Mapping[str, Message]:
        return self._inner.meanings

    def why(self, player: str) -> Why:
        why = self._inner.why(player)
        return why._replace(headline=of_teams(why.headline), reasons=_reasons(why.reasons))

    def why_seated(self, player: str) -> Why:
        """Give the reasons of a player's team, and then those for the player's own board and color."""
        team = self.team_of[player]
        return Seating(self._players, self._games, team, player).after(self.why(team.id))

    def why_not(self, player: str, other: str | None) -> WhyNot:
        return _verdict(self._inner.why_not(player, other))

    def judge(self, proposal: Round) -> WhyNot:
        if not all(game.seat for game in self._players.part_of(proposal).games):
            raise InputError(
                msg("A proposal for teams must give each game's match. Start from a copy of a round file.")
            )
        return _verdict(self._inner.judge(self._matches(self._players, proposal)))

    def overview(self, most_causes: int | None = None, progress: Progress = iter) -> Overview:
        found = self._inner.overview(most_causes, progress)
        departures = [each._replace(cause=each.cause and _reason(each.cause)) for each in found.departures]
        return found._replace(
            reasons=_reasons(found.reasons),
            grouping=self.grouping(),
            departures=departures,
            teams=self.section.tournament,
        )

    def grouping(self) -> Grouping | None:
        found = self._inner.grouping()
        return found and found._replace(notes=_reasons(found.notes))

    def halves(self, player: str) -> tuple[Sequence[str], Sequence[str]]:
        """A bracket's halves mix scores, so a score group has none of its own."""
        return (), ()

    def models(self) -> Models | None:
        return self._inner.models()


def _reason(reason: Reason) -> Reason:
    return reason._replace(message=of_teams(reason.message))


def _reasons(reasons: Sequence[Reason]) -> list[Reason]:
    return [_reason(reason) for reason in reasons]


def _verdict(answer: WhyNot) -> WhyNot:
    return answer._replace(reason=_reason(answer.reason), facts=tuple(map(of_teams, answer.facts)))
