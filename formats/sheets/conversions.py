"""What a spreadsheet makes of text that it takes for a date, a time or a number."""

import re
from functools import lru_cache

from swissopt.models.players import fold
from swissopt.models.rounds import Result

# January as Europe's locales shorten it or begin it, without accents. Czech uses the Roman numeral.
_JANUARY = r"(?:(?:jan|ian|ιαν|ene|gen|xan|янв|яну|јан|січ|sty|led|sij|saus|tammi|oca|jaan)[^\W\d]*\.?|i)"
_MARK = r"(?:[-/.] ?| )"
# Excel takes 1-0 for January 2000, since no month has a day 0, and counts its first day as 36526.
# The form 00-Jan is left out: where the year comes first, 0-1 may have become that too.
_JANUARY_2000 = (
    rf"(?:0?1{_MARK})?{_JANUARY}{_MARK}?(?:20)?00|{_JANUARY} 0?1, 2000|01[-/.]00|0?1[-/.]2000|36526"
    rf"|(?:0?1{_MARK}0?1{_MARK}(?:20)?00|2000-01-01)(?: 0?0:00(?::00)?)?"
)
_MORNING = r"(?: ?(?:am|π\.?μ\.?))"
_ORIGINS = {
    Result.WHITE_WINS: re.compile(rf"{_JANUARY_2000}|0?1:00(?::00)?{_MORNING}?"),  # also from 1:0
    Result.BLACK_WINS: re.compile(rf"0?0:01(?::00)?|12:01(?::00)?{_MORNING}"),  # from 0:1
}
_CONVERTED = re.compile(
    r"\d(?:[.,]\d+)?E\+\d+"  # a long number, or an id such as 1E5
    r"|\d{1,4}(?:[-/.:]\d{1,4}){2}"
    r"|\d{1,2}[-/. ]+[^\W\d]{3,9}\.?|[^\W\d]{3,9}[-/. ]+\d\d"
)


@lru_cache
def result_before(text: str) -> Result | None:
    """Return the result that a spreadsheet turned into this date or time, if only one can have become it."""
    plain = fold(text[:40])
    return next((result for result, form in _ORIGINS.items() if form.fullmatch(plain)), None)


def looks_converted(text: str) -> bool:
    """Whether text has a form that spreadsheets give to an id such as 3-4, or to one of many digits."""
    return bool(_CONVERTED.fullmatch(text))
