"""The players' own results in a team section, board by board."""

from itertools import groupby
from typing import NamedTuple

from swissopt.models.messages import Message
from swissopt.reports.careers import score_text
from swissopt.reports.text import decimals, printable
from swissopt.scoring.standings import SectionStandings
from swissopt.scoring.teams.boards import BoardResult, board_results
from swissopt.scoring.teams.terms import board_terms


class BoardRow(NamedTuple):
    id: str
    rank: str
    name: str
    team: str
    score: str
    games: int
    percentage: str
    performance: str


class BoardSheet(NamedTuple):
    terms: Message  # how the players are ranked
    boards: list[tuple[int, list[BoardRow]]]


def board_sheet(part: SectionStandings) -> BoardSheet | None:
    """Return nothing for a section of players, or before a game has been played."""
    if part.teams is None or not (results := board_results(part.teams)):
        return None
    boards = [(board, list(map(_row, same))) for board, same in groupby(results, lambda each: each.board)]
    return BoardSheet(board_terms(part.teams.players.settings, len(part.teams.rounds)), boards)


def _row(result: BoardResult) -> BoardRow:
    return BoardRow(
        result.player.id,
        str(result.rank or "–"),
        printable(result.player.name),
        printable(result.team.name),
        score_text(result.score),
        result.games,
        decimals([round(result.percentage, 1)])[0],
        str(result.performance or "–"),
    )
