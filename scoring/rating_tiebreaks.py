"""FIDE's tiebreaks that come from ratings (C.07, 10). Only games played over the board count."""

from collections.abc import Callable

import numpy as np

from swissopt.scoring.codes import Tiebreak
from swissopt.scoring.ratings.tables import DIFFERENCE_FOR_SCORE, LARGEST_LEAD_FOR_SCORE
from swissopt.scoring.sheet import Grid, Sheet, Terms, Values, half_up, terms_of

_DIFFERENCE_FOR_SCORE = np.array(DIFFERENCE_FOR_SCORE)
_LARGEST_LEAD_FOR_SCORE = np.array(LARGEST_LEAD_FOR_SCORE)
_WIDEST = 800


def _of_opponents(sheet: Sheet, values: Grid) -> Terms:
    return terms_of(sheet, values[sheet.opponent], counted=sheet.played)


def _average_rating(sheet: Sheet, ratings: Grid, tiebreak: Tiebreak) -> Values:
    """Article 10.1."""
    return _of_opponents(sheet, ratings).without(tiebreak.cut, tiebreak.cut * tiebreak.median).mean()


def _performance(sheet: Sheet, ratings: Grid, tiebreak: Tiebreak) -> Values:
    """Article 10.2."""
    terms = _of_opponents(sheet, ratings)
    surplus = half_up(50 * sheet.halves.sum(axis=1), np.maximum(terms.counts, 1)) - 50
    performance = terms.mean().numerators + np.sign(surplus) * _DIFFERENCE_FOR_SCORE[np.abs(surplus)]
    return Values(np.where(terms.counts > 0, performance, 0), 1, terms)


def _perfect_performance(sheet: Sheet, ratings: Grid, tiebreak: Tiebreak) -> Values:
    """Article 10.3, by bisection for all players at once."""
    terms, hundredths = _of_opponents(sheet, ratings), 50 * sheet.halves.sum(axis=1)
    top = int(ratings.max(initial=0))
    floor = np.min(terms.values, axis=1, where=sheet.played, initial=top) - _WIDEST
    low, high = floor, np.full(len(ratings), top + _WIDEST)
    while (low < high).any():
        middle = (low + high) // 2
        lead = middle[:, None] - terms.values
        expected = 50 + np.sign(lead) * np.searchsorted(_LARGEST_LEAD_FOR_SCORE, np.abs(lead))
        enough = (expected * sheet.played).sum(axis=1) >= hundredths
        low, high = np.where(enough, low, middle + 1), np.where(enough, middle, high)
    return Values(np.where(terms.counts > 0, low, 0), 1, terms)


RatingTiebreak = Callable[[Sheet, Grid, Tiebreak], Values]


def _averaged(measure: RatingTiebreak) -> RatingTiebreak:
    """Articles 10.4 and 10.5."""

    def average(sheet: Sheet, ratings: Grid, tiebreak: Tiebreak) -> Values:
        return _of_opponents(sheet, measure(sheet, ratings, tiebreak).numerators).mean()

    return average


RATING_TIEBREAKS: dict[str, RatingTiebreak] = {
    "ARO": _average_rating,
    "TPR": _performance,
    "PTP": _perfect_performance,
    "APRO": _averaged(_performance),
    "APPO": _averaged(_perfect_performance),
    "RTNG": lambda sheet, ratings, tiebreak: Values(ratings),
}
