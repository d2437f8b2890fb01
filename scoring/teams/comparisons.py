"""The team tiebreaks that order a tie by one comparison after another: EDE and its chains, TBR and BBE."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import groupby
from typing import NamedTuple

import numpy as np

from swissopt.models.messages import Message, msg
from swissopt.models.teams.settings import Score
from swissopt.scoring.codes import Tiebreak
from swissopt.scoring.direct_encounter import Encounters, encounters_of, places_within
from swissopt.scoring.sheet import Comparison, Grid, Values
from swissopt.scoring.teams.sheets import TeamSheets

Groups = list[list[int]]  # the rows of some teams, best first, in groups that stay tied

_FROM_THEIR_MATCHES = {
    Score.MATCH_POINTS: msg("Match points against each other"),
    Score.GAME_POINTS: msg("Game points against each other"),
}


class _Measure(NamedTuple):
    """Something that each team has from the boards of the whole event."""

    name: Message
    ticks: Grid
    lowest_first: bool = False


def board_counts(sheets: TeamSheets) -> Grid:
    """Return, by team and round, the sum of each board's number times its points."""
    return np.asarray((sheets.boards * np.arange(1, sheets.boards.shape[2] + 1)).sum(axis=2))


def _board_count(sheets: TeamSheets) -> Iterator[_Measure]:
    yield _Measure(msg("Board count"), board_counts(sheets).sum(axis=1), lowest_first=True)


def _top_boards(sheets: TeamSheets) -> Iterator[_Measure]:
    """Article 12.2."""
    for board, ticks in enumerate(sheets.boards.sum(axis=1).T, start=1):
        yield _Measure(msg("Game points on board {board}", board=board), ticks)


def _without_bottom_boards(sheets: TeamSheets) -> Iterator[_Measure]:
    """Article 12.3."""
    running = sheets.boards.sum(axis=1).cumsum(axis=1)
    for board in range(running.shape[1] - 1, 0, -1):
        yield _Measure(msg("Game points down to board {board}", board=board), running[:, board - 1])


_Measures = Callable[[TeamSheets], Iterator[_Measure]]


class _Judge:
    """Splits ties, and keeps each comparison that it makes for the working."""

    def __init__(self, sheets: TeamSheets, kinds: Sequence[_Measures]) -> None:
        self.sheets = sheets
        self.measures = [measure for kind in kinds for measure in kind(sheets)]
        self.made: list[Comparison] = []

    def by_boards(self, teams: list[int]) -> Groups:
        groups = [teams]
        for measure in self.measures:
            groups = [part for group in groups for part in self._by(measure, group)]
        return groups

    def _by(self, measure: _Measure, teams: list[int]) -> Groups:
        if len(teams) == 1:
            return [teams]
        points = {team: Fraction(int(measure.ticks[team]), self.sheets.board_scale) for team in teams}
        self.made.append(Comparison(measure.name, points))
        order = sorted(teams, key=points.__getitem__, reverse=not measure.lowest_first)
        return [list(part) for _, part in groupby(order, points.get)]

    def by_encounters(self, encounters: dict[Score, Encounters], teams: list[int]) -> Groups:
        """Article 13.3. Every smaller tie starts again from the primary score."""
        if len(teams) == 1:
            return [teams]
        for score, met in encounters.items():
            points = {team: Fraction(ticks, met.sheet.scale) for team, ticks in met.totals(teams).items()}
            self.made.append(Comparison(_FROM_THEIR_MATCHES[score], points))
            if len(parts := met.parts(teams)) > 1:
                return [group for part in parts for group in self.by_encounters(encounters, part)]
        are_level = all(
            sheet.totals[teams[0]] == sheet.totals[teams[1]] for sheet in self.sheets.by_score.values()
        )
        return self.by_boards(teams) if len(teams) == 2 and are_level else [teams]


def _by_boards(kind: _Measures, sheets: TeamSheets, tiebreak: Tiebreak, ties: Grid) -> Values:
    judge = _Judge(sheets, [kind])
    return Values(places_within(ties, ties, judge.by_boards), comparisons=judge.made)


def _extended_encounter(
    then: Sequence[_Measures], sheets: TeamSheets, tiebreak: Tiebreak, ties: Grid
) -> Values:
    judge, primary, encounters = _Judge(sheets, then), sheets.teams.primary, {}
    for score in (primary, primary.other):
        sheet = sheets.by_score[score]
        counts_forfeits = tiebreak.forfeits or sheet.all_play_all  # 6.1.1, 15.2
        encounters[score] = encounters_of(sheet.with_forfeits_played() if counts_forfeits else sheet, ties)
    places = places_within(ties, ties, partial(judge.by_encounters, encounters))
    return Values(places, 1, encounters[primary].terms, comparisons=judge.made)


AMONG_THE_TIED: dict[str, Callable[[TeamSheets, Tiebreak, Grid], Values]] = {
    "EDE": partial(_extended_encounter, ()),
    "EDEBT": partial(_extended_encounter, (_board_count, _top_boards)),
    "EDEBB": partial(_extended_encounter, (_board_count, _without_bottom_boards)),
    "EDET": partial(_extended_encounter, (_top_boards,)),
    "EDEB": partial(_extended_encounter, (_without_bottom_boards,)),
    "TBR": partial(_by_boards, _top_boards),
    "BBE": partial(_by_boards, _without_bottom_boards),
}
