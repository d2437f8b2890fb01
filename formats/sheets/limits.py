"""How large a table may be, whatever kind of file holds it."""

from collections.abc import Iterable

from swissopt.models.errors import LimitError
from swissopt.models.limits import MAX_FILE_BYTES, MAX_PLAYERS
from swissopt.models.messages import msg

MAX_ROWS = 10 * MAX_PLAYERS
MAX_COLUMNS = 1024
MAX_CELLS = 500_000
MAX_UNPACKED_BYTES = 2 * MAX_FILE_BYTES


def check_extent(name: str, rows: int, columns: int) -> None:
    if rows > MAX_ROWS or columns > MAX_COLUMNS:
        raise LimitError(
            msg(
                "{file} is past the limit of {rows:,} rows or {columns:,} columns.",
                file=name,
                rows=MAX_ROWS,
                columns=MAX_COLUMNS,
            )
        )


def check_unpacked_size(name: str, sizes: Iterable[int]) -> None:
    if sum(sizes) > MAX_UNPACKED_BYTES:
        raise _too_much(name)


def check_cell_count(name: str, cells: int) -> None:
    if cells > MAX_CELLS:
        raise _too_much(name)


def _too_much(name: str) -> LimitError:
    return LimitError(
        msg(
            "{file} unpacks to more than the limit of {megabytes} MB or {cells:,} cells.",
            file=name,
            megabytes=MAX_UNPACKED_BYTES // 2**20,
            cells=MAX_CELLS,
        )
    )
