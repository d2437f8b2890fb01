"""Birth dates, which a TRF gives with the year first."""

import re
from contextlib import suppress
from datetime import date, datetime

_YEAR_FIRST = re.compile(r"((?:19|20|00)\d\d)(?:[-./](\d\d?)[-./](\d\d?))?", re.ASCII)
_YEAR_LAST = re.compile(r"(\d\d?)([-./]) ?(\d\d?)\2 ?(\d{4})", re.ASCII)


def trf_date(text: str) -> str | None:
    """Return YYYY/MM/DD or a bare year, or None for text that is no date or could be either of two."""
    if match := _YEAR_FIRST.fullmatch(text):
        return f"{match[1]}/{match[2]:0>2}/{match[3]:0>2}" if match[2] else text
    readings: set[date] = set()
    if match := _YEAR_LAST.fullmatch(text):
        first, second, year = int(match[1]), int(match[3]), int(match[4])
        # Nobody who writes dates with dots puts the month first.
        for day, month in [(first, second)] if match[2] == "." else [(first, second), (second, first)]:
            with suppress(ValueError):
                readings.add(date(year, month, day))
    for form in ("%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y"):
        with suppress(ValueError):
            readings.add(datetime.strptime(re.sub("[-,]", " ", text), form).date())
    return readings.pop().isoformat().replace("-", "/") if len(readings) == 1 else None
