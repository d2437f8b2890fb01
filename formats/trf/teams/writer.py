"""Write the records of a team event. In all but `001` and the rosters, a number is a team's."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from swissopt.formats.trf.adjustments import round_field
from swissopt.formats.trf.header_out import spelled
from swissopt.formats.trf.rules_out import decimal, signed_decimal
from swissopt.formats.trf.source import quoted
from swissopt.formats.trf.teams.meetings import FORFEITS
from swissopt.formats.trf.teams.rosters import NAME_WIDTH
from swissopt.formats.trf.teams.settings import GAME_POINTS, MATCH_POINTS, MATCH_RESULTS, color_sequence
from swissopt.formats.trf.teams.totals import stated_totals
from swissopt.models.errors import LimitError
from swissopt.models.messages import Warn, msg, warning
from swissopt.models.players import fold
from swissopt.models.rounds import PlayerOutcome
from swissopt.models.sections import Section
from swissopt.models.teams.entrants import team_section
from swissopt.models.teams.matches import Match, TeamRound, team_rounds
from swissopt.models.teams.rosters import Team, teams_of
from swissopt.models.teams.settings import Score
from swissopt.models.tournament import Tournament
from swissopt.systems.registry import system_of

_MOST_TEAMS = 999
_BYE_CODES = {PlayerOutcome.FULL_BYE: "F", PlayerOutcome.HALF_BYE: "H", PlayerOutcome.ABSENT: "Z"}
_FORFEIT_CODES = {result: code for code, result in FORFEITS.items()}


def own_results(tournament: Tournament) -> Tournament:
    """Return what the players' lines hold: their games and forfeits, and none of their teams' points."""
    settings = tournament.settings
    points = replace(settings.points, bye=None, full_bye=None, half_bye=None)
    rounds = (replace(each, byes=tuple(bye for bye in each.byes if bye.seat)) for each in tournament.rounds)
    return Tournament(replace(settings, points=points, adjustments=()), tournament.players, tuple(rounds))


class TeamRecords:
    """`number` has each player's starting rank."""

    def __init__(self, tournament: Tournament, number: Mapping[str, int]) -> None:
        section = Section("", frozenset(number), tournament)
        self.teams, self.settings, self.number = teams_of(section), tournament.settings.teams, number
        if len(self.teams) > _MOST_TEAMS:
            raise LimitError(
                msg(
                    "A TRF numbers at most {limit} teams, not {teams:,}.",
                    limit=_MOST_TEAMS,
                    teams=len(self.teams),
                )
            )
        self.rounds = team_rounds(section.rounds, self.teams, section.settings)
        self.views = {score: team_section(section.as_for_pairing(), score).tournament for score in Score}
        self.entrants = self.views[self.settings.primary]
        self.free = _free_teams(section, self.teams, self.rounds)

    def header(self) -> Iterator[str]:
        values = ((code, getattr(self.settings, key)) for code, key in MATCH_RESULTS.items())
        yield f"352 {color_sequence(self.settings)}"
        yield "362 " + "   ".join(code + decimal(value, MATCH_POINTS) for code, value in values)

    def rosters(
        self, old: bool, ranks: Mapping[str, int] | None, keep_unicode: bool, warn: Warn
    ) -> Iterator[str]:
        """`ranks` gives the places by team id. Without it they go by the two scores."""
        totals = {score: stated_totals(view) for score, view in self.views.items()}
        primary = self.settings.primary
        keys = {team.id: (totals[primary][team.id], totals[primary.other][team.id]) for team in self.teams}
        best_first = sorted(keys.values(), reverse=True)
        for team, name in zip(self.teams, _names(self.teams, keep_unicode, warn), strict=True):
            players = " ".join(f"{self.number[player.id]:4}" for player in team.roster)
            if old:
                yield f"013 {name:{NAME_WIDTH}}{players}"
                continue
            rank = best_first.index(keys[team.id]) + 1 if ranks is None else ranks.get(team.id, "")
            scores = " ".join(f"{float(totals[score][team.id]):6.1f}" for score in Score)
            strength = f"{team.rating or '':>12}"  # after the short name, which swissopt does not keep
            yield f"310 {team.id:>3} {name:{NAME_WIDTH}} {strength} {scores} {rank:>3}  {players}"

    def byes(self) -> Iterator[str]:
        """Record 320 is written even without a bye, since programs differ on what one is worth."""
        allocated: dict[int, str] = {}
        requested = defaultdict(list)
        for number, team, kind in self._idle():
            if kind is PlayerOutcome.BYE or (number, team) in self.free:
                allocated[number] = team
            else:
                requested[number, _BYE_CODES[kind]].append(team)
        for (number, code), teams in sorted(requested.items()):
            yield f"240 {code} {number:3} " + " ".join(f"{team:>4}" for team in teams)
        worth = PlayerOutcome.ABSENT if self.free else PlayerOutcome.BYE
        values = (
            decimal(self.views[score].settings.points.of(worth), what)
            for score, what in ((Score.MATCH_POINTS, MATCH_POINTS), (Score.GAME_POINTS, GAME_POINTS))
        )
        receivers = (allocated.get(n, "").zfill(3) for n in range(1, max(allocated, default=0) + 1))
        yield " ".join(["320", *values, *receivers])

    def _idle(self) -> Iterator[tuple[int, str, PlayerOutcome]]:
        """Yield the round, team and kind of every bye and absence, past and to come."""
        for round_ in self.rounds:
            paired = {team.id for match in round_.matches for team in (match.white, match.black)}
            kinds = {team.id: kind for team, kind in round_.byes}
            for team in self.teams:
                if team.id not in paired:
                    yield round_.number, team.id, kinds.get(team.id, PlayerOutcome.ABSENT)
        coming, final = len(self.rounds) + 1, self.entrants.settings.rounds
        for entrant in self.entrants.players:
            ahead = {number: kind for number, kind in entrant.byes if entrant.is_entered(number)}
            if not entrant.is_entered(coming):
                ahead[coming] = PlayerOutcome.ABSENT
            yield from ((n, entrant.id, kind) for n, kind in ahead.items() if coming <= n <= (final or n))

    def matches(self) -> Iterator[str]:
        """Yield the forfeited matches, and then the line-ups that the rosters do not imply."""
        matches = [
            (round_.number, match)
            for round_ in self.rounds
            for match in sorted(round_.matches, key=lambda match: int(match.white.id))
        ]
        for number, match in matches:
            if code := _FORFEIT_CODES.get(match.result):
                yield f"330 {code} {number:3} {match.white.id:>3} {match.black.id:>3}"
        for number, match in matches:
            yield from self._line_ups(number, match)

    def _line_ups(self, number: int, match: Match) -> Iterator[str]:
        for side, (team, other) in enumerate(((match.white, match.black), (match.black, match.white))):
            players = [board.sides[side].player for board in match.boards]
            if players != [player.id for player in team.roster if player.id in players]:
                ranks = " ".join(f"{self.number[player]:4}" if player else "0000" for player in players)
                yield f"300 {number:3} {team.id:>3} {other.id:>3} {ranks}"

    def adjustments(self) -> Iterator[str]:
        for each in self.entrants.settings.adjustments:
            points = signed_decimal(each.points, msg("a bonus or a penalty"))
            columns = f"{points:10}" if self.settings.primary is Score.MATCH_POINTS else f"{points:>10}"
            yield f"299    {columns}  {round_field(each)} {each.player:>4}"


