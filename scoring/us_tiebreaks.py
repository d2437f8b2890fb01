"""The tiebreaks of US Chess rule 34E, which treat unplayed rounds differently from FIDE's."""

from collections.abc import Callable
from math import lcm

import numpy as np

from swissopt.models.history import BLACK
from swissopt.models.rounds import PlayerOutcome
from swissopt.scoring.sheet import Grid, Sheet, Terms, Values, terms_of

_KASHDAN = np.array([1, 2, 4])  # a loss, a draw and a win


def _opposition(sheet: Sheet) -> Terms:
    """An opponent's unplayed round counts as a draw, and the player's own as an opponent on 0 (34E1)."""
    adjusted = np.where(sheet.met, sheet.earned, sheet.draw).sum(axis=1)
    scores = adjusted[sheet.opponent] * sheet.met
    return terms_of(sheet, scores, sheet.scale, opposition=scores)


def _discards(sheet: Sheet) -> int:
    return 2 if sheet.rounds >= 9 else 1


def _modified_median(sheet: Sheet) -> Values:
    """34E1. A plus score drops the lowest, a minus score the highest, and an even score both."""
    surplus, count = 2 * sheet.scores - sheet.rounds * sheet.win, _discards(sheet)
    return (
        _opposition(sheet).without(np.where(surplus >= 0, count, 0), np.where(surplus <= 0, count, 0)).total()
    )


def _median(sheet: Sheet) -> Values:
    """34E4."""
    return _opposition(sheet).without(_discards(sheet), _discards(sheet)).total()


def _cumulative(sheet: Sheet) -> Values:
    """34E3. Points earned without play are taken off once."""
    return terms_of(sheet, sheet.earned.cumsum(axis=1) - sheet.earned * ~sheet.played, sheet.scale).total()


def _opposition_cumulative(sheet: Sheet) -> Values:
    """34E9."""
    return terms_of(sheet, _cumulative(sheet).numerators[sheet.opponent], sheet.scale, sheet.met).total()


def _sonneborn_berger(sheet: Sheet) -> Values:
    """34E8, on actual scores."""
    scores = sheet.scores[sheet.opponent]
    return terms_of(sheet, scores * sheet.halves, 2 * sheet.scale, sheet.played, scores).total()


def _opposition_rating(sheet: Sheet) -> Values:
    """34E11."""
    ratings = sheet.ratings[sheet.opponent]
    return terms_of(sheet, ratings, 1, sheet.played & (ratings > 0)).mean(2)


def _head_to_head(sheet: Sheet, ties: Grid) -> Values:
    """34E5: wins minus losses."""
    net = sheet.among(PlayerOutcome.WIN).astype(np.int64) - sheet.among(PlayerOutcome.LOSS)
    return terms_of(sheet, net, 1, sheet.played & (ties[sheet.opponent] == ties[:, None])).total()


def _opposition_performance(sheet: Sheet, ties: Grid) -> Values:
    """34E10. A game against another player of the tie is left out of the average."""
    ratings = sheet.ratings[sheet.opponent]
    games = terms_of(sheet, ratings + 400 * (sheet.halves - 1), 1, sheet.played & (ratings > 0))
    common = lcm(*range(1, sheet.rounds + 1))  # which outgrows 64 bits in a long event
    performances = games.sums.astype(object) * common // np.maximum(games.counts, 1).astype(object)
    counted = sheet.played & (games.counts > 0)[sheet.opponent] & (ties[sheet.opponent] != ties[:, None])
    return terms_of(sheet, performances[sheet.opponent], common, counted).mean(2)


US_TIEBREAKS: dict[str, Callable[[Sheet], Values]] = {
    "modified-median": _modified_median,
    "solkoff": lambda sheet: _opposition(sheet).total(),
    "cumulative": _cumulative,
    "median": _median,
    "most-blacks": lambda sheet: terms_of(sheet, sheet.color == BLACK, 1, sheet.played).total(),
    "kashdan": lambda sheet: terms_of(sheet, _KASHDAN[sheet.halves], 1, sheet.played).total(),
    "sonneborn-berger": _sonneborn_berger,
    "opposition-cumulative": _opposition_cumulative,
    "opposition-rating": _opposition_rating,
}
US_AMONG_THE_TIED: dict[str, Callable[[Sheet, Grid], Values]] = {
    "head-to-head": _head_to_head,
    "opposition-performance": _opposition_performance,
}
