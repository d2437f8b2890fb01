"""Rank the players by score, or in a knockout by the stage reached, and then by tiebreaks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import NamedTuple

import numpy as np
import pandas as pd

from swissopt.models.errors import InputError
from swissopt.models.knockout import bracket_of, is_knockout
from swissopt.models.players import Player
from swissopt.models.rounds import Bye, Outcome, Round
from swissopt.models.sections import Section, sections_of
from swissopt.models.tournament import Tournament
from swissopt.scoring.codes import Tiebreak, announced_codes, parse_tiebreaks
from swissopt.scoring.knockout import Progress, progress_in, progress_of
from swissopt.scoring.sections import find_section
from swissopt.scoring.sheet import Grid, Values, sheet_of
from swissopt.scoring.tiebreaks import tiebreak_values


@dataclass(frozen=True)
class Standings:
    """`table` has rank, id, name, score and a column for each tiebreak's code, best first.

    Where there are sections it lists one after another, and ends with a `section` column.
    """

    round: int
    tiebreaks: tuple[Tiebreak, ...]
    table: pd.DataFrame
    marks: Mapping[str, tuple[str, ...]]  # "house" and "withdrawn", by id, for those who are either
    decided_by: Mapping[str, str]  # the last tiebreak that separated a player from others on the same score
    notices: tuple[str, ...] = ()  # which tiebreaks were dropped and why, and who lost a place in a bracket
    min_rating: int | None = None
    max_rating: int | None = None
    progress: Mapping[str, Progress] = field(default_factory=dict)  # by id, in a knockout


class Scored(NamedTuple):
    """A section's values, by pairing number."""

    section: Section
    score: Values
    values: dict[Tiebreak, Values]  # without the tiebreaks that were dropped
    places: list[Grid]  # by score, and then after each tiebreak; equal for those still tied


def standings_of(
    tournament: Tournament,
    codes: Sequence[str] | None = None,
    section: str | None = None,
    *,
    round: int | None = None,
    min_rating: int | None = None,
    max_rating: int | None = None,
) -> Standings:
    """Rank each section, or the one named, by these tiebreaks or else by the tournament's.

    Players who are level on everything share a rank, and are listed by pairing number. House players
    come after everybody else, so that they take nobody's rank. A rating class keeps the order of its
    section, and an unrated player is below every rating.
    """
    if min_rating is not None and max_rating is not None and min_rating > max_rating:
        raise InputError(f"The lowest rating, {min_rating}, is above the highest, {max_rating}. Swap them.")
    tournament = after_round(tournament, round)
    settings = tournament.settings
    asked = parse_tiebreaks(announced_codes(settings) if codes is None else codes, settings.rules)
    sections = sections_of(tournament)
    chosen = sections if section is None else [find_section(tournament, section)]
    scored = [score_section(each, asked) for each in chosen]
    tiebreaks = tuple(t for t in asked if any(t in each.values for each in scored))

    progress = progress_of(tournament) if is_knockout(tournament) else {}
    frames, decided_by = [], {}
    for each in scored:
        rows = _listed(each, min_rating, max_rating)
        frame = _frame(each, rows, tiebreaks)
        frames.append(frame.assign(section=each.section.name) if len(sections) > 1 else frame)
        decided_by.update(_deciders(each, rows))
    return Standings(
        len(tournament.rounds),
        tiebreaks,
        pd.concat(frames, ignore_index=True),
        {p.id: found for p in tournament.players if (found := _marks(tournament, p, progress.get(p.id)))},
        decided_by,
        (
            *(_dropped(each, asked) for each in scored if len(each.values) < len(asked)),
            *(
                f"{player.name} advanced, but the next round was paired with somebody else in that place."
                for player in tournament.seeding
                if progress and progress[player.id].displaced
            ),
        ),
        min_rating,
        max_rating,
        progress,
    )


def after_round(tournament: Tournament, number: int | None) -> Tournament:
    """Return the tournament without the rounds after that one."""
    paired = len(tournament.rounds)
    if number is None or number == paired:
        return tournament
    if not 0 <= number <= paired:
        latest = f"The latest is round {paired}." if paired else "No round has been paired yet."
        raise InputError(f"There are no standings after round {number}. {latest}")
    return replace(tournament, rounds=tournament.rounds[:number])


