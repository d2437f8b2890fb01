"""Frozen records of a tournament, its history table, and each player's state derived from it."""

from swissopt.models.folder_code import guard_imports

# Every way into swissopt loads this package before it loads any other library.
guard_imports()
