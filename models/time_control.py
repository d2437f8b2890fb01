"""A time control, read from the ways in which directors write one."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from swissopt.models.errors import InputError
from swissopt.models.messages import Message, joined, msg, plural, sentences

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
_SPELLINGS = msg("Write it like G/25 d5 (a delay), G/90+30 or 15+10 (an increment), or 40/90 SD/30 +30.")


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
    def in_words(self) -> Message:
        """The control as a list of its parts, each of which is a label that stands by itself."""
        return joined([*self._periods_in_words(), self._bonus_in_words()])

    def _periods_in_words(self) -> Iterator[Message]:
        if not self.periods:
            yield plural("{count} minute each", "{count} minutes each", self.minutes)
            return
        (moves, minutes), *later = self.periods
        yield plural(
            "{moves} moves in {count} minute", "{moves} moves in {count} minutes", minutes, moves=moves
        )
        for moves, minutes in later:
            yield plural(
                "then {moves} moves in {count} minute",
                "then {moves} moves in {count} minutes",
                minutes,
                moves=moves,
            )
        yield plural(
            "then {count} minute for the rest of the game",
            "then {count} minutes for the rest of the game",
            self.minutes,
        )

    def _bonus_in_words(self) -> Message | None:
        if self.delay:
            return plural(
                "with a delay of {count} second a move", "with a delay of {count} seconds a move", self.delay
            )
        if self.increment:
            return plural("plus {count} second a move", "plus {count} seconds a move", self.increment)
        return None

    def __str__(self) -> str:
        parts = [f"{moves}/{minutes}" for moves, minutes in self.periods]
        parts.append(f"{'SD' if parts else 'G'}/{self.minutes}")
        bonus = f" d{self.delay}" if self.delay else f"+{self.increment}" if self.increment else ""
        return " ".join(parts) + bonus


def parse_time_control(text: str) -> TimeControl:
    try:
        return _control(_parts(text))
    except InputError as error:
        heading = msg("The time control {text!r} cannot be used.", text=text[:60])
        raise InputError(sentences(heading, error.message)) from None


def _parts(text: str) -> list[tuple[str, re.Match[str]]]:
    rest, found = text.lower().translate(_PLAIN_QUOTES).strip(), []
    while rest := _GAP.sub("", rest, count=1):
        for kind, pattern in _PARTS.items():
            if match := pattern.match(rest):
                found.append((kind, match))
                rest = rest[match.end() :]
                break
        else:
            raise InputError(_SPELLINGS)
    return found


def _control(parts: list[tuple[str, re.Match[str]]]) -> TimeControl:
    periods: list[tuple[int, int]] = []
    minutes: int | None = None
    bonuses = set()
    for place, (kind, match) in enumerate(parts):
        number = int(match[1] or match[2])
        if kind in ("delay", "increment"):
            if place == 0 or parts[place - 1][0] in ("delay", "increment"):
                raise _misspelled(msg("Give one increment or delay, after the minutes."))
            bonuses.add((kind, number))
        elif minutes is not None:
            if kind != "bare":
                raise _misspelled(msg("Only the last period can be for the rest of the game."))
            raise InputError(
                msg(
                    "Say what {number} is: write +{number} for an increment, d{number} for a delay.",
                    number=number,
                )
            )
        elif kind == "moves":
            periods.append(_period(number, int(match[2])))
        else:
            if kind == "bare" and not match[2]:
                _require_minutes(number, is_alone=len(parts) == 1)
            minutes = number
    if minutes is None:
        raise _misspelled(msg("It does not say how the game ends, as SD/30 does.") if periods else None)
    if not minutes:
        raise InputError(msg("Give each player a minute at least."))
    if len(bonuses) > 1:
        raise InputError(msg("Give one increment or delay for the whole game."))
    seconds = dict(bonuses)
    return TimeControl(minutes, seconds.get("increment", 0), seconds.get("delay", 0), tuple(periods))


def _period(moves: int, minutes: int) -> tuple[int, int]:
    if not (0 < moves <= MOVES and minutes):
        raise _misspelled(
            msg("A period has its moves first, from 1 to {most}, and then its minutes.", most=MOVES)
        )
    return moves, minutes


def _require_minutes(number: int, is_alone: bool) -> None:
    if is_alone or number >= _MAY_BE_SECONDS:
        raise InputError(
            msg(
                "{number} could be minutes or seconds. Write the minutes after G/, as in G/90+30.",
                number=number,
            )
        )


def _misspelled(reason: Message | None) -> InputError:
    return InputError(sentences(reason, _SPELLINGS))
