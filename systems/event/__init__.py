"""A whole event: each function asks every section's system in turn, and puts the answers together."""
