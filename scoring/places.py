"""Put one section in order: by score or progress, then by its tiebreaks, and last by its play-offs."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from swissopt.models.rulings import Playoff
from swissopt.models.sections import Section
from swissopt.scoring.basis import Basis, Progress
from swissopt.scoring.codes import Tiebreak
from swissopt.scoring.sheet import Grid, Sheet, Values, sheet_of
from swissopt.scoring.teams.scores import TeamScores
from swissopt.scoring.teams.sheets import TeamSheets
from swissopt.scoring.teams.tiebreaks import team_tiebreak_values
from swissopt.scoring.tiebreaks import tiebreak_values


class Scored(NamedTuple):
    """A section's values, by pairing number."""

    section: Section
    score: Values
    values: dict[Tiebreak, Values]  # without the tiebreaks that were dropped
    places: list[Grid]  # by score, after each tiebreak and after each play-off; equal for those still tied
    sheet: Sheet
    progress: Mapping[str, Progress]
    struck: Collection[str]  # those whose games the under-half rule leaves out
    levels: Grid  # equal for those who are level on points, or at the same stage of a bracket
    playoffs: list[Playoff]  # those that count
    team_sheets: TeamSheets | None  # if the entrants are teams


def scored_by(
    section: Section, tiebreaks: Sequence[Tiebreak], basis: Basis, teams: TeamScores | None = None
) -> Scored:
    """Apply the tiebreaks in turn, since some depend on who is still tied."""
    struck = basis.under_half(section) if basis.under_half and section.settings.drop_under_half else ()
    sheets = (
        TeamSheets(teams, {score: _sheet(view, basis, struck) for score, view in teams.views.items()})
        if teams
        else None
    )
    sheet = sheets.primary if sheets else _sheet(section, basis, struck)
    classes = [
        4 * (p.id not in section.ids) + 2 * p.house + (p.id in struck) for p in section.tournament.seeding
    ]
    apart = np.array(classes, dtype=np.int64)
    merit, progress = sheet.totals, basis.progress(section) if basis.progress else {}
    if progress:
        level = {player: reached.level for player, reached in progress.items()}
        merit = np.array([level.get(player, 0) for player in sheet.ids], dtype=np.int64)
    levels = _refined(apart, -merit)
    is_score_later = not progress and Tiebreak("PTS") in tiebreaks
    places, values = [_refined(apart, apart) if is_score_later else levels], {}
    for tiebreak in tiebreaks:
        if sheet.ratings.all() or not tiebreak.needs_ratings:
            values[tiebreak] = found = (
                team_tiebreak_values(tiebreak, sheets, places[-1])
                if sheets
                else tiebreak_values(tiebreak, sheet, places[-1])
            )
            places.append(_refined(places[-1], found.keys * (1 if tiebreak.lowest_first else -1)))
    playoffs = []
    for playoff in section.settings.playoffs:
        if playoff.round == len(section.rounds) and section.ids.issuperset(playoff.players):
            rows = [sheet.ids.index(player) for player in playoff.players]
            if len(set(levels[rows].tolist())) == 1:
                places.append(_played_off(places[-1], rows))
                playoffs.append(playoff)
    score = Values(sheet.totals, sheet.scale)
    return Scored(section, score, values, places, sheet, progress, struck, levels, playoffs, sheets)


def _sheet(section: Section, basis: Basis, struck: Collection[str]) -> Sheet:
    sheet = sheet_of(section.tournament, basis.all_play_all)
    return sheet.without_games_of(struck) if struck else sheet


def _played_off(places: Grid, rows: list[int]) -> Grid:
    """Deal these players' places out again in this order. Each goes above any outsider on the same place."""
    dealt, order = places.copy(), np.full(len(places), len(rows))
    dealt[rows], order[rows] = np.sort(places[rows]), np.arange(len(rows))
    return _refined(dealt, order)


def _refined(places: Grid, key: Grid) -> Grid:
    """Split each tie by a key, lowest first."""
    order = np.lexsort((key, places))
    refined = np.empty_like(places)
    refined[order] = ranks_of(places[order], key[order])
    return refined


def ranks_of(*sorted_keys: Grid) -> Grid:
    """Number the entries 1, 2, 2, 4, where the second and third are equal in every key."""
    places = np.arange(1, len(sorted_keys[0]) + 1)
    places[1:] *= np.any([key[1:] != key[:-1] for key in sorted_keys], axis=0)
    return np.maximum.accumulate(places)
