"""Bring a newer entry list into an event that exists."""
