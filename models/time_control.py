"""A time control, read from the ways in which directors write one."""

import re
from dataclasses import dataclass

from swissopt.models.errors import InputError

MOVES = 60  # the length of game that a timetable allows for

# PGN and TRF give the base in seconds, so 180+2 is as likely to mean three minutes as three hours.
_MAY_BE_SECONDS = 180

_NUMBER = r"([0-9]{1,5})(?![0-9])"
_MINUTES = r"(?:\s*(minutes?|mins?\.?|m|λεπτ[αά]|'(?!')))?"
_SECONDS = r"""(?:\s*(?:seconds?|secs?\.?|s(?!d)|δευτερ[οό]λεπτα|''|"))?(?:\s*(?:/|per|a)\s*move)?"""
_PARTS = {
    "moves": re.compile(rf"{_NUMBER}\s*(?:/|moves in)\s*{_NUMBER}{_MINUTES}"),
    "rest": re.compile(rf"(?:game|g|sd)\s*(?:/|in)?\s*{_NUMBER}{_MINUTES}"),
    "delay": re.compile(
        rf"\+?\s*(?:(?:delay|d)\s*/?\s*{_NUMBER}{_SECONDS}|{_NUMBER}{_SECONDS}\s*delay(?!\s*/?\s*[0-9]))"
    ),
    "increment": re.compile(
        rf"(?:\+?\s*(?:increment|inc|i)\s*/?|[+|])\s*{_NUMBER}{_SECONDS}(?:\s*(?:increment|inc)$)?"
    ),
    "bare": re.compile(rf"{_NUMBER}{_MINUTES}"),
}
_GAP = re.compile(r"[\s,;]*")
_PLAIN_QUOTES = str.maketrans("’′΄”″", "'''\"\"")


@dataclass(frozen=True, slots=True)
class TimeControl:
    minutes: int  # for the whole game, or for what is left of it after `periods`
    increment: int = 0  # seconds a move
    delay: int = 0
    periods: tuple[tuple[int, int], ...] = ()  # (moves, minutes)

    @property
    def player_minutes(self) -> int:
        """The most that one player can use in 60 moves, over which a second a move makes a minute."""
        return self.minutes + sum(minutes for _, minutes in self.periods) + self.increment + self.delay

    @property
    def game_minutes(self) -> int:
        return 2 * self.player_minutes

    @property
    def in_words(self) -> str:
        parts = [f"{moves} moves in {_count(minutes, 'minute')}" for moves, minutes in self.periods]
        parts.append(f"{_count(self.minutes, 'minute')} {'for the rest of the game' if parts else 'each'}")
        text = ", then ".join(parts)
        if self.delay:
            return f"{text}, with a delay of {_count(self.delay, 'second')} a move"
        return f"{text}, plus {_count(self.increment, 'second')} a move" if self.increment else text

    def __str__(self) -> str:
        parts = [f"{moves}/{minutes}" for moves, minutes in self.periods]
        parts.append(f"{'SD' if parts else 'G'}/{self.minutes}")
        bonus = f" d{self.delay}" if self.delay else f"+{self.increment}" if self.increment else ""
        return " ".join(parts) + bonus


def parse_time_control(text: str) -> TimeControl:
    try:
        return _control(_parts(text))
    except ValueError as error:
        raise InputError(f"The time control {text[:60]!r} cannot be used. {error}") from None


def _parts(text: str) -> list[tuple[str, re.Match[str]]]:
    rest, found = text.lower().translate(_PLAIN_QUOTES).strip(), []
    while rest := _GAP.sub("", rest, count=1):
        for kind, pattern in _PARTS.items():
            if match := pattern.match(rest):
                found.append((kind, match))
                rest = rest[match.end() :]
                break
        else:
            raise ValueError(_SPELLINGS)
    return found


_SPELLINGS = "Write it like G/25 d5 (a delay), G/90+30 or 15+10 (an increment), or 40/90 SD/30 +30."


def _control(parts: list[tuple[str, re.Match[str]]]) -> TimeControl:
    periods: list[tuple[int, int]] = []
    minutes: int | None = None
    bonuses = set()
    for place, (kind, match) in enumerate(parts):
        number = int(match[1] or match[2])
        if kind in ("delay", "increment"):
            if place == 0 or parts[place - 1][0] in ("delay", "increment"):
                raise ValueError(f"Give one increment or delay, after the minutes. {_SPELLINGS}")
            bonuses.add((kind, number))
        elif minutes is not None:
            if kind != "bare":
                raise ValueError(f"Only the last period can be for the rest of the game. {_SPELLINGS}")
            raise ValueError(
                f"Say what {number} is: write +{number} for an increment, d{number} for a delay."
            )
        elif kind == "moves":
            periods.append(_period(number, int(match[2])))
        else:
            if kind == "bare" and not match[2]:
                _require_minutes(number, is_alone=len(parts) == 1)
            minutes = number
    if minutes is None:
        ending = "It does not say how the game ends, as SD/30 does. " if periods else ""
        raise ValueError(ending + _SPELLINGS)
    if not minutes:
        raise ValueError("Give each player a minute at least.")
    if len(bonuses) > 1:
        raise ValueError("Give one increment or delay for the whole game.")
    seconds = dict(bonuses)
    return TimeControl(minutes, seconds.get("increment", 0), seconds.get("delay", 0), tuple(periods))


def _period(moves: int, minutes: int) -> tuple[int, int]:
    if not (0 < moves <= MOVES and minutes):
        raise ValueError(
            f"A period has its moves first, from 1 to {MOVES}, and then its minutes. {_SPELLINGS}"
        )
    return moves, minutes


def _require_minutes(number: int, is_alone: bool) -> None:
    if is_alone or number >= _MAY_BE_SECONDS:
        raise ValueError(f"{number} could be minutes or seconds. Write the minutes after G/, as in G/90+30.")


def _count(number: int, unit: str) -> str:
    return f"{number} {unit}" if number == 1 else f"{number} {unit}s"
