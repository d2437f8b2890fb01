"""`slips/01.jsonl`: who handed in each result of a round, a line of JSON for each.

These are not corrections, so they stay out of `corrections.csv`, which `check` holds the rounds against.
"""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from swissopt.formats.store import Archive, Filing
from swissopt.models.rounds import Result


class FiledSlip(NamedTuple):
    id: str
    time: str  # ISO 8601
    board: int
    white: str
    black: str
    was: Result
    now: Result
    helper: str | None  # None for the director


def filed_slips(archive: Archive, number: int, holding: str = "") -> Iterator[FiledSlip]:
    """Yield a round's slips, oldest first. A damaged line is passed over, since it must not stop a round.

    Only the lines `holding` that text are parsed, which keeps the search for one id quick.
    """
    wanted = holding.encode(errors="replace")
    for line in (line for line in archive.get(_name(number), b"").splitlines() if wanted in line):
        with suppress(ValueError, TypeError):
            slip = FiledSlip(**json.loads(line))
            if all(
                isinstance(text, str)
                for text in (slip.id, slip.time, slip.white, slip.black, slip.helper or "")
            ):
                yield slip._replace(was=Result(slip.was), now=Result(slip.now))


def slip_filing(archive: Archive, number: int, slip: FiledSlip) -> Filing:
    """Return the round's file with one more slip."""
    lines = archive.get(_name(number), b"").splitlines()
    line = json.dumps(slip._asdict(), ensure_ascii=False).encode()
    return {_name(number): b"\n".join([*lines, line, b""])}


def _name(number: int) -> str:
    return f"slips/{number:02}.jsonl"
