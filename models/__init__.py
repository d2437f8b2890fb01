"""Frozen records of a tournament, its history table, and each player's state derived from it."""
