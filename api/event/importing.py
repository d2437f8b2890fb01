"""The part of `Event` that takes entries from a newer list."""

from collections.abc import Mapping, Sequence
from os import PathLike

from swissopt.api import importing
from swissopt.api.event import arguments
from swissopt.api.event.base import EventBase
from swissopt.api.tables import choices_from
from swissopt.director.importing.plan import ImportPlan
from swissopt.formats.intake.brought_list import read_brought_list


class ImportingPart(EventBase):
    def import_players(
        self,
        file: str | PathLike[str],
        *,
        map: Mapping[str, str | Sequence[str]] | Sequence[str] | None = None,
        encoding: str | None = None,
        dry_run: bool = False,
    ) -> ImportPlan:
        """Add the new players of an entry list, update the others, and return what was done.

        Nobody is removed and no cell is cleared. `map` is as for `new_tournament`.
        """
        step = importing.plan_import if arguments.flag("dry_run", dry_run) else importing.import_players
        brought = read_brought_list(
            arguments.path("file", file),
            self._tell,
            choices_from(map),
            encoding=arguments.optional(arguments.text, "encoding", encoding),
            teams=importing.teams_in(self._store),
        )
        return self._answer(step(self._store, brought))
