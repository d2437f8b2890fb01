"""Standings and prizes, each section by what its system ranks on. Importing this loads pandas."""

from collections.abc import Sequence

from swissopt.models.sections import Section
from swissopt.models.settings import Settings
from swissopt.models.tournament import Tournament
from swissopt.scoring.basis import Basis
from swissopt.scoring.codes import Tiebreak
from swissopt.scoring.prizes import Awards, share_prizes
from swissopt.scoring.sheet import Sheet
from swissopt.scoring.sheet import sheet_of as plain_sheet
from swissopt.scoring.standings import Scored, Selection, Standings, rank_players, scored_by
from swissopt.systems.event.tiebreaks import tiebreaks_of
from swissopt.systems.registry import system_of


def standings_of(
    tournament: Tournament,
    codes: Sequence[str] | None = None,
    section: str | None = None,
    *,
    round: int | None = None,
    min_rating: int | None = None,
    max_rating: int | None = None,
) -> Standings:
    """Rank each section, or the one named, by these tiebreaks or else by the tournament's."""
    selection = Selection(section, round, min_rating, max_rating)
    return rank_players(tournament, tiebreaks_of(tournament.settings, codes), _basis_of, selection)


def prizes_of(tournament: Tournament) -> Awards:
    """Share out the prizes as the standings are now."""
    settings = tournament.settings
    return share_prizes(tournament, tiebreaks_of(settings) if settings.prizes else (), _basis_of)


def score_section(section: Section, tiebreaks: Sequence[Tiebreak]) -> Scored:
    return scored_by(section, tiebreaks, _basis_of(section.settings))


def sheet_of(tournament: Tournament) -> Sheet:
    return plain_sheet(tournament, _basis_of(tournament.settings).all_play_all)


def _basis_of(settings: Settings) -> Basis:
    return system_of(settings).basis
