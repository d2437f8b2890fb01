"""The standings: a table for each section, ranked by that section's own rules."""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from swissopt.models.errors import InputError
from swissopt.models.messages import Message, msg, sentences
from swissopt.models.players import Player
from swissopt.models.rounds import Bye, PlayerOutcome, Result, Round
from swissopt.models.rulings import Adjustment
from swissopt.models.sections import Section
from swissopt.models.teams.settings import Score
from swissopt.models.tournament import Tournament
from swissopt.scoring.basis import Basis, Progress
from swissopt.scoring.codes import Tiebreak
from swissopt.scoring.columns import groups_by
from swissopt.scoring.notices import notices_of
from swissopt.scoring.places import Scored, ranks_of, scored_by
from swissopt.scoring.ratings.changes import Estimate, estimates_of
from swissopt.scoring.sheet import Grid, Values
from swissopt.scoring.teams.boards import BoardResult, board_results
from swissopt.scoring.teams.scores import TeamScores

PLAYOFF = "play-off"  # in `decided_by`, where a tiebreak would have its code
TEAM_COLUMNS = {Score.MATCH_POINTS: "match_points", Score.GAME_POINTS: "game_points"}


class Stage(StrEnum):
    NOT_STARTED = "not-started"
    PROVISIONAL = "provisional"  # a game is in play or postponed
    INTERIM = "interim"
    FINAL = "final"


@dataclass(frozen=True)
class SectionStandings:
    """`table` has rank, id, name, score and a column for each tiebreak's code, best first.

    Ranked by a column of the entry list, it lists one value after another, and ends with a `group` column.
    In a team section the rows and `section` are the teams', and `TEAM_COLUMNS` follow the tiebreaks.
    """

    section: Section  # as far as the round that is ranked
    tiebreaks: tuple[Tiebreak, ...]
    table: pd.DataFrame
    stage: Stage
    unfinished: Mapping[str, Result]  # by id: POSTPONED for those with such a game, or else PENDING
    has_progress: bool  # whether it ranks by the stage of a bracket
    teams: TeamScores | None = None

    @property
    def round(self) -> int:
        return len(self.section.rounds)


class Selection(NamedTuple):
    """Which of a section's players are listed. The default is all, in one ranking."""

    min_rating: int | None = None
    max_rating: int | None = None
    by: str | None = None  # a column of the entry list, with a ranking for each of its values
    top: int | None = None  # the last rank that is listed


@dataclass(frozen=True)
class Standings:
    sections: tuple[SectionStandings, ...]
    has_sections: bool  # whether the event has several, however many are ranked here
    selection: Selection
    marks: Mapping[str, tuple[str, ...]]  # "house", "withdrawn" and "under-half", by id, for those with any
    decided_by: Mapping[str, str]  # the last tiebreak that separated a player from others on the same score
    notices: tuple[Message, ...] = ()
    progress: Mapping[str, Progress] = field(default_factory=dict)  # by id, in a knockout
    adjustments: Mapping[str, tuple[Adjustment, ...]] = field(default_factory=dict)  # those in the score
    playoffs: Mapping[str, int] = field(default_factory=dict)  # each player's place in their play-off
    estimates: Mapping[str, Estimate] = field(
        default_factory=dict
    )  # of ratings, by id, if they were asked for
    # Each section numbers its teams from 1. So where there are several, a team section's remarks are here.
    apart: Mapping[str, "Standings"] = field(default_factory=dict)

    def of(self, part: SectionStandings) -> "Standings":
        """Return the standings in which to look up the ids of that section."""
        return self.apart.get(part.section.name, self)

    @property
    def has_teams(self) -> bool:
        return any(part.teams for part in self.sections)

    def by_board(self) -> dict[str, list[BoardResult]]:
        """Return the players' own results in each team section, by its name."""
        return {part.section.name: board_results(part.teams) for part in self.sections if part.teams}

    def with_estimates(self) -> "Standings":
        parts = (part for part in self.sections if not part.teams)
        found = {player: each for part in parts for player, each in estimates_of(part.section).items()}
        return replace(self, estimates=found)

    @property
    def round(self) -> int:
        return max(part.round for part in self.sections)

    @property
    def tiebreaks(self) -> tuple[Tiebreak, ...]:
        """Those of any section."""
        return tuple(dict.fromkeys(tiebreak for part in self.sections for tiebreak in part.tiebreaks))

    @cached_property
    def unfinished(self) -> dict[str, Result]:
        parts = (part for part in self.sections if part.section.name not in self.apart)
        return {player: result for part in parts for player, result in part.unfinished.items()}

    @cached_property
    def table(self) -> pd.DataFrame:
        """The sections' tables one after another, with a last column `section` if the event has several.

        A tiebreak that a section does not use is None there.
        """
        if not self.has_sections:
            return self.sections[0].table
        codes = [tiebreak.code for tiebreak in self.tiebreaks]
        codes += TEAM_COLUMNS.values() if self.has_teams else ()
        columns = ["rank", "id", "name", "score", *codes, *(["group"] if self.selection.by else [])]
        tables = [
            part.table.assign(**{code: None for code in codes if code not in part.table})[columns].assign(
                section=part.section.name
            )
            for part in self.sections
        ]
        return pd.concat([table for table in tables if len(table)] or tables[:1], ignore_index=True)


