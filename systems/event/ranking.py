"""The standings, each section by what its system ranks on. Importing this loads pandas."""

from collections.abc import Sequence

from swissopt.models.sections import Section, sections_of
from swissopt.models.tournament import Tournament
from swissopt.scoring.codes import Tiebreak
from swissopt.scoring.places import Scored, scored_by
from swissopt.scoring.sections import find_section
from swissopt.scoring.standings import Entry, Selection, Standings, after_round, rank_sections
from swissopt.scoring.teams.scores import TeamScores
from swissopt.systems.event.length import last_round
from swissopt.systems.event.tiebreaks import section_tiebreaks
from swissopt.systems.features import Feature
from swissopt.systems.registry import system_of


def standings_of(
    tournament: Tournament,
    codes: Sequence[str] | None = None,
    section: str | None = None,
    *,
    round: int | None = None,
    min_rating: int | None = None,
    max_rating: int | None = None,
    by: str | None = None,
    top: int | None = None,
) -> Standings:
    """Rank each section, or the one named, by these tiebreaks or else by its own.

    A section that has not come as far as `round` is ranked as it stands.
    """
    now = sections_of(tournament) if section is None else [find_section(tournament, section)]
    then = after_round(tournament if section is None else now[0].tournament, round)
    entries = [_entry(each, len(then.rounds), codes) for each in now]
    return rank_sections(tournament, entries, Selection(min_rating, max_rating, by, top))


def score_section(section: Section, tiebreaks: Sequence[Tiebreak]) -> Scored:
    """Score a section's entrants: its players, or else its teams."""
    entrants, teams = _entrants(section)
    return scored_by(entrants, tiebreaks, system_of(section.settings).basis, teams)


def _entrants(section: Section) -> tuple[Section, TeamScores | None]:
    if Feature.TEAMS not in system_of(section.settings).supports:
        return section, None
    teams = TeamScores(section)
    return teams.views[teams.primary], teams


def _entry(section: Section, number: int, codes: Sequence[str] | None) -> Entry:
    basis, is_latest = system_of(section.settings).basis, number >= len(section.rounds)
    entrants, teams = _entrants(section if is_latest else section.with_rounds(section.rounds[:number]))
    return Entry(
        entrants,
        basis,
        section_tiebreaks(section, codes),
        last_round(section),
        is_latest,
        basis.under_half(entrants if is_latest else _entrants(section)[0]) if basis.under_half else (),
        teams,
    )
