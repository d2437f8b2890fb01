"""FIDE's Tournament Report File: TRF-16, TRF(x), TRF(bx) and TRF-2026."""

from swissopt.formats.trf.reader import check_rules_fit, parse_trf, read_colorless, read_trf
from swissopt.formats.trf.writer import format_trf

__all__ = ["check_rules_fit", "format_trf", "parse_trf", "read_colorless", "read_trf"]
