"""The method of `Event` that shares out the prizes."""

from typing import Any

from swissopt.api.event import arguments
from swissopt.api.event.base import EventBase
from swissopt.api.prizes import payout
from swissopt.reports.json.prizes import prizes_json


class PrizesPart(EventBase):
    def prizes(self, *, section: str | None = None) -> dict[str, Any]:
        """Return the cash and the trophies by player id, with the fund and the working.

        With `section`, they are that section's alone, and final as soon as it has finished.
        """
        found = self._answer(payout(self._store, arguments.optional(arguments.text, "section", section)))
        return prizes_json(found.awards, self._voice)
