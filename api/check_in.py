"""Check-in for the next round."""

from collections.abc import Collection

from swissopt.director.entries import check_in as steps
from swissopt.director.entries.check_in import Roll, no_shows, rolls
from swissopt.formats.store import Outcome, Store
from swissopt.models.players import Player

__all__ = ["Roll", "check_in", "close_check_in", "no_shows", "rolls"]


def check_in(store: Store, players: Collection[str], *, cancel: bool = False) -> Outcome[list[Player]]:
    return store.change(lambda state: steps.check_in(state, players, here=not cancel))


def close_check_in(
    store: Store, *, section: str | None = None, withdraw: bool = False, shown: Collection[str] | None = None
) -> Outcome[list[Player]]:
    return store.change(lambda state: steps.close_check_in(state, section, withdraw, shown))
