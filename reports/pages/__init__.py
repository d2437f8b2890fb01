"""Self-contained HTML pages, for the wall and for phones."""