class Entry(NamedTuple):
    """A section to be ranked, with what its system says of it."""

    section: Section  # as far as the round that is ranked
    basis: Basis
    tiebreaks: Sequence[Tiebreak]
    last_round: int | None
    is_latest: bool  # whether the section has paired no later round
    under_half: Container[str]
    teams: TeamScores | None = None  # if `section` is that of a team section's teams


def rank_sections(tournament: Tournament, entries: Sequence[Entry], selection: Selection) -> Standings:
    """Rank each of these sections of the tournament as an event of its own.

    Players who are level on everything share a rank, and are listed by pairing number. House players
    come after everybody else, so that they take nobody's rank. A rating class or a group keeps the order
    of its section, and an unrated player is below every rating.
    """
    _require_sensible(selection)
    first = entries[0].teams.players if entries[0].teams else entries[0].section
    has_sections = len(entries) > 1 or len(first.ids) < len(tournament.players)
    of_players = [entry for entry in entries if not entry.teams]
    found = _ranked(tournament, of_players, selection, has_sections)
    apart = {
        entry.section.name: _ranked(entry.section.tournament, [entry], selection, has_sections)
        for entry in entries
        if entry.teams
    }
    if len(entries) == 1 or not apart:
        return apart.get(first.name, found)
    every = (found, *apart.values())
    parts = {part.section.name: part for each in every for part in each.sections}
    return replace(
        found,
        sections=tuple(parts[entry.section.name] for entry in entries),
        notices=tuple(notice for each in every for notice in each.notices),
        apart=apart,
    )


def _ranked(
    tournament: Tournament, entries: Sequence[Entry], selection: Selection, has_sections: bool
) -> Standings:
    """Rank sections whose entrants are all among the tournament's."""
    groups = (
        {"": set(tournament.by_id)} if selection.by is None else groups_by(tournament.players, selection.by)
    )
    scored = [scored_by(entry.section, entry.tiebreaks, entry.basis, entry.teams) for entry in entries]
    kept = {tiebreak for each in scored for tiebreak in each.values}
    parts, decided_by, marks, notices = [], {}, {}, list[Message]()
    for entry, each in zip(entries, scored, strict=True):
        listed = {value: _listed(each, selection, ids) for value, ids in groups.items()}
        for rows in listed.values():
            decided_by.update(_deciders(each, rows))
        parts.append(_part(entry, each, listed, tuple(t for t in entry.tiebreaks if t in kept), selection))
        marks.update({p.id: found for p in entry.section.entrants if (found := _marks(entry, each, p))})
        notices += notices_of(each, entry.tiebreaks, entry.is_latest)
    playoffs = (playoff for each in scored for playoff in each.playoffs)
    return Standings(
        tuple(parts),
        has_sections,
        selection,
        marks,
        decided_by,
        tuple(notices),
        {player: found for each in scored for player, found in each.progress.items()},
        _adjustments([entry.section for entry in entries]),
        {player: place for playoff in playoffs for place, player in enumerate(playoff.players, start=1)},
    )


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


def _require_sensible(selection: Selection) -> None:
    low, high = selection.min_rating, selection.max_rating
    if low is not None and high is not None and low > high:
        raise InputError(
            msg("The lowest rating, {low}, is above the highest, {high}. Swap them.", low=low, high=high)
        )


