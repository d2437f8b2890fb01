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
    "open_tournament",
]

if TYPE_CHECKING:
    from swissopt.api.event.core import Event, open_tournament
    from swissopt.solver.rules.criteria import Criterion
else:
    # Every command imports this module, and only some of them should wait for pandas.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'swissopt' has no attribute {name!r}")
        if name == "Criterion":
            from swissopt.solver.rules.criteria import Criterion

            return Criterion
        from swissopt.api.event import core as event

        return getattr(event, name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
