"""Each player's own results in a team event, ranked among those who compete on the same board."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from swissopt.models.players import Player
from swissopt.models.prizes import BoardBy, Measure
from swissopt.models.rounds import PlayerOutcome
from swissopt.models.teams.rosters import Team
from swissopt.scoring.ratings.changes import estimates_of
from swissopt.scoring.teams.scores import TeamScores

_PERCENT = {PlayerOutcome.WIN: 100, PlayerOutcome.DRAW: 50, PlayerOutcome.LOSS: 0}


class BoardResult(NamedTuple):
    """A player's games over the board. All of them count, on whichever board they were played."""

    board: int
    rank: int | None  # None with too few games
    player: Player
    team: Team
    score: Fraction
    games: int
    percentage: Fraction  # 0 to 100, with a draw as half a win whatever the point system
    performance: int | None
    is_reserve: bool

    def merit(self, measure: Measure) -> tuple[Fraction, ...]:
        """Return the measure, and then its tiebreaks. Higher is better."""
        games, performance = Fraction(self.games), Fraction(self.performance or 0)
        return {
            Measure.PERCENTAGE: (self.percentage, games, performance),
            Measure.POINTS: (self.score, self.percentage, performance),
            Measure.PERFORMANCE: (performance, games, self.percentage),
        }[measure]


def board_results(teams: TeamScores) -> list[BoardResult]:
    """Return those who have played, by board and then best first. Those with too few games come last."""
    terms = teams.players.settings.prize_fund
    needed, found = terms.games_needed(len(teams.rounds)), []
    for _, same in groupby(sorted(_results(teams), key=lambda each: each.board), lambda each: each.board):
        order = ranked(same, terms.board_measure)
        found += ranked((each for each in order if each.games >= needed), terms.board_measure)
        found += [each._replace(rank=None) for each in order if each.games < needed]
    return found


def ranked(results: Iterable[BoardResult], measure: Measure) -> list[BoardResult]:
    """Return these results best first, with their ranks among themselves."""
    order = sorted(results, key=lambda each: each.merit(measure), reverse=True)
    ranks: dict[object, int] = {}
    return [
        each._replace(rank=ranks.setdefault(each.merit(measure), place))
        for place, each in enumerate(order, start=1)
    ]


def _results(teams: TeamScores) -> Iterator[BoardResult]:
    played, estimates, settings = _games(teams), estimates_of(teams.players), teams.players.settings
    for team in teams.by_id.values():
        for place, player in enumerate(team.roster, start=1):
            if player.id not in played:
                continue
            boards, outcomes = zip(*played[player.id], strict=True)
            usual = Counter(sorted(boards)).most_common(1)[0][0]  # the upper one of two with as many games
            listed = min(place, settings.teams.boards + 1)
            performance = estimates[player.id].performance
            yield BoardResult(
                listed if settings.prize_fund.board_by is BoardBy.ROSTER else usual,
                None,
                player,
                team,
                sum(map(settings.points.of, outcomes), Fraction(0)),
                len(outcomes),
                Fraction(sum(_PERCENT[outcome] for outcome in outcomes), len(outcomes)),
                performance.rating if performance else None,
                place > settings.teams.boards,
            )


def _games(teams: TeamScores) -> dict[str, list[tuple[int, PlayerOutcome]]]:
    games = defaultdict(list)
    for board in (board for round_ in teams.rounds for match in round_.matches for board in match.boards):
        for side in board.sides:
            if side.player and side.outcome in _PERCENT:
                games[side.player].append((board.number, side.outcome))
    return games
