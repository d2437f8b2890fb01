"""A match as the desk shows it, in the pairings, the results and the line-ups."""

from typing import NamedTuple

from swissopt.models.messages import Message
from swissopt.models.outcome_labels import result_cell
from swissopt.models.players import Player
from swissopt.models.rounds import Color, PlayerOutcome, Result
from swissopt.models.sections import Section
from swissopt.models.teams.matches import Match, MatchBoard
from swissopt.reports.careers import score_text

_BY_OUTCOMES = {result.outcomes: result for result in Result if result is not Result.POSTPONED}


class BoardRow(NamedTuple):
    """One board, with the first-named team's player first, whatever their color."""

    board: int  # within the match
    number: int | None  # in the hall, if a game is played on it
    players: tuple[Player | None, ...]
    colors: tuple[Color, Color]
    result: Message | str


def running_score(match: Match) -> str:
    """Return the game points so far, or only a dash before there are any."""
    if match.result is Result.PENDING and not any(match.game_points):
        return "–"
    return "–".join(map(score_text, match.game_points))


def board_rows(section: Section, match: Match) -> list[BoardRow]:
    people, rows = section.tournament.by_id, []
    for board in match.boards:
        is_white = section.settings.teams.color_on(board.number) is Color.WHITE
        colors = (Color.WHITE, Color.BLACK) if is_white else (Color.BLACK, Color.WHITE)
        players = tuple(people[side.player] if side.player else None for side in board.sides)
        number = board.game.board if board.game else None
        rows.append(BoardRow(board.number, number, players, colors, result_cell(_result(board))))
    return rows


def _result(board: MatchBoard) -> Result:
    """Return the result with the first-named team's points first."""
    first, second = (side.outcome for side in board.sides)
    return board.game.result if board.game and first is PlayerOutcome.PENDING else _BY_OUTCOMES[first, second]
