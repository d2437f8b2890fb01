"""Read the days of an event from its settings, which hold free text for players to read.

Text that has no year, or that could be either of two days, gives None. A report then lists it as missing.
"""

import re
from contextlib import suppress
from datetime import date

from swissopt.models.players import fold
from swissopt.models.settings import Settings

# A Greek date puts its month in the genitive, but some write the nominative.
_MONTH_NAMES = (
    "january ιανουαριου ιανουαριος",
    "february φεβρουαριου φεβρουαριος",
    "march μαρτιου μαρτιος",
    "april απριλιου απριλιος",
    "may μαιου μαιος",
    "june ιουνιου ιουνιος",
    "july ιουλιου ιουλιος",
    "august αυγουστου αυγουστος",
    "september σεπτεμβριου σεπτεμβριος",
    "october οκτωβριου οκτωβριος",
    "november νοεμβριου νοεμβριος",
    "december δεκεμβριου δεκεμβριος",
)
_WEEKDAY = re.compile(
    r"\b(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?"
    r"|δευτερα|τριτη|τεταρτη|πεμπτη|παρασκευη|σαββατο|κυριακη)\b\.?"
)
_TIME = re.compile(r"(?:\bat |t)?(?<![0-9])[0-9]{1,2}(?::[0-9]{2}){1,2}(?: ?[ap]m)?|\b[0-9]{1,2} ?[ap]m\b")
_ORDINAL = re.compile(r"(?<=[0-9])(?:st|nd|rd|th|η)\b(?: of\b)?")
_YEAR_FIRST = re.compile(r"([0-9]{4})[-./] ?([0-9]{1,2})[-./] ?([0-9]{1,2})")
_YEAR_LAST = re.compile(r"([0-9]{1,2})([-./]) ?([0-9]{1,2})\2 ?([0-9]{4})")
_DAY, _MONTH, _YEAR = r"(?P<day>[0-9]{1,2})", r"(?P<month>[^\W\d]{3,})", r"(?P<year>[0-9]{4})"
_SPELLED = [re.compile("[-./ ]+".join(parts)) for parts in ((_DAY, _MONTH, _YEAR), (_MONTH, _DAY, _YEAR))]
_UNTIL = re.compile(r"[-\u2013\u2014&]|\b(?:to|and|εωσ|και)\b")
_LONGEST = 100  # characters; longer text is prose


def read_date(text: str) -> date | None:
    """Return the one day that the text names, with or without a weekday and a time."""
    return _day(_plain(text))


def read_period(text: str) -> tuple[date, date] | None:
    """Return the first and last day of text such as "14-15 March 2026"."""
    plain = _plain(text)
    for mark in _UNTIL.finditer(plain):
        before, after = plain[: mark.start()].strip(), plain[mark.end() :].strip()
        if spelled := re.fullmatch(r"(\w+) [0-9]{1,2}", before):  # "March 14-15 2026" names its month once
            after = after if _day(after) else f"{spelled[1]} {after}"
        if last := _day(after):
            first = (
                _day(before) or _day(f"{before} {last.year}") or _day(f"{last.year}-{last.month}-{before}")
            )
            if first and first <= last:
                return first, last
    return None


def start_date(settings: Settings) -> date | None:
    """Return the first day of play: that of `date`, or else that of round 1."""
    if day := read_date(settings.date):
        return day
    period = read_period(settings.date)
    return period[0] if period else _given_date(settings, 1)


def end_date(settings: Settings) -> date | None:
    """Return the last day of play: `end_date`, the end of a period in `date`, or the last round's day."""
    if settings.end_date:
        return read_date(settings.end_date)
    if not read_date(settings.date) and (period := read_period(settings.date)):
        return period[1]
    return _given_date(settings, settings.rounds) if settings.rounds else None


def round_date(settings: Settings, number: int) -> date | None:
    """Return the day of a round: from `round_dates`, from `round_times`, or the day of a one-day event."""
    if day := _given_date(settings, number):
        return day
    first = start_date(settings)
    return first if first == end_date(settings) else None


def _given_date(settings: Settings, number: int) -> date | None:
    texts = (*settings.round_dates[number - 1 : number], *settings.round_times[number - 1 : number])
    return next(filter(None, map(read_date, texts)), None)


def _plain(text: str) -> str:
    if len(text) > _LONGEST:
        return ""
    bare = _ORDINAL.sub("", _TIME.sub(" ", _WEEKDAY.sub(" ", fold(text))))
    return " ".join(bare.replace(",", " ").split()).strip(". ")


def _day(plain: str) -> date | None:
    days = set()
    for year, month, day in _readings(plain):
        with suppress(ValueError):
            days.add(date(year, month, day))
    return days.pop() if len(days) == 1 else None


def _readings(plain: str) -> list[tuple[int, int, int]]:
    """Return each year, month and day that the text could mean."""
    if match := _YEAR_FIRST.fullmatch(plain):
        return [(int(match[1]), int(match[2]), int(match[3]))]
    if match := _YEAR_LAST.fullmatch(plain):
        first, second, year = int(match[1]), int(match[3]), int(match[4])
        # Nobody who writes dates with dots puts the month first.
        return [(year, second, first)] if match[2] == "." else [(year, second, first), (year, first, second)]
    return [
        (int(match["year"]), month, int(match["day"]))
        for form in _SPELLED
        if (match := form.fullmatch(plain))
        for month, names in enumerate(_MONTH_NAMES, start=1)
        if any(name.startswith(match["month"]) for name in fold(names).split())
    ]
