"""Who stands where and who wins what: the standings, their working, the prizes and the tables behind them."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from swissopt.director.entries.lookup import find_player
from swissopt.director.preparation.promises import changes_since_round_one
from swissopt.director.progress import is_over
from swissopt.formats.store import Outcome, Store
from swissopt.models.entries import players_to_pair
from swissopt.models.errors import InputError, OutOfTurnError
from swissopt.models.features import features_of
from swissopt.models.history import history_of
from swissopt.models.messages import Argument, Message, Voice, all_of, msg, plural
from swissopt.models.progress import unfinished_rounds
from swissopt.models.sections import sections_of
from swissopt.models.tournament import Tournament
from swissopt.reports.working import Tie, tie_of
from swissopt.scoring.prizes import Awards
from swissopt.scoring.sections import find_section
from swissopt.scoring.standings import Standings, after_round
from swissopt.systems.event.length import with_known_length
from swissopt.systems.event.ranking import prizes_of, standings_of


class Ranking(NamedTuple):
    tournament: Tournament  # as far as the round that is ranked
    standings: Standings
    provisional: tuple[Message, ...]  # a warning for each of those rounds that lacks a result
    is_over: bool  # the whole tournament, whichever round is ranked


class Payout(NamedTuple):
    awards: Awards
    is_over: bool


def standings(
    store: Store,
    tiebreaks: Sequence[str] | None = None,
    *,
    section: str | None = None,
    round: int | None = None,
    min_rating: int | None = None,
    max_rating: int | None = None,
) -> Outcome[Ranking]:
    """Rank the players after a round, by default the latest."""
    state = store.read()
    tournament = with_known_length(state.tournament)
    then = after_round(tournament, round)
    found = standings_of(
        tournament, tiebreaks, section, round=round, min_rating=min_rating, max_rating=max_rating
    )
    provisional = tuple(
        plural(
            "Round {round} has {count} board without a result, so these standings are provisional.",
            "Round {round} has {count} boards without a result, so these standings are provisional.",
            len(unfinished.open_games),
            round=unfinished.number,
        ).as_warning()
        for unfinished in unfinished_rounds(then)
    )
    messages = (*changes_since_round_one(state), *found.notices)
    return Outcome(state, Ranking(then, found, provisional, is_over(tournament)), messages)


def tiebreak_working(ranking: Ranking, who: str) -> Tie:
    """Work out one player's tiebreaks in these standings, round by round."""
    player = find_player(ranking.tournament, who)
    if player.id not in ranking.standings.table["id"].tolist():
        raise InputError(
            msg(
                "{name} (id {id}) is not in that section or rating class. Leave out {arguments}.",
                name=player.name,
                id=player.id,
                arguments=all_of(map(Argument, ("section", "min_rating", "max_rating"))),
            )
        )
    return tie_of(ranking.tournament, ranking.standings, player)


def export_standings(ranking: Ranking, path: Path, voice: Voice) -> None:
    """Save these standings as a .csv or .xlsx file."""
    from swissopt.reports.exports import tables

    tables.export_standings(ranking.tournament, ranking.standings, path, voice)


def prizes(store: Store) -> Outcome[Payout]:
    """Share out the prizes as the standings are now. The messages say what the director has to settle."""
    state = store.read()
    tournament = with_known_length(state.tournament)
    awards = prizes_of(tournament)
    messages = (*changes_since_round_one(state), *awards.warnings, *awards.cautions)
    return Outcome(state, Payout(awards, is_over(tournament)), messages)


def history(store: Store) -> Outcome[pd.DataFrame]:
    """Return a row for each player in each round."""
    state = store.read()
    return Outcome(state, history_of(state.tournament).with_points())


def features(store: Store, *, round: int | None = None, section: str | None = None) -> Outcome[pd.DataFrame]:
    """Return what the criteria read of each player in a round, from what was known when it was paired.

    By default it is the next round, or the latest while a result is missing and the next cannot be known.
    """
    from swissopt.director.audit.records import known_when_paired

    state = store.read()
    before, paired = state.tournament, len(state.tournament.rounds)
    if round is None:
        round = paired if unfinished_rounds(before) else paired + 1
    if round == paired + 1:
        if unfinished := unfinished_rounds(before):
            raise OutOfTurnError(
                msg(
                    "Round {round} has no features until round {unfinished} has all its results.",
                    round=round,
                    unfinished=unfinished[0].number,
                )
            )
        field = set(players_to_pair(before))
    else:
        known = known_when_paired(state, round)
        before, field = known.tournament, set(known.field)
    sections = sections_of(before)
    chosen = sections if section is None else [find_section(before, section)]
    tables = [features_of(each.tournament, field & each.ids) for each in chosen]
    if len(sections) > 1:
        tables = [table.assign(section=each.name) for table, each in zip(tables, chosen, strict=True)]
    # An empty table has no types of its own, and would turn the others' whole numbers into floats.
    filled = [table for table in tables if len(table)] or tables[:1]
    return Outcome(state, pd.concat(filled, ignore_index=True))
