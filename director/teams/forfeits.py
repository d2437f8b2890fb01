"""Forfeit a whole match, and take that back."""

from collections.abc import Collection, Sequence

from swissopt.director.rounds.results import record_results
from swissopt.director.rounds.slips import Slip
from swissopt.director.teams.coming import with_handed_in
from swissopt.director.teams.match_changes import dropped_results, require_no_loss, trail_note, with_boards
from swissopt.director.teams.missed import missed_match, with_missed_match
from swissopt.director.teams.paired import TeamInMatch, find_match
from swissopt.formats.store import Outcome, State
from swissopt.models.errors import InputError
from swissopt.models.messages import action, msg
from swissopt.models.rounds import Bye, Game, PlayerOutcome, Result, Round, Seat
from swissopt.models.sections import section_argument
from swissopt.models.teams.line_ups import forfeit_result, handed_in
from swissopt.models.tournament import Tournament


def forfeit_match(
    state: State, teams: Sequence[str], number: int | None, section: str | None, force: bool, how: str
) -> Outcome[list[TeamInMatch]]:
    """Let each of these teams lose every board of its match by forfeit."""
    before = state
    for team in teams:
        if missed := missed_match(state.tournament, team, number, section):
            state = with_missed_match(state, missed, {}, how)
    tournament = state.tournament
    matches = _matches(tournament, teams, number, section)
    away = {player.id for found in matches for player in found.team.roster}
    results = {
        (f.round, b.game): forfeit_result(b.game, away) for f in matches for b in f.match.boards if b.game
    }
    dropped = [game for (_, game), result in results.items() if _is_lost(game, result)]
    if not force:
        require_no_loss(tournament, matches[0], dropped)
    for found in matches:
        # A player of a team that is not there wins nothing against an empty board.
        if alone := [b.number for b in found.match.boards if not b.game and b.sides[found.side].player]:
            state = with_boards(state, found, alone, Round(found.round), how)
            # The round no longer says who sat there, which taking the forfeit back needs to know.
            state = with_handed_in(state, found.section, found.team, found.round, found.line_up)
    slips = [Slip(game.board, result, round_) for (round_, game), result in results.items()]
    state, _, messages = record_results(state, slips, section, how)
    messages += (*dropped_results(tournament, dropped), *trail_note(before, state))
    return Outcome(state, _matches(state.tournament, teams, number, section), messages)


def cancel_forfeit(
    state: State, teams: Sequence[str], number: int | None, section: str | None, how: str
) -> Outcome[list[TeamInMatch]]:
    """Open the games that these teams forfeited. If the other team forfeited too, that stays."""
    before, matches = state, _matches(state.tournament, teams, number, section)
    back = {player.id for found in matches for player in found.team.roster}
    slips = {}
    for found in matches:
        for game in _forfeited_games(found):
            slips[found.round, game.board] = Slip(game.board, _reopened(found, game, back), found.round)
    state, _, messages = record_results(state, slips.values(), section, how)
    for found in matches:
        if alone := _unopposed_before(found):
            rows = Round(found.round, byes=tuple(alone.values()))
            state = with_boards(state, found, alone, rows, how)
    messages += trail_note(before, state)
    return Outcome(state, _matches(state.tournament, teams, number, section), messages)


def _matches(
    tournament: Tournament, teams: Sequence[str], number: int | None, section: str | None
) -> list[TeamInMatch]:
    if not teams:
        raise InputError(msg("Name the team that forfeits its match."))
    return [find_match(tournament, team, number, section) for team in teams]


def _forfeited_games(found: TeamInMatch) -> list[Game]:
    if found.team not in found.forfeiting:
        raise InputError(
            msg(
                "{team} has not forfeited its whole match of round {round}. Change one game with `{remedy}`.",
                team=found.team.name,
                round=found.round,
                remedy=action(
                    "record", board=..., result=..., round=found.round, **section_argument(found.section)
                ),
            )
        )
    return [board.game for board in found.match.boards if board.game]


def _reopened(found: TeamInMatch, game: Game, back: Collection[str]) -> Result:
    outcomes = zip((game.white, game.black), game.result.outcomes, strict=True)
    if away := {
        player for player, outcome in outcomes if outcome is PlayerOutcome.FORFEIT_LOSS and player not in back
    }:
        return forfeit_result(game, away)
    # A round that a later one was paired on cannot have an open game, but it can have a postponed one.
    return Result.PENDING if found.round == len(found.section.rounds) else Result.POSTPONED


def _unopposed_before(found: TeamInMatch) -> dict[int, Bye]:
    """Return by board the wins against empty boards that the forfeit took away."""
    kept = handed_in(found.section, found.team, found.round) or []
    boards = list(zip(found.match.boards, kept, strict=False))
    if any(board.game and board.sides[found.side].player != player for board, player in boards):
        return {}  # the pairing had set this line-up aside
    free = {player.id for player in found.team.roster}.difference(found.line_up)
    return {
        board.number: Bye(player, PlayerOutcome.FORFEIT_WIN, seat=Seat(found.match.number, board.number))
        for board, player in boards
        if player in free and not any(side.player for side in board.sides)
    }


def _is_lost(game: Game, result: Result) -> bool:
    return game.result not in (Result.PENDING, Result.POSTPONED, result)
