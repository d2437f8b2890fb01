"""Knockouts, whose rounds follow from a seeded bracket."""
