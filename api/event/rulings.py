"""The methods of `Event` for bonus and penalty points, and for play-offs."""

from collections.abc import Iterable
from dataclasses import astuple, fields, replace
from fractions import Fraction

import numpy as np
import pandas as pd

from swissopt.api import rulings
from swissopt.api.event import arguments
from swissopt.api.event.base import EventBase
from swissopt.models.messages import msg
from swissopt.models.rulings import Adjustment


class RulingsPart(EventBase):
    def adjust(
        self,
        player: str | int,
        points: float | Fraction | str | None = None,
        reason: str = "",
        *,
        standings_only: bool = False,
        cancel: bool = False,
        section: str | None = None,
    ) -> None:
        """Give a player or a team a bonus, or with negative points a penalty. `cancel` takes back the latest.

        `section` tells apart teams of the same name.
        """
        outcome = rulings.adjust(
            self._store,
            arguments.player("player", player),
            arguments.optional(_typed_points, "points", points),
            reason=arguments.text("reason", reason),
            standings_only=arguments.flag("standings_only", standings_only),
            cancel=arguments.flag("cancel", cancel),
            section=arguments.optional(arguments.text, "section", section),
        )
        self._answer(outcome)

    def adjustments(self) -> pd.DataFrame:
        """Return player, points, reason, round and standings_only for each adjustment, oldest first.

        For a team, `player` is its name.
        """
        outcome = rulings.adjustments(self._store)
        found = self._answer(outcome)
        meant = rulings.entrants(outcome.state.tournament, (each.player for each in found))
        rows = (astuple(replace(each, player=who.typed)) for each, who in zip(found, meant, strict=True))
        return pd.DataFrame(rows, columns=[field.name for field in fields(Adjustment)])

    def playoff(
        self,
        players: Iterable[str | int] | str | int,
        *more: str | int,
        cancel: bool = False,
        section: str | None = None,
    ) -> None:
        """Record the order of tied players or teams, best first, given as a list or one by one."""
        who = [
            *arguments.several(arguments.player, "players", players),
            *arguments.several(arguments.player, "players", more),
        ]
        name = arguments.optional(arguments.text, "section", section)
        self._answer(rulings.playoff(self._store, who, cancel=arguments.flag("cancel", cancel), section=name))


def _typed_points(name: str, value: object) -> str:
    if isinstance(value, str) or (
        isinstance(value, int | float | Fraction | np.integer) and -1e18 < value < 1e18
    ):
        return str(value)
    raise arguments.refusal(name, value, msg("Give a number, such as -0.5."))
