"""The methods of `Event` that write the US Chess rating report and PGN headers."""

from os import PathLike

from swissopt.api import exporting
from swissopt.api.event import arguments
from swissopt.api.event.base import EventBase


class ExportingPart(EventBase):
    def export_uschess(
        self, folder: str | PathLike[str] | None = None, *, provisional: bool = False
    ) -> dict[str, bytes]:
        """Return the three files of a US Chess rating report, by name. They are also written into `folder`.

        It waits for every result, unless `provisional` asks for a report without the unfinished games.
        """
        outcome = exporting.export_uschess(
            self._store,
            arguments.optional(arguments.path, "folder", folder),
            provisional=arguments.flag("provisional", provisional),
        )
        return self._answer(outcome).files

    def export_pgn(
        self, path: str | PathLike[str] | None = None, *, round: int | None = None, section: str | None = None
    ) -> str:
        """Return the PGN headers of a round, by default the latest. They are also written to `path`."""
        outcome = exporting.export_pgn(
            self._store,
            arguments.optional(arguments.path, "path", path),
            round=arguments.optional(arguments.number, "round", round),
            section=arguments.optional(arguments.text, "section", section),
        )
        return self._answer(outcome).text
