"""What the team tiebreaks read: a sheet for each of the two scores, and the game points on each board."""

from dataclasses import dataclass
from functools import cached_property
from math import lcm

import numpy as np

from swissopt.models.rounds import PlayerOutcome
from swissopt.models.teams.settings import Score
from swissopt.scoring.sheet import Grid, Sheet
from swissopt.scoring.teams.scores import TeamScores


@dataclass(frozen=True)
class TeamSheets:
    teams: TeamScores
    by_score: dict[Score, Sheet]

    @property
    def primary(self) -> Sheet:
        return self.by_score[self.teams.primary]

    @property
    def secondary(self) -> Sheet:
        return self.by_score[self.teams.primary.other]

    @cached_property
    def board_scale(self) -> int:
        points = self.teams.players.settings.points
        return lcm(*(points.of(outcome).denominator for outcome in PlayerOutcome))

    @cached_property
    def boards(self) -> Grid:
        """Ticks by team, round and board. An allocated bye always wins every board (C.07, 12)."""
        settings, sheet = self.teams.players.settings, self.primary
        ticks = {outcome: int(settings.points.of(outcome) * self.board_scale) for outcome in PlayerOutcome}
        grid = np.zeros((*sheet.earned.shape, settings.teams.boards), dtype=sheet.earned.dtype)
        row = {team: number for number, team in enumerate(sheet.ids)}
        for column, round_ in enumerate(self.teams.rounds):
            for match in round_.matches:
                for side, team in enumerate((match.white, match.black)):
                    grid[row[team.id], column] = [ticks[board.sides[side].outcome] for board in match.boards]
        grid[~sheet.paired] = 0  # The under-half rule may have struck a match out.
        grid[sheet.among(PlayerOutcome.BYE, PlayerOutcome.FULL_BYE)] = ticks[PlayerOutcome.WIN]
        grid[sheet.among(PlayerOutcome.HALF_BYE)] = ticks[PlayerOutcome.DRAW]
        return grid

    @property
    def divisor(self) -> int:
        """SSSC's: the highest primary total over the highest secondary score of a match, but at least 1."""
        rounds = max(self.teams.players.settings.rounds or 0, self.primary.rounds)
        most, in_a_match = (
            rounds * self.primary.win * self.secondary.scale,
            self.secondary.win * self.primary.scale,
        )
        return max(most // in_a_match, 1) if in_a_match else 1
