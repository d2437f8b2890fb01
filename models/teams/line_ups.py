"""From matches between teams to the rows of a round: games on numbered boards, and the players' byes."""

from collections.abc import Sequence
from itertools import zip_longest

from swissopt.models.rounds import Bye, Color, Game, PlayerOutcome, Round, Seat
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
    line_ups = {team.id: default_line_up(team, matches.number, settings) for team in teams_of(section)}
    games: list[Game] = []
    byes: list[Bye] = []
    for match in matches.games:
        played, unopposed = match_rows(match.board, line_ups[match.white], line_ups[match.black], settings)
        games += played
        byes += unopposed
    byes += [Bye(player, bye.kind) for bye in matches.byes for player in line_ups[bye.player]]
    return Round(matches.number, tuple(games), tuple(byes))
