"""The tiebreaks for teams (C.07, 11-13). Those for players serve too, on the sheet of either score."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from swissopt.models.teams.settings import Score
from swissopt.scoring.codes import EXTENDED_SONNEBORN_BERGER, Tiebreak
from swissopt.scoring.sheet import Grid, Sheet, Values, half_up, terms_of
from swissopt.scoring.teams.comparisons import AMONG_THE_TIED, board_counts
from swissopt.scoring.teams.sheets import TeamSheets
from swissopt.scoring.tiebreaks import buchholz, sonneborn_berger, tiebreak_values


def team_tiebreak_values(tiebreak: Tiebreak, sheets: TeamSheets, ties: Grid) -> Values:
    """Compute one tiebreak. Teams that are level so far have the same number in `ties`."""
    if tiebreak.base in _BY_CODE:
        return _BY_CODE[tiebreak.base](sheets, tiebreak, ties)
    return tiebreak_values(tiebreak, sheets.by_score[tiebreak.score or sheets.teams.primary], ties)


def _score(sheet: Sheet) -> Values:
    """Articles 11.1 and 13.1."""
    return Values(sheet.totals, sheet.scale, terms_of(sheet, sheet.earned, sheet.scale))


def _extended_sonneborn_berger(sheets: TeamSheets, tiebreak: Tiebreak, ties: Grid) -> Values:
    """Article 13.2."""
    totals, points = (sheets.by_score[score] for score in EXTENDED_SONNEBORN_BERGER[tiebreak.base])
    return sonneborn_berger(
        totals.with_forfeits_played() if totals.all_play_all else totals, tiebreak, points
    )


def _scores_and_schedule(sheets: TeamSheets, tiebreak: Tiebreak, ties: Grid) -> Values:
    """Article 13.4, which names no rounding. Two decimals are those of FIDE's checker."""
    own, strength = sheets.secondary, buchholz(sheets.primary, tiebreak)
    divisor = (tiebreak.divisor or sheets.divisor) * strength.denominator
    exact = own.totals.astype(object) * divisor + strength.numerators.astype(object) * own.scale
    hundredths = half_up(100 * exact, np.full(len(ties), divisor * own.scale, dtype=object))
    return Values(hundredths.astype(np.int64), 100, strength.terms)


def _board_count(sheets: TeamSheets, tiebreak: Tiebreak, ties: Grid) -> Values:
    """Article 12.1. It orders a tie only if all its teams have the same game points."""
    points = sheets.by_score[Score.GAME_POINTS].totals
    one_of_each_tie = dict(zip(ties.tolist(), points.tolist(), strict=True))
    differs = points != np.array([one_of_each_tie[tie] for tie in ties.tolist()])
    values = terms_of(sheets.primary, board_counts(sheets), sheets.board_scale).total()
    return replace(values, unused=np.isin(ties, ties[differs]))


_BY_CODE: dict[str, Callable[[TeamSheets, Tiebreak, Grid], Values]] = {
    "MPTS": lambda sheets, *_: _score(sheets.by_score[Score.MATCH_POINTS]),
    "GPTS": lambda sheets, *_: _score(sheets.by_score[Score.GAME_POINTS]),
    "MPvGP": lambda sheets, *_: _score(sheets.secondary),
    **dict.fromkeys(EXTENDED_SONNEBORN_BERGER, _extended_sonneborn_berger),
    "SSSC": _scores_and_schedule,
    "BC": _board_count,
    **AMONG_THE_TIED,
}