def score_section(section: Section, tiebreaks: Sequence[Tiebreak]) -> Scored:
    """Apply the tiebreaks in turn, since some depend on who is still tied."""
    sheet = sheet_of(section.tournament)
    apart = [2 * (player.id not in section.ids) + player.house for player in section.tournament.seeding]
    merit = sheet.scores
    if is_knockout(section.tournament):
        level = {player: progress.level for player, progress in progress_in(bracket_of(section)).items()}
        merit = np.array([level.get(player.id, 0) for player in section.tournament.seeding], dtype=np.int64)
    places = [_refined(np.array(apart, dtype=np.int64), -merit)]
    values = {}
    for tiebreak in tiebreaks:
        if sheet.ratings.all() or not tiebreak.needs_ratings:
            values[tiebreak] = found = tiebreak_values(tiebreak, sheet, places[-1])
            places.append(_refined(places[-1], found.numerators * (1 if tiebreak.lowest_first else -1)))
    return Scored(section, Values(sheet.scores, sheet.scale), values, places)


def _refined(places: Grid, key: Grid) -> Grid:
    """Split each tie by a key, lowest first."""
    order = np.lexsort((key, places))
    refined = np.empty_like(places)
    refined[order] = _ranks(places[order], key[order])
    return refined


def _ranks(*sorted_keys: Grid) -> Grid:
    """Number the entries 1, 2, 2, 4, where the second and third are equal in every key."""
    places = np.arange(1, len(sorted_keys[0]) + 1)
    places[1:] *= np.any([key[1:] != key[:-1] for key in sorted_keys], axis=0)
    return np.maximum.accumulate(places)


def _listed(scored: Scored, low: int | None, high: int | None) -> Grid:
    """Return the rows of the section's players in that rating class, best first."""
    shown = [
        player.id in scored.section.ids
        and (low is None or (player.rating or 0) >= low)
        and (high is None or (player.rating or 0) <= high)
        for player in scored.section.tournament.seeding
    ]
    order = np.argsort(scored.places[-1], kind="stable")
    return np.asarray(order[np.array(shown, dtype=bool)[order]])


def _frame(scored: Scored, rows: Grid, tiebreaks: Sequence[Tiebreak]) -> pd.DataFrame:
    seeding = scored.section.tournament.seeding
    players = [seeding[row] for row in rows.tolist()]
    dropped = Values(np.zeros(len(seeding), dtype=np.int64))
    return pd.DataFrame(
        {
            "rank": _ranks(scored.places[-1][rows]),
            "id": [player.id for player in players],
            "name": [player.name for player in players],
            "score": _exact(scored.score, rows),
            **{t.code: _exact(scored.values.get(t, dropped), rows) for t in tiebreaks},
        }
    )


def _deciders(scored: Scored, rows: Grid) -> dict[str, str]:
    seeding = scored.section.tournament.seeding
    sizes = [np.bincount(places[rows])[places[rows]] for places in scored.places]
    return {
        seeding[row].id: tiebreak.code
        for tiebreak, before, after in zip(scored.values, sizes, sizes[1:], strict=False)
        for row in rows[after < before].tolist()
    }


def _dropped(scored: Scored, asked: Sequence[Tiebreak]) -> str:
    codes = [tiebreak.code for tiebreak in asked if tiebreak not in scored.values]
    unrated = next(player for player in scored.section.tournament.seeding if not player.rating)
    where = f" in section {scored.section.name}" if scored.section.name else ""
    return (
        f"The tiebreaks leave out {', '.join(codes)}{where}, since not everybody has a rating "
        f"({unrated.name} has none). If a rating for unrated players was announced, add it: {codes[0]}/U1400."
    )


def _marks(tournament: Tournament, player: Player, progress: Progress | None) -> tuple[str, ...]:
    last, planned = player.last_round, tournament.settings.rounds
    withdrawn = last is not None and last <= len(tournament.rounds)
    if withdrawn and planned is not None and last == planned:
        withdrawn = _gave_up(tournament.rounds[planned - 1], player.id)
    return ("house",) * player.house + ("withdrawn",) * (progress.withdrew if progress else withdrawn)


def _gave_up(final: Round, player_id: str) -> bool:
    """Whether a player who left once the final round was paired did so without playing it."""
    for game in final.games:
        if player_id in (game.white, game.black):
            return game.result.outcomes[player_id == game.black] is Outcome.FORFEIT_LOSS
    return Bye(player_id, Outcome.ABSENT) in final.byes


def _exact(values: Values, rows: Grid) -> list[Fraction]:
    numerators = values.numerators[rows].tolist()
    exact = {numerator: Fraction(numerator, values.denominator) for numerator in set(numerators)}
    return [exact[numerator] for numerator in numerators]
