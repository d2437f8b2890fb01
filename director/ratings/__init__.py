"""Entries and ratings from FIDE's rating list."""
