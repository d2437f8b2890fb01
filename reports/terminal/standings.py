"""The standings as tables for a terminal."""

from collections.abc import Iterator

import pandas as pd

from swissopt.models.messages import Message, Voice, joined, msg
from swissopt.models.tournament import Tournament
from swissopt.reports.columns import ShownColumn, shown_columns
from swissopt.reports.labels import NO_SECTION, tiebreak_order, titled
from swissopt.reports.rating_changes import CHANGE, PERFORMANCE, change_text, footnote, performance_text
from swissopt.reports.standings import TEAM_SCORES, decider_of, note_on, stage_title
from swissopt.reports.text import Column, aligned, decimals, said
from swissopt.scoring.standings import TEAM_COLUMNS, SectionStandings, Selection, Standings

_SHOWN_AS_SCORES = ("MPTS", "GPTS", "MPvGP")


def standings_table(tournament: Tournament, standings: Standings, voice: Voice) -> str:
    """The title and the order of tiebreaks are given once where they are the same for every section."""
    parts = [part for part in standings.sections if len(part.table)]
    titles = [stage_title(part) for part in parts or standings.sections]
    orders = [tiebreak_order(part.tiebreaks) for part in parts or standings.sections]
    one_title, one_order = (all(each == texts[0] for each in texts) for texts in (titles, orders))
    title = joined([titles[0] if one_title else msg("Standings"), *_limits(standings.selection)])
    paragraphs, shown = [said(titled(tournament, title), voice)], shown_columns(tournament)
    for part, own_title, order in zip(parts, titles, orders, strict=False):
        if standings.has_sections:
            name = msg("Section: {section}", section=part.section.name) if part.section.name else NO_SECTION
            paragraphs.append(said(joined([name, None if one_title else own_title], ". "), voice))
        for heading, table in _groups(part.table, standings.selection.by):
            paragraphs += [
                said(heading, voice),
                aligned(ranking_columns(standings, part, table, shown), voice),
            ]
        paragraphs.append("" if one_order else said(order, voice))
    paragraphs += [
        "" if parts else said(msg("No teams.") if standings.has_teams else msg("No players."), voice),
        said(orders[0], voice) if one_order else "",
        said(footnote(standings.estimates.values()), voice) if standings.estimates else "",
    ]
    return "\n\n".join(filter(None, paragraphs))


def _limits(selection: Selection) -> Iterator[Message]:
    if selection.min_rating is not None:
        yield msg("rated at least {rating}", rating=selection.min_rating)
    if selection.max_rating is not None:
        yield msg("rated at most {rating}", rating=selection.max_rating)
    if selection.top is not None:
        yield msg("top {top}", top=selection.top)


def _groups(table: pd.DataFrame, column: str | None) -> list[tuple[Message | str, pd.DataFrame]]:
    if column is None:
        return [("", table)]
    groups = table.groupby("group", sort=False)
    return [(joined([column, value or msg("not given")], ": "), rows) for value, rows in groups]


def ranking_columns(
    standings: Standings, part: SectionStandings, table: pd.DataFrame, shown: list[ShownColumn]
) -> list[Column]:
    standings, ids = standings.of(part), table["id"].tolist()
    players = [part.section.tournament.by_id[i] for i in ids]
    ranks = ["-" if player.house else str(rank) for player, rank in zip(players, table["rank"], strict=True)]
    remarks = [
        Column(msg("Decided by"), [decider_of(standings, i) for i in ids]),
        Column(msg("Note"), [note_on(standings, i) or "" for i in ids]),
    ]
    return [
        Column(msg("Rank"), ranks, right=True),
        Column(msg("Id"), ids, right=True),
        Column(msg("Team") if part.teams else msg("Name"), [player.name for player in players]),
        Column(msg("Rating"), [str(player.rating or "-") for player in players], right=True),
        *(Column(column.heading, [column.cells[i] for i in ids]) for column in shown if not part.teams),
        *_scores(standings, part, table),
        *(
            Column(t.code, decimals(table[t.code]), right=True)
            for t in part.tiebreaks
            if t.code not in _SHOWN_AS_SCORES
        ),
        *_estimates(standings, ids),
        *(column for column in remarks if any(column.cells)),
    ]


def _scores(standings: Standings, part: SectionStandings, table: pd.DataFrame) -> Iterator[Column]:
    if part.teams:
        for score in (part.teams.primary, part.teams.primary.other):
            yield Column(TEAM_SCORES[score], decimals(table[TEAM_COLUMNS[score]]), right=True)
    elif part.has_progress:
        yield Column(msg("Progress"), [standings.progress[i].words for i in table["id"]])
    else:
        yield Column(msg("Score"), decimals(table["score"]), right=True)


def _estimates(standings: Standings, ids: list[str]) -> Iterator[Column]:
    if standings.estimates:
        yield Column(CHANGE, [change_text(standings.estimates[i]) for i in ids], right=True)
        yield Column(PERFORMANCE, [performance_text(standings.estimates[i]) for i in ids], right=True)
