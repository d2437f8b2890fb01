"""A match is the games that share a match number, and a team's bye is that of its players."""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from swissopt.models.errors import InputError
from swissopt.models.messages import msg
from swissopt.models.rounds import Bye, Color, Game, PlayerOutcome, Result, Round
from swissopt.models.settings import Points, Settings
from swissopt.models.teams.rosters import REMEMBERED_SECTIONS, Team, by_player
from swissopt.models.teams.settings import TeamSettings

TEAM_BYES = (PlayerOutcome.BYE, PlayerOutcome.FULL_BYE, PlayerOutcome.HALF_BYE)  # best first
# The result of a board that was not played, by whether White and Black won it.
BY_FORFEIT = {
    (True, False): Result.WHITE_WINS_BY_FORFEIT,
    (False, True): Result.BLACK_WINS_BY_FORFEIT,
    (False, False): Result.DOUBLE_FORFEIT,
}
_REMEMBERED_ROUNDS = 32


class Side(NamedTuple):
    """One team's part in one board. A board that the team left empty has no player, and is forfeited."""

    player: str | None = None
    outcome: PlayerOutcome = PlayerOutcome.FORFEIT_LOSS


class MatchBoard(NamedTuple):
    number: int  # within the match
    # The White team's and the Black team's, whatever their colors on this board.
    sides: tuple[Side, Side] = (Side(), Side())
    game: Game | None = None  # unless a side is empty


@dataclass(frozen=True)
class Match:
    number: int
    white: Team  # the team that is scheduled to have White on board 1 (C.04.6, 1.6.1)
    black: Team
    boards: tuple[MatchBoard, ...]
    game_points: tuple[Fraction, Fraction]  # so far

    @property
    def is_played(self) -> bool:
        """Whether a game was played, or both teams won a board by forfeit. Otherwise it was forfeited."""
        outcomes = [{board.sides[side].outcome for board in self.boards} for side in (0, 1)]
        return any(outcome.played for outcome in outcomes[0]) or all(
            PlayerOutcome.FORFEIT_WIN in found for found in outcomes
        )

    @cached_property
    def result(self) -> Result:
        """More game points win the match, and 0-0 is a loss for both."""
        results = {board.game.result for board in self.boards if board.game}
        for unfinished in (Result.PENDING, Result.POSTPONED):
            if unfinished in results:
                return unfinished
        white, black = self.game_points
        if white > black:
            return Result.WHITE_WINS if self.is_played else Result.WHITE_WINS_BY_FORFEIT
        if white < black:
            return Result.BLACK_WINS if self.is_played else Result.BLACK_WINS_BY_FORFEIT
        if not self.is_played:
            return Result.DOUBLE_FORFEIT
        return Result.DRAW if white else Result.BOTH_LOSE


class TeamRound(NamedTuple):
    number: int
    matches: tuple[Match, ...]
    byes: tuple[tuple[Team, PlayerOutcome], ...]  # the teams without a match, whose players have rows


def team_rounds(rounds: Sequence[Round], teams: Sequence[Team], settings: Settings) -> list[TeamRound]:
    """Return the rounds as matches, or raise InputError for a player who sits in another team's match."""
    return list(map(_reader(tuple(teams), settings.teams, settings.points).team_round, rounds))


class _MatchReader:
    """Reads the rounds of one set of teams. It remembers them, since one command asks for them many times."""

    def __init__(self, teams: Sequence[Team], settings: TeamSettings, points: Points) -> None:
        self.team_of = by_player(teams)
        self.settings, self.points = settings, points
        self.team_round = lru_cache(_REMEMBERED_ROUNDS)(self._team_round)
        self.game_points = cache(self._game_points)  # Fractions are slow to add, and the sums are few.

    def _team_round(self, round_: Round) -> TeamRound:
        rows: dict[int, list[Game | Bye]] = {}
        every: list[Game | Bye] = [*round_.games, *round_.byes]
        for row in every:
            if row.seat:
                rows.setdefault(row.seat.match, []).append(row)
        matches = tuple(self._match(round_, number, rows[number]) for number in sorted(rows))
        paired = {team.id for match in matches for team in (match.white, match.black)}
        return TeamRound(round_.number, matches, tuple(_team_byes(round_, self.team_of, paired)))

    def _match(self, round_: Round, number: int, rows: Sequence[Game | Bye]) -> Match:
        boards = dict(_empty_boards(self.settings.boards))
        for game in rows:
            if isinstance(game, Game) and game.seat:
                boards[game.seat.board] = self._played_board(game, game.seat.board)
        white, black = (_team_on(side, round_, number, boards, self.team_of) for side in (0, 1))
        for bye in rows:
            if isinstance(bye, Bye) and bye.seat:
                alone = Side(bye.player, bye.kind)
                is_white = self.team_of.get(bye.player) is white
                boards[bye.seat.board] = MatchBoard(
                    bye.seat.board, (alone, Side()) if is_white else (Side(), alone)
                )
        first, second = (
            self.game_points(*sorted([board.sides[side].outcome for board in boards.values()]))
            for side in (0, 1)
        )
        return Match(number, white, black, tuple(boards.values()), (first, second))

    def _played_board(self, game: Game, number: int) -> MatchBoard:
        white, black = map(Side, (game.white, game.black), game.result.outcomes)
        is_straight = self.settings.color_on(number) is Color.WHITE
        return MatchBoard(number, (white, black) if is_straight else (black, white), game)

    def _game_points(self, *outcomes: PlayerOutcome) -> Fraction:
        return sum(map(self.points.of, outcomes), Fraction(0))


_reader = lru_cache(REMEMBERED_SECTIONS)(_MatchReader)


@cache
def _empty_boards(count: int) -> Mapping[int, MatchBoard]:
    return {number: MatchBoard(number) for number in range(1, count + 1)}


def _team_on(
    side: int, round_: Round, number: int, boards: Mapping[int, MatchBoard], team_of: Mapping[str, Team]
) -> Team:
    teams = [team_of.get(board.sides[side].player or "") for board in boards.values() if board.game]
    if not teams or teams[0] is None or any(team is not teams[0] for team in teams):
        raise InputError(
            msg(
                "Match {match} of round {round} is not one team against another. "
                "Correct its line-ups, or its players' teams in the entry list.",
                match=number,
                round=round_.number,
            )
        )
    return teams[0]


def best_bye(kinds: Container[PlayerOutcome | None]) -> PlayerOutcome:
    """Return the bye of a team whose players have these."""
    return next((kind for kind in TEAM_BYES if kind in kinds), PlayerOutcome.ABSENT)


def _team_byes(
    round_: Round, team_of: Mapping[str, Team], paired: set[str]
) -> Iterator[tuple[Team, PlayerOutcome]]:
    kinds: dict[str, set[PlayerOutcome]] = {}
    teams: dict[str, Team] = {}
    for bye in round_.byes:
        if (team := team_of.get(bye.player)) and team.id not in paired:
            kinds.setdefault(team.id, set()).add(bye.kind)
            teams[team.id] = team
    for key, team in teams.items():
        yield team, best_bye(kinds[key])
