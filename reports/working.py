"""One player's tiebreaks worked out round by round, from the very terms that ranked the field."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from swissopt.models.history import NOBODY
from swissopt.models.messages import Message, joined, msg
from swissopt.models.players import Player
from swissopt.models.rounds import PlayerOutcome
from swissopt.models.sections import Section
from swissopt.models.teams.rosters import teams_of
from swissopt.reports.team_working import board_products, score_read, steps_of, unplayed_match
from swissopt.reports.text import decimals
from swissopt.scoring.codes import Tiebreak
from swissopt.scoring.sheet import Sheet, Terms, Use, Values, sheet_of
from swissopt.scoring.standings import Standings
from swissopt.scoring.teams.sheets import TeamSheets
from swissopt.systems.event.matches import has_teams
from swissopt.systems.event.ranking import score_section
from swissopt.systems.registry import system_of

_OUTCOMES = list(PlayerOutcome)
_CUTS = {
    Use.CUT_LOW: msg("cut as the lowest"),
    Use.CUT_VOLUNTARY: msg("cut, since a voluntary unplayed round goes first"),
    Use.CUT_HIGH: msg("cut as the highest"),
}
_WHY_SKIPPED = {
    "DE": msg("left out: the opponent is not in the tie"),
    "head-to-head": msg("left out: the opponent is not in the tie"),
    "KS": msg("left out: the opponent is below the threshold"),
    "opposition-performance": msg("left out: the opponent is in the tie, or played nobody with a rating"),
    "opposition-rating": msg("left out: the opponent is unrated"),
}


class Line(NamedTuple):
    round: int
    opponent: Player | None
    outcome: PlayerOutcome
    term: Fraction | None
    counted: bool
    note: Message | None
    is_free: bool = False  # a round robin gave no opponent, which scores as an absence but is none


class Working(NamedTuple):
    tiebreak: Tiebreak
    value: Fraction
    lines: list[Line]
    steps: tuple[Message, ...] = ()  # what else a team's value rests on
    for_teams: bool = False


class Tie(NamedTuple):
    """A player's working, and the standings of those with whom it is compared."""

    player: Player
    standings: Standings
    workings: list[Working]


def tie_of(standings: Standings, player: Player) -> Tie:
    """Keep those on the player's score, or at their stage of a bracket. The player must be listed."""
    part = next(
        part
        for part in standings.sections
        if part.section.tournament.by_id.get(player.id) == player and player.id in part.section.ids
    )
    table = part.table
    keys = table[table.columns.intersection(["score", "group"])]
    if part.has_progress:
        keys = keys.assign(score=[standings.progress[i].level for i in table["id"]])
    own = keys[table["id"] == player.id].iloc[0]
    level = replace(standings.of(part), sections=(replace(part, table=table[(keys == own).all(axis=1)]),))
    return Tie(
        player, level, working_of(part.teams.players if part.teams else part.section, player, part.tiebreaks)
    )


def working_of(section: Section, player: Player, tiebreaks: Sequence[Tiebreak]) -> list[Working]:
    scored = score_section(section, tiebreaks)
    seeding, sheets = scored.section.tournament.seeding, scored.team_sheets
    views = sheets.teams.views.items() if sheets else [(None, section)]
    as_played = {score: sheet_of(view.tournament) for score, view in views}
    row, free = seeding.index(player), _free_rounds(section, player)

    def lines(tiebreak: Tiebreak, values: Values) -> list[Line]:
        if (terms := values.terms) is None:
            return []
        actual = as_played[score_read(tiebreak, sheets.teams.primary) if sheets else None]
        return [
            Line(
                column + 1,
                None if other == NOBODY else seeding[other],
                _OUTCOMES[actual.outcome[row, column]],
                None if use == Use.SKIPPED else Fraction(int(terms.values[row, column]), terms.denominator),
                use == Use.COUNTED,
                joined(notes, "; ")
                if (notes := _notes(tiebreak, terms, actual, (row, column), sheets))
                else None,
                column + 1 in free and _OUTCOMES[actual.outcome[row, column]] is PlayerOutcome.ABSENT,
            )
            for column, (other, use) in enumerate(
                zip(actual.opponent[row].tolist(), terms.use[row].tolist(), strict=True)
            )
        ]

    return [
        Working(
            tiebreak,
            Fraction(int(values.numerators[row]), values.denominator),
            lines(tiebreak, values),
            tuple(steps_of(tiebreak, values, sheets, row)) if sheets else (),
            sheets is not None,
        )
        for tiebreak, values in scored.values.items()
    ]


