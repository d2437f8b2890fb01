"""The tables of a comparison, and how a played tournament is spelled in each.

Every table goes tournament by tournament, and within one cell by cell. A place counts these steps from zero.
"""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, cast

from swissopt.research.measuring.metrics import METRICS
from swissopt.research.playing.rows import GAME_COLUMNS, PLAYER_COLUMNS
from swissopt.research.playing.simulation import Played
from swissopt.research.reading.scenario import Scenario

Values = Mapping[str, float | None]
Block = list[bytes]  # the rows of one place, each without the tournament's number and the cell's names

RESULTS, TIMES = "tournaments", "timing"
RAW = {"players": PLAYER_COLUMNS, "games": GAME_COLUMNS}
TIMED = "solve_seconds"

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
# Some spreadsheets start a new cell at a semicolon, even inside quotes.
_FORMULA = r"(?='*[\s\"]*[=+\-@](?![\d.]*$))"
_UNGUARDED, _GUARDED = re.compile(f"(^|;){_FORMULA}"), re.compile(f"(^|;)'{_FORMULA}")


class Label(NamedTuple):
    """A cell's names, and the digest by which its rows are recognized under any names."""

    variant: str
    sweep: dict[str, str]
    digest: str


@dataclass(frozen=True)
class Layout:
    cells: tuple[Label, ...]
    metrics: tuple[str, ...]

    @cached_property
    def swept(self) -> list[str]:
        return list(dict.fromkeys(key for cell in self.cells for key in cell.sweep))

    @cached_property
    def _names(self) -> list[bytes]:
        return [spelled([c.variant, *(c.sweep.get(key) for key in self.swept)]) for c in self.cells]

    def columns(self, table: str) -> Sequence[str]:
        return {RESULTS: ("failed", "failed_round", *self.metrics), TIMES: (TIMED,), **RAW}[table]

    def heading(self, table: str) -> bytes:
        return spelled(["tournament", "variant", *self.swept, *self.columns(table)]) + b"\n"

    def prefix(self, place: int) -> bytes:
        """How each row of this place begins."""
        index, cell = divmod(place, len(self.cells))
        return b"%d,%s," % (index + 1, self._names[cell])

    def block(self, table: str, played: Played) -> Block:
        rows: Iterable[Mapping[str, object]] = getattr(played, table) if table in RAW else [played.values]
        columns = self.columns(table)
        return [spelled(row.get(column) for column in columns) for row in rows]

    def values(self, table: str, row: bytes) -> Values:
        """Read a row of numbers back. Anything else raises a ValueError."""
        cells = zip(self.columns(table), row.split(b","), strict=True)
        return {column: float(text) if text else None for column, text in cells}


def layout_of(scenario: Scenario) -> Layout:
    own = [metric.name for cell in scenario.cells for metric in cell.metrics]
    return Layout(
        tuple(Label(cell.variant, dict(cell.sweep), cell.digest) for cell in scenario.cells),
        tuple(name for name in dict.fromkeys([*METRICS, *own]) if name != TIMED),
    )


def spelled(cells: Iterable[object]) -> bytes:
    """Write a row that stays on one line and that no spreadsheet runs."""
    texts = [_text(cell) for cell in cells]
    if texts == [""]:
        return b""  # the csv module would quote a lone blank
    line = io.StringIO()
    csv.writer(line, lineterminator="").writerow(texts)
    return line.getvalue().encode()


def _text(cell: object) -> str:
    if isinstance(cell, str):
        return _UNGUARDED.sub(r"\1'", _CONTROL.sub(" ", cell))
    # This is the shortest text that reads back as the same number.
    return "" if cell is None else repr(float(cast(float, cell))).removesuffix(".0")


def unguarded(text: str) -> str:
    """Take away the marks that keep a spreadsheet from running a text."""
    return _GUARDED.sub(r"\1", text)
