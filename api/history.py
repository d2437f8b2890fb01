"""The tables behind the standings and the pairings, for a program to read."""

from collections.abc import Collection, Sequence

import pandas as pd

from swissopt.director.progress import chosen_sections
from swissopt.formats.store import Outcome, State, Store
from swissopt.models.errors import OutOfTurnError
from swissopt.models.features import features_of
from swissopt.models.history import history_of
from swissopt.models.messages import msg
from swissopt.models.progress import unfinished_rounds
from swissopt.models.sections import Section, sections_of
from swissopt.models.teams.entrants import team_section
from swissopt.models.teams.rosters import teams_of
from swissopt.systems.event.matches import has_teams


def history(store: Store, *, section: str | None = None) -> Outcome[pd.DataFrame]:
    """Return a row for each player in each round that their section has paired, by that section's points."""
    state = store.read()
    people = pd.Index([player.id for player in state.tournament.seeding], dtype=object)
    tables = []
    for each in chosen_sections(state.tournament, section):
        table = history_of(each.tournament).with_points()
        own = table[table["player"].isin(each.ids)]
        tables.append(own.assign(**{c: own[c].cat.set_categories(people) for c in ("player", "opponent")}))
    return Outcome(state, _stacked(tables).sort_values(["player", "round"], ignore_index=True))


def features(store: Store, *, round: int | None = None, section: str | None = None) -> Outcome[pd.DataFrame]:
    """Return what the criteria read of each player or team in a round, from what was known at its pairing.

    By default it is each section's next round, or its latest while a result is missing and the next cannot
    be known. Sections that have not come as far as `round` are left out, unless none has.
    """
    state = store.read()
    chosen = chosen_sections(state.tournament, section)
    if round is not None:
        chosen = [each for each in chosen if round <= _latest_known(each)] or [max(chosen, key=_latest_known)]
    is_named, tables = len(sections_of(state.tournament)) > 1, []
    for each in chosen:
        before, field = _before(state, each, _latest_known(each) if round is None else round)
        paired = set(field) & before.ids
        if has_teams(before.settings):
            paired = {team.id for team in teams_of(before) if any(p.id in paired for p in team.roster)}
            before = team_section(before.as_for_pairing())
        table = features_of(before.as_for_pairing().tournament, paired)
        tables.append(table.assign(section=each.name) if is_named else table)
    return Outcome(state, _stacked(tables))


def _latest_known(section: Section) -> int:
    return len(section.rounds) if unfinished_rounds(section.tournament) else section.coming


def _before(state: State, section: Section, number: int) -> tuple[Section, Collection[str]]:
    """Return the section as that round's pairing sees it, and who is paired."""
    from swissopt.director.audit.records import known_when_paired

    if number != section.coming:
        known = known_when_paired(state, number, section)
        then = max(known.sections, key=lambda each: len(each.ids & section.ids))
        return then, known.field
    if unfinished := unfinished_rounds(section.tournament):
        raise OutOfTurnError(
            msg(
                "Round {round} has no features until round {unfinished} has all its results.",
                round=number,
                unfinished=unfinished[0].number,
            )
        )
    return section, section.present()


def _stacked(tables: Sequence[pd.DataFrame]) -> pd.DataFrame:
    # An empty table has no types of its own, and would turn the others' whole numbers into floats.
    return pd.concat([table for table in tables if len(table)] or tables[:1], ignore_index=True)
