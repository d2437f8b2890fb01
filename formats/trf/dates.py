"""Birth dates, which a TRF gives with the year first."""

import re

from swissopt.models.dates import read_date

_YEAR_FIRST = re.compile(r"((?:19|20|00)\d\d)(?:[-./](\d\d?)[-./](\d\d?))?", re.ASCII)


def trf_date(text: str) -> str | None:
    """Return YYYY/MM/DD or a bare year, or None for text that is no date or could be either of two."""
    if match := _YEAR_FIRST.fullmatch(text):
        return f"{match[1]}/{match[2]:0>2}/{match[3]:0>2}" if match[2] else text
    day = read_date(text)
    return day.isoformat().replace("-", "/") if day else None
