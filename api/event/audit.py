"""The methods of `Event` that say where it stands, and whether it is sound."""

from typing import Any

from swissopt.api import accepting, audit
from swissopt.api.event import arguments
from swissopt.api.event.base import EventBase
from swissopt.models.messages import ENGLISH
from swissopt.reports.json.audit import audit_json, status_json


class AuditPart(EventBase):
    def status(self, *, section: str | None = None) -> dict[str, Any]:
        """Return what `swissopt status --json` prints. Its warnings are in it, and are not given again."""
        return status_json(
            audit.status(self._store, arguments.optional(arguments.text, "section", section)), ENGLISH
        )

    def check(self, *, confirm: bool = False, accept: bool = False) -> dict[str, Any]:
        """Return what `swissopt check --json` prints. `confirm` first enters hand edits in the trail."""
        confirm, accept = arguments.flag("confirm", confirm), arguments.flag("accept", accept)
        if confirm:
            self._answer(audit.confirm(self._store))
        if accept:
            accepting.accept(self._store)
        return audit_json(audit.check(self._store), ENGLISH)
