"""Pair and rank straight from a program's rows. Nothing is kept between calls."""

from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd

from swissopt.api.creation import Listener, in_memory, state_from
from swissopt.api.event.core import Event
from swissopt.api.tables import Rows
from swissopt.models.messages import Message


def pair(
    players: Rows, games: Rows = (), *, allow: Iterable[str] = (), warn: Listener = None, **settings: Any
) -> pd.DataFrame:
    """Return the round that follows these games, as `Event.pairings` does.

    `settings` are the keys of `tournament.toml`. `allow` names the hard constraints that may be broken if
    there is no other way. Warnings go to `warn`, or else to Python's `warnings`.
    """
    return _event(players, games, settings, warn).pair(allow=allow, dry_run=True)


def standings(players: Rows, games: Rows, *, warn: Listener = None, **settings: Any) -> pd.DataFrame:
    """Return the standings after these games, as `Event.standings` does."""
    return _event(players, games, settings, warn).standings()


def _event(players: Rows, games: Rows, settings: Mapping[str, object], warn: Listener) -> Event:
    heard: list[Message] = []
    return in_memory(state_from(players, games, settings, heard.append), heard, warn)
