"""Make many records at once: a column at a time, and with no garbage collection in between."""

import gc
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import MISSING, fields
from functools import cache
from itertools import repeat
from typing import Any, TypeVar

_Record = TypeVar("_Record")


def from_columns(kind: type[_Record], count: int, **columns: Iterable[object]) -> list[_Record]:
    """Return `count` records of a dataclass that has slots and no `__post_init__`.

    A field without a column takes its default. The constructor of a frozen class makes a slow call for each
    field of each record, so filling one slot of all the records at a time takes half as long.
    """
    records = list(map(object.__new__, repeat(kind, count)))
    for name, values in (_defaults(kind) | columns).items():  # type: ignore[arg-type]
        deque(map(getattr(kind, name).__set__, records, values), maxlen=0)
    return records


@contextmanager
def uncollected() -> Iterator[None]:
    """Hold the cycle collector back during short work that makes many objects and no cycles.

    It would walk every object of the process again and again, so that the time grows faster than the field.
    """
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@cache
def _defaults(kind: Any) -> dict[str, Iterable[object]]:
    return {field.name: repeat(field.default) for field in fields(kind) if field.default is not MISSING}