def _free_rounds(section: Section, entrant: Player) -> set[int]:
    """A team is free when its players are."""
    teams = teams_of(section) if has_teams(section.settings) else []
    own = next((team.roster[0].id for team in teams if team.id == entrant.id), entrant.id)
    return {number for number, player in system_of(section.settings).free_rounds(section) if player == own}


def _notes(
    tiebreak: Tiebreak, terms: Terms, actual: Sheet, cell: tuple[int, int], teams: TeamSheets | None
) -> list[Message]:
    read, base = terms.sheet, "DE" if tiebreak.base.startswith("EDE") else tiebreak.base
    use = Use(terms.use[cell])
    if actual.paired[cell] and not read.paired[cell]:
        return [
            msg("left out: a team of this match left before playing half of its matches")
            if teams
            else msg("left out: a player of this game left before playing half of their games")
        ]
    if use is Use.SKIPPED:
        is_game = read.paired[cell] if base == "KS" else read.played[cell]
        idle = msg("left out: no match played") if teams else msg("left out: no game played")
        return [_WHY_SKIPPED[base] if is_game else idle]
    notes = [board_products(teams, *cell)] if teams and base == "BC" else []
    if read.met[cell] and not actual.met[cell]:
        notes.append(msg("the forfeit counts as a match") if teams else msg("the forfeit counts as a game"))
    if read.earned[cell] != actual.earned[cell]:
        notes.append(msg("taken as drawn"))
    if base == "cumulative" and not read.played[cell] and read.earned[cell]:
        notes.append(msg("less {points} earned without play", points=_points(read, read.earned[cell])))
    if terms.opposition is not None:
        seen = int(terms.opposition[cell])
        if factors := terms.factors:
            notes.append(
                msg(
                    "{score} x {points}",
                    score=_points(read, seen),
                    points=_points(factors, factors.earned[cell]),
                )
            )
        notes += _adjustments(base.islower(), seen, read, actual, cell, teams is not None)
    if use is Use.CUT_LOW and base.endswith("SB"):
        # The cut goes by the opponent's score, so a smaller product may stay (C.07, 14.1.2).
        return [*notes, msg("cut, since this opponent has the lowest score")]
    return notes + ([_CUTS[use]] if use in _CUTS else [])


def _adjustments(
    us_rules: bool, seen: int, read: Sheet, actual: Sheet, cell: tuple[int, int], for_teams: bool
) -> list[Message]:
    """Say why a round counts a score other than the opponent's own."""
    other, own = read.opponent[cell], read.own_scores[cell[0]]
    if not read.met[cell] and for_teams and not us_rules:
        return [unplayed_match(_points(read, own), seen != own, other != NOBODY)]
    if not read.met[cell]:
        return [_unplayed(us_rules, _points(read, own), seen != own, other != NOBODY)]
    notes, score = [], _points(read, read.scores[other])
    if read.bonus[other] + read.late_bonus[other]:
        notes.append(msg("without the opponent's bonus or penalty points"))
    if read.scores[other] != actual.scores[other] and not read.all_play_all:
        was = _points(read, actual.scores[other])
        notes.append(msg("the opponent's {score} is {new} with the last round drawn", score=was, new=score))
    if seen != read.scores[other]:
        notes.append(_adjusted(us_rules, score, _points(read, seen), for_teams))
    return notes


def _adjusted(us_rules: bool, score: str, new: str, for_teams: bool) -> Message:
    if us_rules:
        return msg("the opponent's {score} counts as {new}: unplayed rounds are draws", score=score, new=new)
    if for_teams:
        return msg(
            "the opponent's {score} counts as {new}: byes and absences after its last match are draws",
            score=score,
            new=new,
        )
    return msg(
        "the opponent's {score} counts as {new}: byes and absences after the last game are draws",
        score=score,
        new=new,
    )


def _unplayed(us_rules: bool, score: str, is_capped: bool, had_opponent: bool) -> Message:
    if us_rules:
        return msg("an unplayed round counts an opponent on 0")
    if not is_capped:
        return msg("unplayed, so the player's own score counts")
    if had_opponent:
        return msg(
            "unplayed, so the player's own {score} counts, capped at the scheduled opponent's adjusted score",
            score=score,
        )
    return msg("unplayed, so the player's own {score} counts, capped at a draw for every round", score=score)


def _points(sheet: Sheet, ticks: int) -> str:
    return decimals([Fraction(int(ticks), sheet.scale)])[0]
