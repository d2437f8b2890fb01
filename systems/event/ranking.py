"""Standings and prizes, each section by what its system ranks on. Importing this loads pandas."""

from swissopt.scoring.prizes import prizes_of
from swissopt.scoring.sheet import sheet_of
from swissopt.scoring.standings import score_section, standings_of

__all__ = ["prizes_of", "score_section", "sheet_of", "standings_of"]
