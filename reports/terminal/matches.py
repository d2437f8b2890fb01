"""The matches of a team event for a terminal."""

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING

from swissopt.models.messages import Message, Voice, joined, msg
from swissopt.models.outcome_labels import result_cell
from swissopt.models.progress import describe_game
from swissopt.models.rounds import Color, Game, PlayerOutcome, Result
from swissopt.models.sections import Section
from swissopt.models.teams.matches import BY_FORFEIT, Match, MatchBoard, TeamRound
from swissopt.models.tournament import Tournament
from swissopt.reports.labels import UNPLAYED, with_id
from swissopt.reports.text import Column, Text, aligned, decimals, said
from swissopt.systems.event.matches import describe_match, matches_in, teams_by_player

if TYPE_CHECKING:
    from swissopt.director.teams.coming import ComingLineUp
    from swissopt.director.teams.paired import TeamInMatch

_EMPTY = msg("(empty board)")


def match_tables(section: Section, part: TeamRound, scores: Mapping[str, str], voice: Voice) -> list[str]:
    """Return a paragraph for each match, with its teams' scores before the round, and one for the byes."""
    paragraphs = []
    for match in part.matches:
        heading = msg(
            "Match {match}: {white} ({white_score}) - {black} ({black_score})",
            match=match.number,
            white=match.white.name,
            white_score=scores[match.white.id],
            black=match.black.name,
            black_score=scores[match.black.id],
        )
        paragraphs.append(f"{said(heading, voice)}\n{_boards_table(section, match, voice)}")
    byes = (joined([UNPLAYED[kind], team.name], ": ") for team, kind in part.byes)
    return [*paragraphs, "\n".join(said(line, voice) for line in byes)]


def line_up_text(found: "TeamInMatch", voice: Voice) -> str:
    """Return a team's match, and those of its players who have no board in it."""
    rows = [
        said(match_score(found.round, found.match), voice),
        _boards_table(found.section, found.match, voice),
    ]
    return "\n".join([*rows, *_resting(found, voice)])


def coming_line_up_text(found: "ComingLineUp", voice: Voice) -> str:
    """Return whom a team would field in a round that is not paired yet."""
    values = {"round": found.round, "team": found.team.name}
    heading = (
        msg("Round {round} is not paired yet. {team} has handed in this line-up:", **values)
        if found.is_handed_in
        else msg("Round {round} is not paired yet. {team} would play in its roster's order:", **values)
    )
    players = found.section.tournament.by_id
    columns = (
        Column(msg("Board"), [str(board) for board, _ in enumerate(found.line_up, start=1)], True),
        Column(msg("Id"), [player or "" for player in found.line_up], True),
        Column(msg("Name"), [players[player].name if player else _EMPTY for player in found.line_up]),
    )
    return "\n".join([said(heading, voice), aligned(columns, voice), *_resting(found, voice)])


def _resting(found: "TeamInMatch | ComingLineUp", voice: Voice) -> Iterator[str]:
    if resting := [with_id(player) for player in found.team.roster if player.id not in found.line_up]:
        rest = msg("Not playing for {team}: {players}.", team=found.team.name, players=joined(resting, "; "))
        yield said(rest, voice)


def match_score(number: int, match: Match) -> Message:
    score = "-".join(decimals([points])[0] for points in match.game_points)
    values = {"round": number, "match": describe_match(match), "score": score}
    if match.result in (Result.PENDING, Result.POSTPONED):
        return msg("Round {round}, {match}: {score} so far", **values)
    if match.result in BY_FORFEIT.values():
        return msg("Round {round}, {match}: {score} by forfeit", **values)
    return msg("Round {round}, {match}: {score}", **values)


def scores_of(tournament: Tournament, games: Iterable[tuple[int, Game]]) -> Iterator[Message]:
    """Yield the score of each match that has one of these games, given after their rounds' numbers."""
    boards = {(number, game.board) for number, game in games if game.seat}
    rounds = [tournament.rounds[number - 1] for number in sorted({number for number, _ in boards})]
    for _, part in matches_in(tournament, rounds):
        for match in part.matches:
            if any(board.game and (part.number, board.game.board) in boards for board in match.boards):
                yield match_score(part.number, match)


def game_with_teams(tournament: Tournament, game: Game) -> Message:
    """A match sheet goes by teams and a result by colors, so a question about a board names both."""
    if not game.seat or game.white not in (teams := teams_by_player(tournament)):
        return describe_game(tournament, game)
    return msg(
        "board {board}, {white} ({white_team}) - {black} ({black_team})",
        board=game.board,
        white=tournament.by_id[game.white].name,
        white_team=teams[game.white].name,
        black=tournament.by_id[game.black].name,
        black_team=teams[game.black].name,
    )


def _boards_table(section: Section, match: Match, voice: Voice) -> str:
    rows = [_row(section, match, board) for board in match.boards]
    person = [(msg("Team"), False), (msg("Id"), True)]
    headings = [(msg("Board"), True), *person, (msg("White"), False), (msg("Result"), False)]
    headings += [*person, (msg("Black"), False)]
    cells = zip(headings, zip(*rows, strict=True), strict=True)
    return aligned((Column(heading, column, right) for (heading, right), column in cells), voice)


def _row(section: Section, match: Match, board: MatchBoard) -> list[Text]:
    """Return a board with White first, as its result is entered."""
    sides = list(zip((match.white, match.black), board.sides, strict=True))
    if section.settings.teams.color_on(board.number) is Color.BLACK:
        sides.reverse()
    players = section.tournament.by_id
    cells: list[list[Text]] = [
        [team.name, side.player or "", players[side.player].name if side.player else _EMPTY]
        for team, side in sides
    ]
    white, black = cells
    if board.game:
        return [str(board.game.board), *white, result_cell(board.game.result), *black]
    first, second = (side.outcome is PlayerOutcome.FORFEIT_WIN for _, side in sides)
    return ["", *white, result_cell(BY_FORFEIT[first, second]), *black]
