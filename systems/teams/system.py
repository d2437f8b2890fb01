"""A team system pairs the teams by another system, and then seats their players."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from swissopt.models.errors import InputError, SwissoptError
from swissopt.models.messages import Argument, Message, action, all_of, msg, sentences
from swissopt.models.players import Player, fold
from swissopt.models.rounds import Round
from swissopt.models.sections import Section
from swissopt.models.settings import FixedBoard
from swissopt.models.teams.entrants import team_section
from swissopt.models.teams.line_ups import lined_up, short_teams, unused_line_ups
from swissopt.models.teams.rosters import team_of, teams_of
from swissopt.systems.explainer import Background, Explainer
from swissopt.systems.features import Feature
from swissopt.systems.protocol import Planned, Solver, System
from swissopt.systems.teams.explainer import TeamExplainer
from swissopt.systems.teams.round_robin import DoubleTableOfTeams, TableOfTeams


class ForTeams(System):
    """A subclass names the system that pairs its teams. That system sees only `team_section`."""

    among_teams: System

    def entrants(self, section: Section) -> Section:
        return team_section(section)

    def entrant_of(self, section: Section, player: str) -> Player:
        return team_section(section).tournament.by_id[team_of(section, player).id]

    def matches(self, section: Section, round_: Round) -> Round:
        """Return a round of the players as one of the teams. `section` is as it stood before that round."""
        return team_section(section.with_rounds((*section.rounds, section.part_of(round_)))).rounds[-1]

    def pair(self, section: Section) -> Planned:
        return self.plan(section, (), "fast")

    def plan(self, section: Section, allow: Collection[str], solver: Solver) -> Planned:
        planned = self.among_teams.plan(team_section(section), allow, solver)
        first = {team.id: team.roster[0].id for team in teams_of(section)} if planned.forced else {}
        forced = (replace(b, white=first[b.white], black=first.get(b.black or "")) for b in planned.forced)
        messages = [*planned.messages, *unused_line_ups(section, planned.round)]
        return Planned(lined_up(section, planned.round), messages, tuple(forced))

    def breaches(self, section: Section, round_: Round) -> list[Message]:
        return self.among_teams.breaches(team_section(section), self.matches(section, round_))

    def explainer(self, section: Section, round_: Round, background: Background) -> Explainer:
        matches = self.matches(section, round_)
        among_teams = self.among_teams.explainer(team_section(section), matches, background)
        return TeamExplainer(among_teams, section, round_)

    def board_breaches(self, section: Section, board: FixedBoard) -> list[Message]:
        white, black = team_of(section, board.white), board.black and team_of(section, board.black)
        if white == black:
            return [msg("{team} cannot play itself.", team=white.name)]
        match = replace(board, white=white.id, black=black.id if black else None)
        return self.among_teams.board_breaches(team_section(section), match)

    def nothing_to_pair(self, sections: Sequence[Section]) -> SwissoptError:
        views = [team_section(section) for section in sections]
        left = [view.names(team) for view in views for team in view.present()]
        return InputError(
            sentences(
                msg("Round {round} needs at least two teams in one section.", round=sections[0].coming),
                msg("Left to pair: {teams}.", teams=all_of(left)) if left else None,
                msg(
                    "Use `{add}` or `{back}`, or check the column `{column}` of players.csv.",
                    add=action("add_player", name=..., team=...),
                    back=action("return_player", team=...),
                    column=sections[0].settings.teams.column,
                ),
            )
        )

    def resting(self, section: Section) -> Collection[str]:
        playing = (team for team in teams_of(section) if team.available(section.coming))
        return {player.id for team in playing for player in team.roster}

    def length(self, section: Section) -> int | None:
        return self.among_teams.length(team_section(section)) if self.sets_length else None

    def rounds_for(self, entrants: int) -> int | None:
        return self.among_teams.rounds_for(entrants)

    def team_order(self, section: Section) -> Sequence[str]:
        view = team_section(section)
        ids = self.among_teams.kept_order(view) or [team.id for team in view.entrants]
        return [view.tournament.by_id[team].name for team in ids]

    def fixtures(self, section: Section) -> Mapping[int, Sequence[tuple[str, str]]]:
        return self.among_teams.fixtures(team_section(section))

    def drawn(self, section: Section, number: int) -> Sequence[tuple[str, str]]:
        return self.among_teams.drawn(team_section(section), number)

    def seat(self, section: Section, player: Player) -> list[Message] | None:
        """Only a team that has no number yet needs a place. Most players join a team that has one."""
        numbered = map(fold, section.settings.teams.order)
        if not section.rounds or fold(team_of(section, player.id).name) in numbered:
            return None
        return self.among_teams.seat(team_section(section), self.entrant_of(section, player.id)) or []

    def withdrawal_notes(self, section: Section, player: Player) -> list[Message]:
        team = self.entrant_of(section, player.id)
        if team.last_round is None or team.last_round != player.last_round:
            return []  # the team plays on
        return self.among_teams.withdrawal_notes(team_section(section), team)

    def coming_notes(self, section: Section) -> list[Message]:
        view = team_section(section)
        drawn = {team for match in self.among_teams.fixtures(view).get(section.coming, ()) for team in match}
        playing = [team for team in teams_of(section) if team.id in drawn or not drawn]
        return [*self.among_teams.coming_notes(view), *short_teams(section, section.coming, playing)]

    def free_rounds(self, section: Section) -> set[tuple[int, str]]:
        rosters = {team.id: team.roster for team in teams_of(section)}
        free = self.among_teams.free_rounds(team_section(section))
        return {(number, player.id) for number, team in free for player in rosters[team]}

    def gaps(self, section: Section) -> list[tuple[int, Message]]:
        return self.among_teams.gaps(team_section(section))

    def odd_field(self, bye_points: Message | str) -> Message:
        if Feature.SCHEDULE in self.supports:
            return msg("In an odd field, one team is free in each round. That is no bye.")
        return msg("In an odd field, the team left without an opponent scores {points}.", points=bye_points)

    @property
    def decider(self) -> Message:
        return msg("In a {system} event the system decides every match.", system=self.name)

    def refusal(self, feature: Feature) -> Message:
        if feature is Feature.REPAIR:
            return msg(
                "In a team event nobody is paired anew. Put in a reserve with `{lineup}`, forfeit a match "
                "with `{forfeit}`, or take the round back with `{unpair}`.",
                lineup=action("lineup", team=..., players=...),
                forfeit=action("forfeit", teams=...),
                unpair=action("unpair"),
            )
        if feature is Feature.SCORING_BYES:
            away = msg(
                "So there are no byes that score. For a team that will be away, {kind} writes the match as "
                "a forfeit.",
                kind=Argument("kind", "zero"),
            )
            return sentences(self.decider, away)
        if feature is Feature.FIXED_BOARDS:
            draw = msg("So no match can be fixed. `order` under [teams] sets the draw before round 1.")
            return sentences(self.decider, draw)
        return super().refusal(feature)


class TeamRoundRobin(ForTeams):
    name = "team-round-robin"
    title = msg("Team round robin, by the Berger tables")
    summary = msg("Every team plays every other, by Berger tables")
    among_teams: System = TableOfTeams()
    supports = TableOfTeams.supports | {Feature.TEAMS}
    basis = among_teams.basis
    trf_code = "FIDE_TEAM_ROUNDROBIN"
    trf_type = "Team Round Robin"


class TeamDoubleRoundRobin(TeamRoundRobin):
    name = "team-double-round-robin"
    title = msg("Double team round robin, by the Berger tables")
    summary = msg("Every team plays every other twice, with the colors reversed")
    among_teams = DoubleTableOfTeams()
    basis = among_teams.basis
    trf_code = "FIDE_TEAM_DOUBLEROUNDROBIN"
    trf_type = "Team Double Round Robin"
