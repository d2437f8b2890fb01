"""Exact pairings for Swiss-system chess tournaments.

The names in `__all__` are the whole public API. The subpackages may change in any release.
"""

from typing import TYPE_CHECKING

from swissopt.models.errors import (
    InputError,
    InvalidPairingError,
    LimitError,
    NoLegalPairingError,
    OutOfTurnError,
    StorageError,
    SwissoptError,
    UnprovenError,
)

__all__ = [
    "Criterion",
    "Event",
    "InputError",
    "InvalidPairingError",
    "LimitError",
    "NoLegalPairingError",
    "OutOfTurnError",
    "StorageError",
    "SwissoptError",
    "UnprovenError",
    "compare",
    "new_tournament",
    "open_tournament",
    "pair",
    "read_trf",
    "standings",
]

if TYPE_CHECKING:
    from swissopt.api.comparing import compare
    from swissopt.api.creation import new_tournament, read_trf
    from swissopt.api.event.core import Event, open_tournament
    from swissopt.api.rows import pair, standings
    from swissopt.solver.rules.criteria import Criterion
else:
    _HOMES = {
        "Criterion": "solver.rules.criteria",
        "Event": "api.event.core",
        "compare": "api.comparing",
        "new_tournament": "api.creation",
        "open_tournament": "api.event.core",
        "pair": "api.rows",
        "read_trf": "api.creation",
        "standings": "api.rows",
    }

    # Every command imports this module, and only some of them should wait for pandas.
    def __getattr__(name: str) -> object:
        from importlib import import_module

        if name not in _HOMES:
            raise AttributeError(f"module 'swissopt' has no attribute {name!r}")
        return getattr(import_module(f"swissopt.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
