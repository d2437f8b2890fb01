"""Change a tournament's settings without editing its file."""

from collections.abc import Mapping
from typing import Any

from swissopt.director.preparation import configuring
from swissopt.director.preparation.configuring import (
    GONE,
    OVERTAKEN,
    SettingsError,
    grouping_columns,
    own_columns,
)
from swissopt.formats.settings.plain import Plain, plain_settings, spelling_in
from swissopt.formats.store import Outcome, Store
from swissopt.models.messages import warning

__all__ = [
    "GONE",
    "OVERTAKEN",
    "Plain",
    "SettingsError",
    "change_table",
    "configure",
    "grouping_columns",
    "own_columns",
    "plain_settings",
    "spelling_in",
]


def configure(store: Store, changes: Mapping[str, Any], seen: Plain | None = None) -> Outcome[bool]:
    """Change these keys, unless one of them has changed since the caller read the settings as `seen`."""
    outcome = store.change(lambda state: configuring.configure(state, changes, seen))
    wanted = outcome.state.tournament.settings
    has_file = wanted.variant or any(own.variant for own in wanted.sections)
    if has_file and plain_settings(store.read().tournament.settings) != plain_settings(wanted):
        overruled = warning(
            "A rules file has points or an acceleration of its own. They count wherever the settings give "
            "none, or the usual value."
        )
        return outcome._replace(messages=(*outcome.messages, overruled))
    return outcome


def change_table(
    store: Store, key: str, seen: Plain | None, changes: Mapping[str, Any] | None
) -> Outcome[bool]:
    """Add (no `seen`), change or remove (no `changes`) one table of a list, such as a prize."""
    return store.change(lambda state: configuring.change_table(state, key, seen, changes))
