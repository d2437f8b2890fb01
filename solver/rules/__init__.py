"""Constraints, criteria and the rule sets that put them in order."""
