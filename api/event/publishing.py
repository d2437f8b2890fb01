"""The methods of `Event` that make pages and files for others to read."""

from os import PathLike
from typing import Any

from swissopt.api import publishing
from swissopt.api.event import arguments
from swissopt.api.event.base import EventBase


class PublishingPart(EventBase):
    def report(
        self,
        path: str | PathLike[str] | None = None,
        *,
        round: int | None = None,
        section: str | None = None,
        why: bool | None = None,
    ) -> str:
        """Return the report's HTML. It is also written to `path`, or else to a folder's report.html.

        One `section` of several goes to a file of its own, such as report-Open.html.
        `why` adds the reasons for each board, which by default only a round of up to 400 players gets.
        """
        outcome = publishing.report(
            self._store,
            self._voice,
            arguments.optional(arguments.path, "path", path),
            round=arguments.optional(arguments.number, "round", round),
            section=arguments.optional(arguments.text, "section", section),
            why=arguments.optional(arguments.flag, "why", why),
        )
        return self._answer(outcome)

    def export_crosstable(
        self, path: str | PathLike[str], *, round: int | None = None, section: str | None = None
    ) -> None:
        """Save every player's rounds as a .csv or .xlsx file."""
        file, number = arguments.path("path", path), arguments.optional(arguments.number, "round", round)
        name = arguments.optional(arguments.text, "section", section)
        self._answer(publishing.export_crosstable(self._store, file, self._voice, round=number, section=name))

    def schedule(self, path: str | PathLike[str] | None = None) -> dict[str, Any]:
        """Return all the rounds of a round robin. They are also written to `path`, as a page."""
        from swissopt.reports.json.schedule import schedule_json

        outcome = publishing.schedule(
            self._store, self._voice, arguments.optional(arguments.path, "path", path)
        )
        return schedule_json(outcome.state.tournament, self._answer(outcome))

    def export_trf(
        self,
        path: str | PathLike[str] | None = None,
        *,
        edition: str | int = "2026",
        keep_unicode: bool = False,
        section: str | None = None,
    ) -> str:
        """Return a FIDE report file of edition 2026 or 16. It is also written to `path`."""
        named = str(edition) if isinstance(edition, int) and edition in (2026, 16) else edition
        outcome = publishing.export_trf(
            self._store,
            arguments.optional(arguments.path, "path", path),
            edition="16" if arguments.choice("edition", named, ("2026", "16")) == "16" else "2026",
            keep_unicode=arguments.flag("keep_unicode", keep_unicode),
            section=arguments.optional(arguments.text, "section", section),
        )
        return self._answer(outcome).text
