"""Tiebreaks and standings, computed exactly from the history table."""
