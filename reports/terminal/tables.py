"""The entry list and a round as tables for a terminal."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

from swissopt.models.messages import Message, Voice, joined, msg
from swissopt.models.outcome_labels import result_cell
from swissopt.models.rounds import Bye, Game, Round
from swissopt.models.sections import Section, sections_of
from swissopt.models.teams.entrants import team_section
from swissopt.models.tournament import Tournament
from swissopt.reports.columns import shown_columns
from swissopt.reports.labels import (
    NO_SECTION,
    UNPLAYED,
    round_title,
    sides,
    titled,
    with_id,
)
from swissopt.reports.terminal.matches import match_tables
from swissopt.reports.text import Column, aligned, decimals, said
from swissopt.systems.event.matches import as_matches, has_teams
from swissopt.systems.features import Feature
from swissopt.systems.registry import system_of


def entries_table(tournament: Tournament, voice: Voice) -> str:
    """Each section's players by pairing number."""
    parts = []
    for heading, section in _headed_sections(tournament, voice):
        ids = [player.id for player in section.tournament.seeding if player.id in section.ids]
        numbers = Column(msg("No."), [str(number) for number in range(1, len(ids) + 1)], right=True)
        columns = [numbers, *_people(tournament, msg("Name"), ids), _ratings(tournament, ids)]
        columns += [Column(c.heading, [c.cells[i] for i in ids]) for c in shown_columns(tournament)]
        parts += [heading, aligned(columns, voice)]
    return _paragraphs(parts)


def round_table(tournament: Tournament, voice: Voice, paired: Sequence[Round] = ()) -> str:
    """These rows, or else the latest round, by section and with each player's score before the round."""
    parts: list[str] = []
    title: Message | None = None
    for round_ in paired or tournament.rounds[-1:]:
        for heading, section in _headed_sections(tournament, voice):
            games = [game for game in round_.games if game.white in section.ids]
            byes = [bye for bye in round_.byes if bye.player in section.ids]
            if games or byes or not heading:
                own = section.with_rounds(section.rounds[: round_.number])
                previous, title = title, titled(tournament, round_title(own.tournament))
                parts += [
                    said(title, voice) if title != previous else "",
                    heading,
                    *_rows(own, games, byes, voice),
                ]
    return _paragraphs(parts)


def _rows(section: Section, games: Sequence[Game], byes: Sequence[Bye], voice: Voice) -> list[str]:
    event = section.tournament
    if games and has_teams(section.settings):
        scores = scores_before_last_round(team_section(section.as_for_pairing()).tournament)
        part = as_matches(section, Round(len(section.rounds), tuple(games), tuple(byes)))
        return match_tables(section, part, scores, voice)
    score = scores_before_last_round(section.as_for_pairing().tournament)
    boards = aligned(_boards(event, games, score), voice) if games else said(msg("No games."), voice)
    unpaired = (joined([UNPLAYED[bye.kind], with_id(event.by_id[bye.player])], ": ") for bye in byes)
    return [boards, "\n".join(said(line, voice) for line in unpaired)]


def _boards(tournament: Tournament, games: Sequence[Game], score: Mapping[str, str]) -> list[Column]:
    has_bracket = Feature.BRACKET in system_of(tournament.settings).supports

    def side(heading: Message, ids: Sequence[str]) -> list[Column]:
        scores = Column(msg("Score"), [score[i] for i in ids], right=True)
        return [*_people(tournament, heading, ids), *([] if has_bracket else [scores])]

    white, black = sides(tournament)
    return [
        Column(msg("Board"), [str(game.board) for game in games], right=True),
        *side(white, [game.white for game in games]),
        Column(msg("Result"), [result_cell(game.result) for game in games]),
        *side(black, [game.black for game in games]),
    ]


def _headed_sections(tournament: Tournament, voice: Voice) -> list[tuple[str, Section]]:
    """The sections with their headings. A lone one needs none."""
    sections = sections_of(tournament)
    if len(sections) == 1:
        return [("", sections[0])]
    return [
        (said(msg("Section: {section}", section=s.name) if s.name else NO_SECTION, voice), s)
        for s in sections
    ]


def _paragraphs(parts: Iterable[str]) -> str:
    return "\n\n".join(filter(None, parts))


def _people(tournament: Tournament, heading: Message, ids: Sequence[str]) -> list[Column]:
    return [Column(msg("Id"), ids, right=True), Column(heading, [tournament.by_id[i].name for i in ids])]


def _ratings(tournament: Tournament, ids: Iterable[str]) -> Column:
    return Column(msg("Rating"), [str(tournament.by_id[i].rating or "-") for i in ids], right=True)


def scores_before_last_round(tournament: Tournament) -> dict[str, str]:
    """Return the scores by which the round was paired, which include bonuses and penalties."""
    from swissopt.models.history import history_of

    history = history_of(tournament)
    totals = history.grid("ticks")[:, :-1].sum(axis=1).tolist()
    scores = {
        p.id: Fraction(total, history.scale) for p, total in zip(tournament.seeding, totals, strict=True)
    }
    for each in tournament.settings.adjustments:
        if each.player in scores and each.round < len(tournament.rounds) and not each.standings_only:
            scores[each.player] += each.points
    return dict(zip(scores, decimals(scores.values()), strict=True))
