"""FIDE's Tournament Report File: TRF-16, TRF(x), TRF(bx) and TRF-2026."""

from swissopt.formats.trf.reader import parse_trf, read_trf

__all__ = ["parse_trf", "read_trf"]
