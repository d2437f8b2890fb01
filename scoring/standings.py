"""Rank the players by score, or by the progress that their system reports, and then by tiebreaks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import NamedTuple

import numpy as np
import pandas as pd

from swissopt.models.errors import InputError
from swissopt.models.messages import Message, joined, msg, sentences, warning
from swissopt.models.players import Player
from swissopt.models.rounds import Bye, PlayerOutcome, Round
from swissopt.models.sections import Section, sections_of
from swissopt.models.tournament import Tournament
from swissopt.scoring.basis import Basis, BasisOf, Progress
from swissopt.scoring.codes import Tiebreak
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
    marks: Mapping[str, tuple[str, ...]]  # "house", "withdrawn" and "under-half", by id, for those with any
    decided_by: Mapping[str, str]  # the last tiebreak that separated a player from others on the same score
    notices: tuple[Message, ...] = ()  # which tiebreaks were dropped, and who lost a place in a bracket
    min_rating: int | None = None
    max_rating: int | None = None
    progress: Mapping[str, Progress] = field(default_factory=dict)  # by id, in a knockout


class Scored(NamedTuple):
    """A section's values, by pairing number."""

    section: Section
    score: Values
    values: dict[Tiebreak, Values]  # without the tiebreaks that were dropped
    places: list[Grid]  # by score, and then after each tiebreak; equal for those still tied


class Selection(NamedTuple):
    """Which standings are wanted. The default is everybody's, as they are now."""

    section: str | None = None
    round: int | None = None
    min_rating: int | None = None
    max_rating: int | None = None


def rank_players(
    tournament: Tournament, asked: Sequence[Tiebreak], basis_of: BasisOf, selection: Selection
) -> Standings:
    """Rank each section, or the one named, by these tiebreaks.

    Players who are level on everything share a rank, and are listed by pairing number. House players
    come after everybody else, so that they take nobody's rank. A rating class keeps the order of its
    section, and an unrated player is below every rating.
    """
    section, number, low, high = selection
    if low is not None and high is not None and low > high:
        raise InputError(
            msg("The lowest rating, {low}, is above the highest, {high}. Swap them.", low=low, high=high)
        )
    then = after_round(tournament, number)
    sections = sections_of(then)
    chosen = sections if section is None else [find_section(then, section)]
    scored = [scored_by(each, asked, basis_of(each.settings)) for each in chosen]
    tiebreaks = tuple(t for t in asked if any(t in each.values for each in scored))
    frames, decided_by = [], {}
    for each in scored:
        rows = _listed(each, low, high)
        frame = _frame(each, rows, tiebreaks)
        frames.append(frame.assign(section=each.section.name) if len(sections) > 1 else frame)
        decided_by.update(_deciders(each, rows))
    progress = _progress(sections, basis_of)
    early = set(under_half(tournament, basis_of))
    marks = {
        p.id: _marks(then, p, progress.get(p.id)) + ("under-half",) * (p.id in early) for p in then.players
    }
    notices = [_dropped(each, asked) for each in scored if len(each.values) < len(asked)]
    return Standings(
        len(then.rounds),
        tiebreaks,
        pd.concat(frames, ignore_index=True),
        {player: found for player, found in marks.items() if found},
        decided_by,
        (*notices, *_displaced(then, progress)),
        low,
        high,
        progress,
    )


def under_half(tournament: Tournament, basis_of: BasisOf) -> list[str]:
    """Return the ids of those who leave before half of their games, where the system minds that."""
    finders = ((section, basis_of(section.settings).under_half) for section in sections_of(tournament))
    return [player for section, find in finders if find for player in find(section)]


def _progress(sections: Sequence[Section], basis_of: BasisOf) -> dict[str, Progress]:
    finders = ((section, basis_of(section.settings).progress) for section in sections)
    return {player: found for section, find in finders if find for player, found in find(section).items()}


def _displaced(tournament: Tournament, progress: Mapping[str, Progress]) -> list[Message]:
    return [
        warning(
            "{name} advanced, but the next round was paired with somebody else in that place.",
            name=player.name,
        )
        for player in tournament.seeding
        if player.id in progress and progress[player.id].displaced
    ]


def after_round(tournament: Tournament, number: int | None) -> Tournament:
    """Return the tournament without the rounds after that one."""
    paired = len(tournament.rounds)
    if number is None or number == paired:
        return tournament
    if not 0 <= number <= paired:
        latest = (
            msg("The latest is round {round}.", round=paired)
            if paired
            else msg("No round has been paired yet.")
        )
        raise InputError(sentences(msg("There are no standings after round {round}.", round=number), latest))
    return replace(tournament, rounds=tournament.rounds[:number])


def scored_by(section: Section, tiebreaks: Sequence[Tiebreak], basis: Basis) -> Scored:
    """Apply the tiebreaks in turn, since some depend on who is still tied."""
    sheet = sheet_of(section.tournament, basis.all_play_all)
    apart = [2 * (player.id not in section.ids) + player.house for player in section.tournament.seeding]
    merit, progress = sheet.scores, basis.progress(section) if basis.progress else {}
    if progress:
        level = {player: reached.level for player, reached in progress.items()}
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


def _dropped(scored: Scored, asked: Sequence[Tiebreak]) -> Message:
    codes = [tiebreak.code for tiebreak in asked if tiebreak not in scored.values]
    unrated = next(player for player in scored.section.tournament.seeding if not player.rating)
    if scored.section.name:
        dropped = warning(
            "The tiebreaks leave out {codes} in section {section}, since not everybody has a rating "
            "({name} has none).",
            codes=joined(codes),
            section=scored.section.name,
            name=unrated.name,
        )
    else:
        dropped = warning(
            "The tiebreaks leave out {codes}, since not everybody has a rating ({name} has none).",
            codes=joined(codes),
            name=unrated.name,
        )
    remedy = msg("If a rating for unrated players was announced, add it: {code}/U1400.", code=codes[0])
    return sentences(dropped, remedy)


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
            return game.result.outcomes[player_id == game.black] is PlayerOutcome.FORFEIT_LOSS
    return Bye(player_id, PlayerOutcome.ABSENT) in final.byes


def _exact(values: Values, rows: Grid) -> list[Fraction]:
    numerators = values.numerators[rows].tolist()
    exact = {numerator: Fraction(numerator, values.denominator) for numerator in set(numerators)}
    return [exact[numerator] for numerator in numerators]
