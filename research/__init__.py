"""Simulated tournaments, their metrics, and comparisons of rule variants."""
