"""The entry list, a round and the standings as tables for a terminal."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING

from swissopt.director.progress import is_over, unfinished_rounds
from swissopt.models.knockout import is_knockout
from swissopt.models.rounds import Game, Outcome
from swissopt.models.sections import Section, sections_of
from swissopt.models.tournament import Tournament
from swissopt.reports.text import Column, aligned, decimals, printable

if TYPE_CHECKING:
    from swissopt.scoring.standings import Standings

_BYES = {
    Outcome.BYE: "Bye",
    Outcome.FULL_BYE: "Full-point bye",
    Outcome.HALF_BYE: "Half-point bye",
    Outcome.ABSENT: "Absent",
}


def entries_table(tournament: Tournament) -> str:
    """Each section's players by pairing number."""
    parts = []
    for heading, section in _headed_sections(tournament):
        ids = [player.id for player in section.tournament.seeding if player.id in section.ids]
        numbers = Column("No.", [str(number) for number in range(1, len(ids) + 1)], right=True)
        parts += [heading, aligned([numbers, *_people(tournament, "Name", ids), _ratings(tournament, ids)])]
    return _paragraphs(parts)


def round_table(tournament: Tournament) -> str:
    """The latest round by section, with each player's score before it."""
    round_, score = tournament.rounds[-1], _scores_before_last_round(tournament)
    planned = f" of {tournament.settings.rounds}" if tournament.settings.rounds else ""
    parts = [_heading(tournament, f"Round {round_.number}{planned}")]
    for heading, section in _headed_sections(tournament):
        games = [game for game in round_.games if game.white in section.ids]
        byes = [
            printable(f"{_BYES[bye.kind]}: {tournament.by_id[bye.player].name} (id {bye.player})")
            for bye in round_.byes
            if bye.player in section.ids
        ]
        parts += [heading, _boards(tournament, games, score) if games else "No games.", "\n".join(byes)]
    return _paragraphs(parts)


def _boards(tournament: Tournament, games: Sequence[Game], score: Mapping[str, str]) -> str:
    def side(heading: str, ids: Sequence[str]) -> list[Column]:
        scores = [] if is_knockout(tournament) else [Column("Score", [score[i] for i in ids], right=True)]
        return [*_people(tournament, heading, ids), *scores]

    return aligned(
        [
            Column("Board", [str(game.board) for game in games], right=True),
            *side("White", [game.white for game in games]),
            Column("Result", [game.result.value for game in games]),
            *side("Black", [game.black for game in games]),
        ]
    )


def standings_table(tournament: Tournament, standings: "Standings") -> str:
    parts = []
    for heading, section in _headed_sections(tournament):
        frame = standings.table[standings.table["id"].isin(section.ids)]
        if len(frame):
            parts += [heading, _ranking(tournament, replace(standings, table=frame))]
    if not standings.round:
        title = "Standings before round 1"
    elif unfinished_rounds(tournament):
        title = f"Provisional standings in round {standings.round}"
    else:
        title = f"{'Final standings' if is_over(tournament) else 'Standings'} after round {standings.round}"
    if standings.min_rating is not None:
        title += f", rated at least {standings.min_rating}"
    if standings.max_rating is not None:
        title += f", rated at most {standings.max_rating}"
    order = ", ".join(f"{t.name} ({t.code})" for t in standings.tiebreaks) or "none"
    parts = parts or ["No players."]
    return _paragraphs([_heading(tournament, title), *parts, f"Tiebreaks, in order: {order}."])


def _ranking(tournament: Tournament, standings: "Standings") -> str:
    frame = standings.table
    ids = frame["id"].tolist()
    ranks = ["-" if tournament.by_id[i].house else str(r) for i, r in zip(ids, frame["rank"], strict=True)]
    marks = [", ".join(standings.marks.get(i, ())) for i in ids]
    deciders = [standings.decided_by.get(i, "") for i in ids]
    return aligned(
        [
            Column("Rank", ranks, right=True),
            *_people(tournament, "Name", ids),
            _ratings(tournament, ids),
            Column("Progress", [standings.progress[i].words for i in ids])
            if standings.progress
            else Column("Score", decimals(frame["score"]), right=True),
            *(Column(t.code, decimals(frame[t.code]), right=True) for t in standings.tiebreaks),
            *([Column("Decided by", deciders)] if any(deciders) else []),
            *([Column("Note", marks)] if any(marks) else []),
        ]
    )


def _headed_sections(tournament: Tournament) -> list[tuple[str, Section]]:
    """The sections with their headings. A lone one needs none."""
    sections = sections_of(tournament)
    if len(sections) == 1:
        return [("", sections[0])]
    return [(printable(f"Section: {s.name}") if s.name else "Without a section", s) for s in sections]


def _paragraphs(parts: Iterable[str]) -> str:
    return "\n\n".join(filter(None, parts))


def _heading(tournament: Tournament, title: str) -> str:
    name = printable(tournament.settings.name)
    return f"{name}: {title}" if name else title


def _people(tournament: Tournament, heading: str, ids: Sequence[str]) -> list[Column]:
    return [Column("Id", ids, right=True), Column(heading, [tournament.by_id[i].name for i in ids])]


def _ratings(tournament: Tournament, ids: Iterable[str]) -> Column:
    return Column("Rating", [str(tournament.by_id[i].rating or "-") for i in ids], right=True)


def _scores_before_last_round(tournament: Tournament) -> dict[str, str]:
    from swissopt.models.history import history_of

    history = history_of(tournament)
    totals = history.grid("ticks")[:, :-1].sum(axis=1).tolist()
    texts = decimals(Fraction(total, history.scale) for total in totals)
    return {player.id: text for player, text in zip(tournament.seeding, texts, strict=True)}
