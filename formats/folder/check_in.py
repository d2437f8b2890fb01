"""`check-in.json`: who has reported to the desk, and for which round."""

import json
from collections.abc import Mapping
from contextlib import suppress

from swissopt.formats.store import Filing, State

NAME = "check-in.json"


def ticks_in(state: State) -> dict[str, int]:
    """Return the round that each player checked in for, by id. A damaged file checks nobody in."""
    with suppress(ValueError, TypeError, LookupError, RecursionError):
        return dict(json.loads(state.archive.get(NAME, b""))["here"])
    return {}


def filing_for(ticks: Mapping[str, int]) -> Filing:
    return {NAME: json.dumps({"here": ticks}, indent=1, sort_keys=True).encode() + b"\n" if ticks else None}
