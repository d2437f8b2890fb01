"""Forfeit a whole match."""

from collections.abc import Sequence

from swissopt.director.rounds.results import record_results
from swissopt.director.rounds.slips import Slip
from swissopt.director.teams.match_changes import dropped_results, require_no_loss, trail_note, with_boards
from swissopt.director.teams.paired import TeamInMatch, find_match
from swissopt.formats.store import Outcome, State
from swissopt.models.errors import InputError
from swissopt.models.messages import msg
from swissopt.models.rounds import Game, Result, Round
from swissopt.models.teams.line_ups import forfeit_result


def forfeit_match(
    state: State, teams: Sequence[str], number: int | None, section: str | None, force: bool, how: str
) -> Outcome[list[TeamInMatch]]:
    """Let each of these teams lose every board of its match by forfeit."""
    before, tournament = state, state.tournament
    matches = [find_match(tournament, team, number, section) for team in teams]
    if not matches:
        raise InputError(msg("Name the team that forfeits its match."))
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
    slips = [Slip(game.board, result, round_) for (round_, game), result in results.items()]
    state, _, messages = record_results(state, slips, section, how)
    messages += (*dropped_results(tournament, dropped), *trail_note(before, state))
    return Outcome(state, [find_match(state.tournament, t, number, section) for t in teams], messages)


def _is_lost(game: Game, result: Result) -> bool:
    return game.result not in (Result.PENDING, Result.POSTPONED, result)
