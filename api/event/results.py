"""The methods of `Event` that enter results."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import pandas as pd

from swissopt.api import results as api
from swissopt.api.event import arguments
from swissopt.api.event.base import EventBase
from swissopt.api.results import Slip
from swissopt.models.messages import msg
from swissopt.models.rounds import Result


class ResultsPart(EventBase):
    def record(
        self, board: int | str, result: str, *, round: int | str | None = None, section: str | None = None
    ) -> None:
        """Enter a result such as "1-0", "draw" or "postponed", by default in its section's latest round."""
        slip = _slip({"board": board, "result": result}, _round(round), api.read_typed)
        self._answer(api.record(self._store, [slip], arguments.optional(arguments.text, "section", section)))

    def record_many(
        self,
        results: Mapping[Any, str] | pd.DataFrame | Iterable[Mapping[str, Any]],
        *,
        round: int | str | None = None,
        section: str | None = None,
    ) -> None:
        """Enter all of these results or none: a dict from board to result, or rows as `pairings` has them."""
        number = _round(round)
        # Rows may have been through a spreadsheet, so they are read with the caution of a file.
        read = api.read_typed if isinstance(results, Mapping) else api.read_cell
        slips = [_slip(row, number, read) for row in _rows(results) if not _is_bye(row)]
        self._answer(api.record(self._store, slips, arguments.optional(arguments.text, "section", section)))

    def advance(self, player: str | int, *, round: int | str | None = None) -> None:
        """Name who goes on from a drawn game of a knockout."""
        self._answer(api.advance(self._store, arguments.player("player", player), _round(round)))


def _round(value: object) -> int | None:
    return arguments.optional(arguments.integer, "round", value)


def _rows(results: object) -> list[Mapping[Any, Any]]:
    """Return the rows without their empty cells, which a DataFrame fills with one of its several nulls."""
    results = results.to_dict() if isinstance(results, pd.Series) else results
    if isinstance(results, Mapping):
        return [{"board": board, "result": result} for board, result in results.items()]
    given = results.to_dict("records") if isinstance(results, pd.DataFrame) else results
    rows = list(given) if isinstance(given, Iterable) else [given]
    mappings = [row for row in rows if isinstance(row, Mapping)]
    if len(mappings) < len(rows):
        remedy = msg("Give a dict from board to result, or rows that have a board and a result.")
        raise arguments.refusal("results", results, remedy)
    return [{key: cell for key, cell in row.items() if not _is_empty(cell)} for row in mappings]


def _is_empty(cell: Any) -> bool:
    return pd.api.types.is_scalar(cell) and bool(pd.isna(cell))


def _is_bye(row: Mapping[str, object]) -> bool:
    return "white" in row and "black" not in row and "board" not in row


def _slip(row: Mapping[str, object], number: int | None, read: Callable[[str], Result]) -> Slip:
    players = None
    if "white" in row and "black" in row:
        players = arguments.player("white", row["white"]), arguments.player("black", row["black"])
    return Slip(
        arguments.integer("board", row.get("board")),
        read(arguments.text("result", row.get("result"))),
        _round(row.get("round")) if number is None else number,
        players,
    )
