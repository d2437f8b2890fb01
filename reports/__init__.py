"""Rounds and standings, set out for people and for scripts."""
