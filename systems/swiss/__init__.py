"""The Swiss systems, whose rounds the solver finds."""
