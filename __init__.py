"""Exact pairings for Swiss-system chess tournaments."""
