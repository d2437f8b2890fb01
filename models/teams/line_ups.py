"""From matches between teams to the rows of a round: games on numbered boards, and the players' byes."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import zip_longest

from swissopt.models.messages import Message, plural
from swissopt.models.rounds import Bye, Color, Game, PlayerOutcome, Result, Round, Seat
from swissopt.models.sections import Section
from swissopt.models.teams.rosters import Team, teams_of
from swissopt.models.teams.settings import TeamSettings

LineUp = Sequence[str | None]  # a player's id for each board, or None for one that stays empty


def default_line_up(team: Team, round_number: int, settings: TeamSettings) -> list[str]:
    """Return the first of the roster who can play. A short team leaves its last boards empty."""
    return [player.id for player in team.available(round_number)[: settings.boards]]


def match_rows(
    match: int, white: LineUp, black: LineUp, settings: TeamSettings
) -> tuple[list[Game], list[Bye]]:
    """Return a match's games, and a forfeit win for each player who faces an empty board."""
    games, unopposed = [], []
    for board, (one, other) in enumerate(zip_longest(white, black), start=1):
        seat = Seat(match, board)
        if one and other:
            first, second = (one, other) if settings.color_on(board) is Color.WHITE else (other, one)
            games.append(Game((match - 1) * settings.boards + board, first, second, seat=seat))
        elif alone := one or other:
            unopposed.append(Bye(alone, PlayerOutcome.FORFEIT_WIN, seat=seat))
    return games, unopposed


def lined_up(section: Section, matches: Round) -> Round:
    """Return a round of `team_section` as the players' rows, with every team in its default line-up."""
    settings = section.settings.teams
    teams = {team.id: team for team in teams_of(section)}
    line_ups = {key: default_line_up(team, matches.number, settings) for key, team in teams.items()}
    games: list[Game] = []
    byes: list[Bye] = []
    for match in matches.games:
        if line_ups[match.white] and line_ups[match.black]:
            played, unopposed = match_rows(
                match.board, line_ups[match.white], line_ups[match.black], settings
            )
        else:
            played, unopposed = _forfeited(
                match.board, teams[match.white], teams[match.black], line_ups, settings
            )
        games += played
        byes += unopposed
    byes += [Bye(player, bye.kind) for bye in matches.byes for player in line_ups[bye.player]]
    return Round(matches.number, tuple(games), tuple(byes))


def short_teams(section: Section, round_number: int, teams: Sequence[Team] | None = None) -> list[Message]:
    """Return a warning for each team, or each of these, that is in a round and cannot fill its boards."""
    boards = section.settings.teams.boards
    return [
        plural(
            "{team} has only {count} player for the {boards} boards of round {round}. Empty boards lose.",
            "{team} has only {count} players for the {boards} boards of round {round}. Empty boards lose.",
            count,
            team=team.name,
            boards=boards,
            round=round_number,
        ).as_warning()
        for team in (teams_of(section) if teams is None else teams)
        if 0 < (count := len(team.available(round_number))) < boards
    ]


def forfeit_result(game: Game, away: Collection[str]) -> Result:
    """Return the result of a game of which one player, or both, are among those `away`."""
    if game.white not in away:
        return Result.WHITE_WINS_BY_FORFEIT
    return Result.DOUBLE_FORFEIT if game.black in away else Result.BLACK_WINS_BY_FORFEIT


def _forfeited(
    match: int, white: Team, black: Team, line_ups: Mapping[str, Sequence[str]], settings: TeamSettings
) -> tuple[list[Game], list[Bye]]:
    """A team that is away is still seated, since only its games say whom the other team has beaten."""
    present = [*line_ups[white.id], *line_ups[black.id]]
    size = len(present) or min(settings.boards, len(white.roster), len(black.roster))
    sides = [line_ups[team.id] or [player.id for player in team.roster[:size]] for team in (white, black)]
    games, unopposed = match_rows(match, sides[0], sides[1], settings)
    away = {*sides[0], *sides[1]}.difference(present)
    return [replace(game, result=forfeit_result(game, away)) for game in games], unopposed