def _free_teams(section: Section, teams: Sequence[Team], rounds: Sequence[TeamRound]) -> set[tuple[int, str]]:
    """Return the round and team of a round robin's free rounds, which are written as byes worth nothing.

    gacrux's checker accepts no other form. An imported event that pays for byes needs record 320 for those.
    """
    if any(kind is PlayerOutcome.BYE for round_ in rounds for _, kind in round_.byes):
        return set()
    team_of = {player.id: team.id for team in teams for player in team.roster}
    return {(number, team_of[player]) for number, player in system_of(section.settings).free_rounds(section)}


def _names(teams: Sequence[Team], keep_unicode: bool, warn: Warn) -> Iterator[str]:
    """Names that would be written alike get the team's number, since a name stands for its team."""
    taken: set[str] = set()
    for team in teams:
        whole = spelled(team.name, keep_unicode)
        name = whole[:NAME_WIDTH].strip()
        if fold(name) in taken:
            name = f"{whole[: NAME_WIDTH - 6].strip()} ({team.id})"
        taken.add(fold(name))
        if name != whole or name.count("?") > team.name.count("?"):
            warn(
                warning(
                    "The name {name} does not fit a TRF and is written as {written}.",
                    name=quoted(team.name),
                    written=quoted(name),
                )
            )
        yield name
