"""The records that tell a rating officer where and when an event was played, and under whom."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import date

from swissopt.formats.trf.source import Source, printable
from swissopt.models.dates import end_date, read_date, round_date, start_date
from swissopt.models.errors import InputError
from swissopt.models.limits import MAX_ROUNDS
from swissopt.models.settings import Settings
from swissopt.models.time_control import parse_time_control
from swissopt.models.tournament import Tournament

_FIRST_DATE, _DATE_WIDTH = 91, 10  # record 132 has each date above its round's results
_SHORT_DATE = re.compile(r"([0-9]{2})([-./][0-9]{2}[-./][0-9]{2})")
_YEAR_LAST = re.compile(r"([0-9]{1,2})/([0-9]{1,2})/([0-9]{4})")


def description_records(tournament: Tournament, old: bool) -> Iterator[tuple[str, str]]:
    """Yield the code and text of each record that the settings supply, except the round dates."""
    settings = tournament.settings
    federation = settings.federation
    records = [
        ("022", settings.city),
        ("032", federation.upper() if is_federation(federation) else federation),
        ("042", _long(start_date(settings))),
        ("052", _long(end_date(settings))),
        ("102", settings.arbiter),
        *(("112", deputy) for deputy in settings.deputy_arbiters),
        ("122", settings.time_control),
        ("222", "" if old else time_control_code(settings)),
    ]
    return ((code, text) for code, text in records if text.strip())


def round_dates_record(tournament: Tournament) -> Iterator[str]:
    days = round_days(tournament.settings, len(tournament.rounds))
    if any(days):
        cells = (f"{day:%y/%m/%d}" if day else "" for day in days)
        yield ("132".ljust(_FIRST_DATE) + "".join(cell.ljust(_DATE_WIDTH) for cell in cells)).rstrip()


def round_days(settings: Settings, paired: int) -> list[date | None]:
    """Return the day of each round that a report covers."""
    count = max(paired, settings.rounds or min(len(settings.round_dates), MAX_ROUNDS))
    return [round_date(settings, number) for number in range(1, count + 1)]


def is_federation(text: str) -> bool:
    return re.fullmatch("[A-Za-z]{3}", text) is not None


def time_control_code(settings: Settings) -> str:
    return settings.time_control_code or encoded_time_control(settings.time_control)


def encoded_time_control(text: str) -> str:
    """Return a time control in seconds, or nothing if it is unclear or has a delay, which has no code."""
    with suppress(InputError):
        control = parse_time_control(text)
        if not control.delay:
            periods = [f"{moves}/{minutes * 60}" for moves, minutes in control.periods]
            bonus = f"+{control.increment}" if control.increment else ""
            return ":".join(period + bonus for period in [*periods, str(control.minutes * 60)])
    return ""


def with_description(source: Source, settings: Settings) -> Settings:
    """Return the settings with what these records say. A date that is unclear is kept as it was written."""

    def texts(code: str) -> tuple[str, ...]:
        return tuple(filter(None, (printable(record.value) for record in source.records(code))))

    def text(code: str) -> str:
        return next(iter(texts(code)), "")

    first, last = _in_one_order([text("042"), text("052")])
    days, code = _round_dates(source, read_date(first) or read_date(last)), text("222")
    return replace(
        settings,
        city=text("022"),
        federation=text("032"),
        date=first or next(iter(days), ""),
        end_date=last,
        arbiter=text("102"),
        deputy_arbiters=texts("112"),
        time_control=text("122"),
        # A code that follows from the text is not kept, so that it cannot outlive a change of the text.
        time_control_code="" if not code or code == encoded_time_control(text("122")) else code,
        round_dates=() if {*days, first} == {last} else days,  # a one-day event needs no list
    )


def _long(day: date | None) -> str:
    return day.isoformat().replace("-", "/") if day else ""


def _in_one_order(texts: list[str]) -> list[str]:
    """One program wrote both dates, so 24/09/2010 shows that 02/10/2010 has its day first too."""
    matches = [match for text in texts if (match := _YEAR_LAST.fullmatch(text))]
    forms = [
        form
        for month, form in ((2, r"\3-\2-\1"), (1, r"\3-\1-\2"))
        if all(int(match[month]) <= 12 for match in matches)
    ]
    days = (read_date(_YEAR_LAST.sub(forms[0], text) if len(forms) == 1 else text) for text in texts)
    return [day.isoformat() if day else text for day, text in zip(days, texts, strict=True)]


def _round_dates(source: Source, near: date | None) -> tuple[str, ...]:
    line = next((record.text for record in source.records("132") if record.value), "")
    words = list(re.finditer(r"(?<=\s)\S+", line[: _FIRST_DATE + MAX_ROUNDS * _DATE_WIDTH]))
    if not words:
        return ()
    # The column tells the round, since a round may have no date. Some programs are a column off.
    places = [round((word.start() - _FIRST_DATE) / _DATE_WIDTH) for word in words]
    if places[0] < 0 or len(set(places)) < len(places):
        places = list(range(len(words)))
    found = {place: _round_day(printable(word[0]), near) for place, word in zip(places, words, strict=True)}
    return tuple(found.get(place, "") for place in range(places[-1] + 1))


def _round_day(text: str, near: date | None) -> str:
    """A short date has its year first. One that then lies years from the event was written otherwise."""
    day = read_date(text)
    if short := _SHORT_DATE.fullmatch(text):
        years = range(near.year - 1, near.year + 2) if near else range(2000, 2100)
        day = next((read_date(f"{year}{short[2]}") for year in years if year % 100 == int(short[1])), None)
    return day.isoformat() if day else text
