"""Goes once nobody imports it."""

from swissopt.systems.knockout.bracket import winner_of

__all__ = ["winner_of"]
