"""Each player's own results in a team event, ranked among those who played on the same board."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from swissopt.models.players import Player
from swissopt.models.rounds import PlayerOutcome
from swissopt.models.teams.rosters import Team
from swissopt.scoring.rating_changes import estimates_of
from swissopt.scoring.teams.scores import TeamScores

_PERCENT = {PlayerOutcome.WIN: 100, PlayerOutcome.DRAW: 50, PlayerOutcome.LOSS: 0}


class BoardResult(NamedTuple):
    """A player's games over the board. All of them count, on whichever board they were played."""

    board: int  # where the player had most games, and the upper one of two with as many
    rank: int
    player: Player
    team: Team
    score: Fraction
    games: int
    percentage: Fraction  # 0 to 100, with a draw as half a win whatever the point system
    performance: int | None


def board_results(teams: TeamScores) -> list[BoardResult]:
    """Return those who have played, by board and then best first: by percentage, games and performance."""
    found = sorted(_results(teams), key=lambda each: (each.board, _merit(each)))
    return [each for _, same in groupby(found, lambda each: each.board) for each in _ranked(same)]


def _merit(result: BoardResult) -> tuple[Fraction, int, int]:
    return -result.percentage, -result.games, -(result.performance or 0)


def _ranked(results: Iterable[BoardResult]) -> Iterator[BoardResult]:
    ranks: dict[object, int] = {}
    for place, result in enumerate(results, start=1):
        yield result._replace(rank=ranks.setdefault(_merit(result), place))


def _results(teams: TeamScores) -> Iterator[BoardResult]:
    played, estimates = _games(teams), estimates_of(teams.players)
    for team in teams.by_id.values():
        for player in (player for player in team.roster if player.id in played):
            boards, outcomes = zip(*played[player.id], strict=True)
            performance = estimates[player.id].performance
            yield BoardResult(
                Counter(sorted(boards)).most_common(1)[0][0],
                0,
                player,
                team,
                sum(map(teams.players.settings.points.of, outcomes), Fraction(0)),
                len(outcomes),
                Fraction(sum(_PERCENT[outcome] for outcome in outcomes), len(outcomes)),
                performance.rating if performance else None,
            )


def _games(teams: TeamScores) -> dict[str, list[tuple[int, PlayerOutcome]]]:
    games = defaultdict(list)
    for board in (board for round_ in teams.rounds for match in round_.matches for board in match.boards):
        for side in board.sides:
            if side.player and side.outcome in _PERCENT:
                games[side.player].append((board.number, side.outcome))
    return games
