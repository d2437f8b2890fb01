"""A team section's round, set out as matches with their boards."""

from typing import NamedTuple

from swissopt.models.messages import Message
from swissopt.models.rounds import Color, PlayerOutcome, Result
from swissopt.models.teams.matches import Match, MatchBoard
from swissopt.reports.careers import SIGNS, Person, score_text
from swissopt.reports.pages import pairing_views
from swissopt.reports.pages.wall import SectionWall, TeamWall
from swissopt.reports.text import Text

_MARKS = {**SIGNS, PlayerOutcome.FORFEIT_WIN: "1F", PlayerOutcome.FORFEIT_LOSS: "0F"}


class Chair(NamedTuple):
    person: Person | None  # None at an empty board
    color: str  # "w" or "b"


class BoardLine(NamedTuple):
    number: int | None  # by which its result is entered, unless it has no game
    place: int  # within the match
    chairs: tuple[Chair, Chair]
    result: Text


class TeamInMatch(NamedTuple):
    person: Person
    score: str  # before the round
    reserves: list[Person]  # who could play, and are not in the line-up


class MatchTable(NamedTuple):
    """The team with White on board 1 comes first in every line, and so does its side of each result."""

    number: int
    teams: tuple[TeamInMatch, TeamInMatch]
    score: str  # the game points so far, or nothing until a game has a result
    is_finished: bool
    boards: list[BoardLine]


def matches(wall: SectionWall) -> list[MatchTable]:
    teams = wall.teams
    if teams is None or not wall.round:
        return []
    return [_table(wall, teams, match) for match in teams.careers.rounds[-1].matches]


def team_byes(wall: SectionWall) -> list[tuple[Message, Person]]:
    return pairing_views.byes(wall.entrants)


def tables_by_board(wall: SectionWall) -> dict[int, tuple[MatchTable, BoardLine]]:
    """Return where each game of the round is played, by the number of its board."""
    return {line.number: (match, line) for match in matches(wall) for line in match.boards if line.number}


def _table(wall: SectionWall, teams: TeamWall, match: Match) -> MatchTable:
    seated = {side.player for board in match.boards for side in board.sides}
    first, second = (
        TeamInMatch(
            teams.people[team.id],
            teams.careers.score_before(team.id),
            [wall.people[player.id] for player in team.available(wall.round) if player.id not in seated],
        )
        for team in (match.white, match.black)
    )
    has_begun = any(board.game and board.game.result is not Result.PENDING for board in match.boards)
    return MatchTable(
        match.number,
        (first, second),
        "–".join(map(score_text, match.game_points)) if has_begun else "",
        match.result not in (Result.PENDING, Result.POSTPONED),
        [_line(wall, board) for board in match.boards],
    )


def _line(wall: SectionWall, board: MatchBoard) -> BoardLine:
    colors = "wb" if wall.section.settings.teams.color_on(board.number) is Color.WHITE else "bw"
    first, second = (
        Chair(wall.people[side.player] if side.player else None, color)
        for side, color in zip(board.sides, colors, strict=True)
    )
    return BoardLine(board.game.board if board.game else None, board.number, (first, second), _result(board))


def _result(board: MatchBoard) -> Text:
    if board.game and board.game.result in (Result.PENDING, Result.POSTPONED):
        return pairing_views.RESULTS[board.game.result]
    return "–".join(_MARKS[side.outcome] for side in board.sides)