def _part(
    entry: Entry,
    scored: Scored,
    listed: Mapping[str, Grid],
    tiebreaks: tuple[Tiebreak, ...],
    selection: Selection,
) -> SectionStandings:
    frames = [_frame(scored, rows, tiebreaks) for rows in listed.values()]
    if selection.by is not None:
        frames = [frame.assign(group=value) for frame, value in zip(frames, listed, strict=True)]
    table = pd.concat([frame for frame in frames if len(frame)] or frames[:1], ignore_index=True)
    if selection.top is not None:
        table = table[table["rank"] <= selection.top].reset_index(drop=True)
    unfinished = dict(_unfinished(entry.section))
    stage = Stage.PROVISIONAL if unfinished else _stage(entry)
    return SectionStandings(
        entry.section, tiebreaks, table, stage, unfinished, bool(scored.progress), entry.teams
    )


def _unfinished(section: Section) -> Iterator[tuple[str, Result]]:
    games = [game for round_ in section.rounds for game in round_.open_games]
    games += [game for round_ in section.rounds for game in round_.postponed_games]
    return ((player, game.result) for game in games for player in (game.white, game.black))


def _stage(entry: Entry) -> Stage:
    section, is_decided = entry.section, entry.basis.is_decided
    if not section.rounds:
        return Stage.NOT_STARTED
    is_played = entry.last_round is not None and len(section.rounds) >= entry.last_round
    return Stage.FINAL if is_played and (is_decided is None or is_decided(section)) else Stage.INTERIM


def _adjustments(sections: Sequence[Section]) -> dict[str, tuple[Adjustment, ...]]:
    found: dict[str, tuple[Adjustment, ...]] = {}
    for section in sections:
        for each in section.settings.adjustments:
            if each.player in section.ids and each.round <= len(section.rounds):
                found[each.player] = (*found.get(each.player, ()), each)
    return found


def _listed(scored: Scored, selection: Selection, group: Container[str]) -> Grid:
    """Return the rows of the section's players in that group and rating class, best first."""
    low, high = selection.min_rating, selection.max_rating
    shown = [
        player.id in group
        and player.id in scored.section.ids
        and (low is None or (player.rating or 0) >= low)
        and (high is None or (player.rating or 0) <= high)
        for player in scored.section.tournament.seeding
    ]
    order = np.argsort(scored.places[-1], kind="stable")
    return np.asarray(order[np.array(shown, dtype=bool)[order]])


def _frame(scored: Scored, rows: Grid, tiebreaks: Sequence[Tiebreak]) -> pd.DataFrame:
    seeding = scored.section.tournament.seeding
    players = [seeding[row] for row in rows.tolist()]
    sheets = scored.team_sheets.by_score if scored.team_sheets else {}
    dropped = Values(np.zeros(len(seeding), dtype=np.int64))
    return pd.DataFrame(
        {
            "rank": ranks_of(scored.places[-1][rows]),
            "id": [player.id for player in players],
            "name": [player.name for player in players],
            "score": _exact(scored.score, rows),
            **{t.code: _exact(scored.values.get(t, dropped), rows) for t in tiebreaks},
            **{
                TEAM_COLUMNS[score]: _exact(Values(sheet.totals, sheet.scale), rows)
                for score, sheet in sheets.items()
            },
        }
    )


def _deciders(scored: Scored, rows: Grid) -> dict[str, str]:
    ids = scored.sheet.ids
    sizes = [np.bincount(places[rows])[places[rows]] for places in scored.places]
    found = {
        ids[row]: tiebreak.code
        for tiebreak, before, after in zip(scored.values, sizes, sizes[1:], strict=False)
        for row in rows[after < before].tolist()
    }
    return found | {player: PLAYOFF for playoff in scored.playoffs for player in playoff.players}


def _marks(entry: Entry, scored: Scored, player: Player) -> tuple[str, ...]:
    last, rounds = player.last_round, entry.section.rounds
    withdrawn = last is not None and last <= len(rounds)
    if withdrawn and last and last == entry.last_round:
        withdrawn = _gave_up(rounds[last - 1], player.id)
    if player.id in scored.progress:
        withdrawn = scored.progress[player.id].withdrew
    is_under_half = player.id in entry.under_half or player.id in scored.struck
    return ("house",) * player.house + ("withdrawn",) * withdrawn + ("under-half",) * is_under_half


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
