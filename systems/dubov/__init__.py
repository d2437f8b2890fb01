"""The FIDE Dubov system (C.04.4.1, 2026)."""
