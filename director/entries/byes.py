"""Byes that are settled before a round is paired."""

from dataclasses import replace
from typing import NamedTuple

from swissopt.director.entries.bye_policy import SCORING_BYES, breaches_by, how_to_grant, is_missed
from swissopt.director.entries.fixed_boards import (
    fixed_for,
    forced,
    require_unfixed,
    with_board,
    without_board,
)
from swissopt.director.entries.guards import coming_round, require_entered, require_planned
from swissopt.director.entries.lookup import find_player
from swissopt.director.entries.players import with_player
from swissopt.formats.store import Outcome, State
from swissopt.models.errors import InputError, OutOfTurnError
from swissopt.models.messages import Argument, Message, lines, msg, sentences
from swissopt.models.players import Player
from swissopt.models.rounds import PlayerOutcome
from swissopt.models.settings import FixedBoard
from swissopt.models.tournament import Tournament
from swissopt.systems.features import Feature
from swissopt.systems.registry import system_of


class ByeChange(NamedTuple):
    """A player's bye in a round, before an operation and after it."""

    player: Player
    round: int
    before: PlayerOutcome | None
    now: PlayerOutcome | None


def give_bye(
    state: State, who: str, kind: PlayerOutcome, number: int | None = None, force: bool = False
) -> Outcome[ByeChange]:
    """Give a player a bye in a coming round, in place of any that they have in it."""
    player = find_player(state.tournament, who)
    number = _round_for(state.tournament, player, kind, number)
    tournament, before = _without_bye(state.tournament, player, number)
    player = tournament.by_id[player.id]
    if kind is PlayerOutcome.BYE:
        tournament, messages = with_board(tournament, FixedBoard(number, player.id, force=force))
    else:
        tournament, messages = _with_request(tournament, player, number, kind, force)
    change = ByeChange(tournament.by_id[player.id], number, before, kind)
    return Outcome(state.with_tournament(tournament), change, tuple(messages))


def cancel_bye(state: State, who: str, number: int | None = None) -> Outcome[ByeChange]:
    player, number = find_player(state.tournament, who), coming_round(state.tournament, number)
    tournament, before = _without_bye(state.tournament, player, number)
    if before is None:
        raise InputError(
            msg(
                "{name} has no bye in round {round}. Name its round with {argument}.",
                name=player.name,
                round=number,
                argument=Argument("round"),
            )
        )
    change = ByeChange(tournament.by_id[player.id], number, before, None)
    return Outcome(state.with_tournament(tournament), change)


def _round_for(tournament: Tournament, player: Player, kind: PlayerOutcome, number: int | None) -> int:
    """Return that round, or else the next, provided that the player can have such a bye in it."""
    if number and is_missed(tournament, player, number, kind):
        missed = msg("Round {round} is already paired, without {name}.", round=number, name=player.name)
        raise OutOfTurnError(sentences(missed, how_to_grant(player, number, kind)))
    number = coming_round(tournament, number)
    needed = Feature.ABSENCES if kind is PlayerOutcome.ABSENT else Feature.SCORING_BYES
    system_of(tournament.settings).require(needed)
    require_planned(tournament, number)
    require_entered(player, number)
    return number


def _with_request(
    tournament: Tournament, player: Player, number: int, kind: PlayerOutcome, force: bool
) -> tuple[Tournament, list[Message]]:
    require_unfixed(tournament, player.id, number)
    player = replace(player, byes=tuple(sorted((*player.byes, (number, kind)))))
    tournament = with_player(tournament, player)
    faults = breaches_by(tournament, player, [number]) if kind in SCORING_BYES else []
    if faults and not force:
        remedy = msg(
            "Give a zero-point bye with {kind}, or make an exception with {force}.",
            kind=Argument("kind", "zero"),
            force=Argument("force", True),
        )
        raise InputError(lines(*faults, remedy))
    return tournament, [*map(forced, faults)]


def _without_bye(
    tournament: Tournament, player: Player, number: int
) -> tuple[Tournament, PlayerOutcome | None]:
    """Take away the player's bye in that round, and also return which it was."""
    before, board = player.requested_bye(number), fixed_for(tournament, player.id, number)
    if board is not None and board.black is None:
        tournament, before = without_board(tournament, board), PlayerOutcome.BYE
    player = replace(player, byes=tuple(bye for bye in player.byes if bye[0] != number))
    return with_player(tournament, player), before
