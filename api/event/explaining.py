"""The part of `Event` that says why a round was paired as it was."""

from functools import partial
from os import PathLike
from typing import Any

from swissopt.api.event import arguments
from swissopt.api.event.base import EventBase
from swissopt.api.tables import Rows, round_from


class ExplainingPart(EventBase):
    def explain(
        self,
        player: str | int | None = None,
        *,
        round: int | None = None,
        why_not: str | int | None = None,
        proposal: Rows | None = None,
        detail: bool = False,
    ) -> dict[str, Any]:
        """Return what `swissopt explain --json` prints. Give ids or names; `why_not` may also be "bye".

        With no player, explain the whole round, or why the next one cannot be paired. `proposal` is a round
        to judge, as rows with `white` and `black`. In a team event, `player` and `why_not` may also be teams.
        """
        # These load the solver library, for which an event that only keeps results need not wait.
        from swissopt.api import explaining
        from swissopt.reports.json.explanations import explanation_json

        detail = arguments.flag("detail", detail)
        outcome = explaining.explain(
            self._store,
            arguments.optional(arguments.player, "player", player),
            round=arguments.optional(arguments.number, "round", round),
            why_not=arguments.optional(arguments.player, "why_not", why_not),
            proposal=None if proposal is None else partial(round_from, "proposal", proposal),
            detail=detail,
        )
        return explanation_json(self._answer(outcome), detail, self._voice)

    def export_model(self, path: str | PathLike[str], *, round: int | None = None) -> int:
        """Write a round's CP-SAT models and level costs to a new or empty folder. Return their number."""
        from swissopt.api import explaining

        number = arguments.optional(arguments.number, "round", round)
        return self._answer(explaining.export_model(self._store, arguments.path("path", path), round=number))
