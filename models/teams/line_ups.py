"""From matches between teams to the rows of a round: games on numbered boards, and the players' byes."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import zip_longest

from swissopt.models.messages import Message, action, msg, plural, sentences, warning
from swissopt.models.rounds import Bye, Color, Game, PlayerOutcome, Result, Round, Seat
from swissopt.models.sections import Section, section_argument
from swissopt.models.teams.handed_in import EMPTY
from swissopt.models.teams.rosters import Team, teams_of
from swissopt.models.teams.settings import TeamSettings

LineUp = Sequence[str | None]  # a player's id for each board, or None for one that stays empty


def default_line_up(team: Team, round_number: int, settings: TeamSettings) -> list[str]:
    """Return the first of the roster who can play. A short team leaves its last boards empty."""
    return [player.id for player in team.available(round_number)[: settings.boards]]


def handed_in(section: Section, team: Team, round_number: int) -> LineUp | None:
    """Return the line-up that is kept for a team's round. Of two that were typed in, the later counts."""
    for each in reversed(section.settings.line_ups):
        if each.round == round_number and each.is_of(team.name, section.name):
            return [None if player == EMPTY else player for player in each.players]
    return None


def planned_line_up(section: Section, team: Team, round_number: int) -> LineUp:
    """Return the line-up that was handed in, if it can still be played, and otherwise the default."""
    given = handed_in(section, team, round_number)
    if given is None or any(_obstacles(section, team, round_number, given)):
        return default_line_up(team, round_number, section.settings.teams)
    return given


def line_up_faults(section: Section, team: Team, round_number: int) -> list[Message]:
    """Return a warning if a team plays, and what it handed in can no longer be played."""
    given = handed_in(section, team, round_number)
    if given is None or not team.available(round_number):
        return []
    reasons = list(_obstacles(section, team, round_number, given))
    return [_set_aside(section, team, round_number, *reasons)] if reasons else []


def unused_line_ups(section: Section, matches: Round) -> Iterator[Message]:
    """Yield a warning for each line-up that was handed in, and that `lined_up` has to set aside."""
    teams = {team.id: team for team in teams_of(section)} if section.settings.line_ups else {}
    for match in matches.games if teams else ():
        both = teams[match.white], teams[match.black]
        seated = _seated(section, match.board, *both, matches.number)
        for team in both:
            yield from line_up_faults(section, team, matches.number)
            if seated[team.id] != planned_line_up(section, team, matches.number):
                yield _set_aside(section, team, matches.number, msg("The match would have no game."))


def _obstacles(section: Section, team: Team, round_number: int, given: LineUp) -> Iterator[Message]:
    named, boards = [player for player in given if player], section.settings.teams.boards
    if not named or len(given) > boards or len(set(named)) < len(named):
        yield msg("It must name from 1 to {boards} players, each once.", boards=boards)
    roster = {player.id: player for player in team.roster}
    for player in named:
        if player not in roster:
            known = section.tournament.by_id.get(player)
            yield msg(
                "{player} does not play for {team}.", player=known.name if known else player, team=team.name
            )
        elif roster[player] not in team.available(round_number):
            yield msg("{player} is away in round {round}.", player=roster[player].name, round=round_number)


def _set_aside(section: Section, team: Team, round_number: int, *reasons: Message) -> Message:
    return sentences(
        warning(
            "The line-up that {team} handed in for round {round} cannot be used.",
            team=team.name,
            round=round_number,
        ),
        *reasons,
        msg(
            "The team plays in its roster's order, unless you set another with `{remedy}`.",
            remedy=action(
                "lineup", team=team.name, players=..., round=round_number, **section_argument(section)
            ),
        ),
    )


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
    """Return a round of `team_section` as the players' rows, with every team in its planned line-up."""
    settings, number = section.settings.teams, matches.number
    teams = {team.id: team for team in teams_of(section)}
    games: list[Game] = []
    byes: list[Bye] = []
    for match in matches.games:
        white, black = teams[match.white], teams[match.black]
        line_ups = _seated(section, match.board, white, black, number)
        played, unopposed = _rows(match.board, white, black, line_ups, settings)
        games += played
        byes += unopposed
    for bye in matches.byes:
        byes += [Bye(player, bye.kind) for player in default_line_up(teams[bye.player], number, settings)]
    return Round(number, tuple(games), tuple(byes))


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


def _seated(section: Section, match: int, white: Team, black: Team, round_number: int) -> dict[str, LineUp]:
    """Return both teams' line-ups. A match needs a game, since only its games say who meets whom."""
    settings = section.settings.teams
    planned = {team.id: planned_line_up(section, team, round_number) for team in (white, black)}
    if _rows(match, white, black, planned, settings)[0]:
        return planned
    return {team.id: default_line_up(team, round_number, settings) for team in (white, black)}


def _rows(
    match: int, white: Team, black: Team, line_ups: Mapping[str, LineUp], settings: TeamSettings
) -> tuple[list[Game], list[Bye]]:
    """A team that is away is still seated, since only its games say whom the other team has beaten."""
    present = [*line_ups[white.id], *line_ups[black.id]]
    size = len(present) or min(settings.boards, len(white.roster), len(black.roster))
    sides = [line_ups[team.id] or [player.id for player in team.roster[:size]] for team in (white, black)]
    games, unopposed = match_rows(match, sides[0], sides[1], settings)
    if away := {player for side in sides for player in side if player and player not in present}:
        games = [replace(game, result=forfeit_result(game, away)) for game in games]
    return games, [bye for bye in unopposed if bye.player not in away]
