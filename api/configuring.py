"""Change a tournament's settings without editing its file."""

from collections.abc import Mapping
from typing import Any

from swissopt.director.preparation import configuring
from swissopt.director.preparation.configuring import SettingsError, own_columns
from swissopt.formats.settings.plain import Plain, plain_settings, spelling_in
from swissopt.formats.store import Outcome, Store

__all__ = ["Plain", "SettingsError", "change_table", "configure", "own_columns", "plain_settings", "spelling_in"]


def configure(store: Store, changes: Mapping[str, Any], seen: Plain | None = None) -> Outcome[bool]:
    """Change these keys, unless one of them has changed since the caller read the settings as `seen`."""
    return store.change(lambda state: configuring.configure(state, changes, seen))


def change_table(store: Store, key: str, seen: Plain | None, changes: Mapping[str, Any] | None) -> Outcome[bool]:
    """Add (no `seen`), change or remove (no `changes`) one table of a list, such as a prize."""
    return store.change(lambda state: configuring.change_table(state, key, seen, changes))
