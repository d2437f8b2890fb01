"""Lengths of time and times of day, as directors write them. Both are counted in minutes."""

import re
from fractions import Fraction

from swissopt.models.errors import InputError
from swissopt.models.messages import msg

_DAY = 24 * 60


def parse_hours(hours: str | float) -> int:
    """Return the length of one evening or day, from a number of hours or from text such as 2:30."""
    minutes = _typed_minutes(hours.strip()) if isinstance(hours, str) else 60 * hours
    if not 1 <= minutes <= _DAY:
        raise InputError(msg("Write the length of one evening or day, up to 24: such as 3, 2.5 or 2:30."))
    return round(minutes)


def _typed_minutes(text: str) -> int:
    if match := re.fullmatch(r"([0-9]{1,2})[:h]([0-5][0-9])", text):
        return 60 * int(match[1]) + int(match[2])
    # 2.30 is as likely to mean two and a half hours as 2.3.
    if match := re.fullmatch(r"([0-9]{1,2})[.,](15|30|45)h?", text):
        raise InputError(msg("For hours and minutes, write {time}.", time=f"{match[1]}:{match[2]}"))
    match = re.fullmatch(r"([0-9]{1,2}(?:[.,][0-9]{1,4})?)h?", text)
    return int(60 * Fraction(match[1].replace(",", "."))) if match else 0


def parse_start(text: str) -> int:
    if (minutes := time_of_day(text)) is None:
        raise InputError(msg("Write a time such as 19:30 or 7:30pm."))
    return minutes


def time_of_day(text: str) -> int | None:
    """Return the minutes after midnight, or None for a text that is more than a time, or no time."""
    if match := re.fullmatch(r"(0?[1-9]|1[0-2])(?:[:.]([0-5][0-9]))? ?([ap])m", text.strip().lower()):
        return 60 * (int(match[1]) % 12 + 12 * (match[3] == "p")) + int(match[2] or 0)
    match = re.fullmatch(r"([01]?[0-9]|2[0-3])[:.]([0-5][0-9])", text.strip())
    return 60 * int(match[1]) + int(match[2]) if match else None
