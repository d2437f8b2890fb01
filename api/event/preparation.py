"""The part of `Event` that serves before round 1: the plan, the announcement and quads."""

from collections.abc import Callable
from numbers import Real
from os import PathLike
from typing import Any, TypeVar

from swissopt.api import preparation, starting
from swissopt.api.event import arguments
from swissopt.api.event.base import EventBase
from swissopt.models.errors import InputError
from swissopt.models.limits import MAX_PLAYERS, MAX_ROUNDS
from swissopt.models.messages import msg
from swissopt.reports.json.plan import plan_json
from swissopt.reports.terminal.announcement import announcement_text

T = TypeVar("T")


class PreparationPart(EventBase):
    def plan(
        self,
        hours: float | str,
        *,
        players: int | str | None = None,
        time_control: str | None = None,
        start: str | None = None,
        rounds: int | str | None = None,
        section: str | None = None,
    ) -> dict[str, Any]:
        """Return what `swissopt plan --json` prints. What is left out comes from the tournament."""
        outcome = preparation.plan(
            self._store,
            _booked(hours),
            players=_within("players", players, 2, MAX_PLAYERS),
            time_control=arguments.optional(arguments.text, "time_control", time_control),
            start=arguments.optional(_start, "start", start),
            rounds=_within("rounds", rounds, 1, MAX_ROUNDS),
            section=arguments.optional(arguments.text, "section", section),
        )
        return plan_json(self._answer(outcome), self._voice)

    def announce(self, path: str | PathLike[str] | None = None) -> str:
        """Return the announcement as text, and warn of what it lacks.

        The page with the entry form is written to `path`, or else into the tournament's folder if it has one.
        """
        outcome = preparation.announce(
            self._store, arguments.optional(arguments.path, "path", path), self._voice
        )
        return announcement_text(self._answer(outcome).announcement, self._voice)

    def quads(self, *, section: str | None = None) -> dict[str, list[str]]:
        """Split a section that has not started into round robins of four. Return each new section's ids."""
        outcome = starting.quads(self._store, arguments.optional(arguments.text, "section", section))
        return {name: [player.id for player in players] for name, players in self._answer(outcome).items()}


def _booked(hours: object) -> int:
    if isinstance(hours, bool) or not isinstance(hours, Real | str):
        raise arguments.refusal("hours", hours, msg("Give a number of hours, or text such as 2:30."))
    return _parsed("hours", hours, preparation.parse_hours)


def _start(name: str, value: object) -> int:
    return _parsed(name, arguments.text(name, value), preparation.parse_start)


def _parsed(name: str, value: Any, parse: Callable[[Any], T]) -> T:
    try:
        return parse(value)
    except InputError as error:
        raise arguments.refusal(name, value, error.message) from None


def _within(name: str, value: object, least: int, most: int) -> int | None:
    number = arguments.optional(arguments.integer, name, value)
    if number is not None and not least <= number <= most:
        raise arguments.refusal(
            name, value, msg("Give a whole number from {least} to {most:,}.", least=least, most=most)
        )
    return number
