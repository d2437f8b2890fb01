"""Goes once nobody imports it."""

from swissopt.systems.event.repair import repaired_round

__all__ = ["repaired_round"]
