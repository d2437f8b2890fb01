"""Byes that the director gives: in a coming round, or in one that was paired without the player."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from swissopt.director.entries.bye_policy import SCORING_BYES, breaches_by, has_scoring_byes, past_breaches_by
from swissopt.director.entries.fixed_boards import (
    fixed_for,
    forced,
    require_unfixed,
    with_board,
    without_board,
)
from swissopt.director.entries.guards import coming_round, require_entered, require_planned
from swissopt.director.entries.lookup import find_player, with_player, with_players
from swissopt.director.entries.missed_rounds import with_past_bye, with_requests
from swissopt.formats.store import Outcome, State
from swissopt.models.errors import InputError
from swissopt.models.messages import Argument, Message, lines, msg
from swissopt.models.players import Player
from swissopt.models.progress import field_of
from swissopt.models.rounds import PlayerOutcome
from swissopt.models.sections import Section, section_of, sections_of
from swissopt.models.settings import FixedBoard
from swissopt.models.tournament import Tournament
from swissopt.systems.event.matches import has_teams
from swissopt.systems.features import Feature
from swissopt.systems.registry import system_of

_BY_COMMAND = "bye command"


class ByeChange(NamedTuple):
    """A player's bye in a round, before an operation and after it."""

    player: Player
    round: int
    before: PlayerOutcome | None
    now: PlayerOutcome | None


def give_bye(
    state: State, who: str, kind: PlayerOutcome, number: int | None = None, force: bool = False
) -> Outcome[ByeChange]:
    """Give a player a bye in a round, by default their next, in place of any that they have in it."""
    player = find_player(state.tournament, who)
    section = section_of(state.tournament, player.id)
    if number and kind is not PlayerOutcome.BYE and _was_left_out(section, player, number):
        if number >= player.first_round:
            require_entered(player, number)
        faults = past_breaches_by(section, player, number, kind) if kind in SCORING_BYES else []
        return in_paired_round(state, player, number, kind)._replace(messages=tuple(excused(faults, force)))
    number = _round_for(section, player, kind, number)
    tournament, before = _without_bye(state.tournament, player, number)
    player = tournament.by_id[player.id]
    if kind is PlayerOutcome.BYE:
        tournament, messages = with_board(tournament, FixedBoard(number, player.id, force=force))
    else:
        tournament, messages = _with_request(tournament, player, number, kind, force)
    change = ByeChange(tournament.by_id[player.id], number, before, kind)
    return Outcome(state.with_tournament(tournament), change, tuple(messages))


def give_zero_point_byes(state: State, players: Sequence[Player]) -> Outcome[None]:
    """Give many a zero-point bye in their next round, rebuilding the tournament once and not for each."""
    tournament, kind, away = state.tournament, PlayerOutcome.ABSENT, []
    for section in sections_of(tournament):
        for player in (player for player in players if player.id in section.ids):
            number = _round_for(section, player, kind, None)
            if not has_teams(section.settings) and fixed_for(tournament, player.id, number):
                tournament, _ = _without_bye(tournament, player, number)
                require_unfixed(tournament, player.id, number)
            away.append(asking_for(player, number, kind))
    return Outcome(state.with_tournament(with_players(tournament, away)), None)


def cancel_bye(state: State, who: str, number: int | None = None) -> Outcome[ByeChange]:
    player = find_player(state.tournament, who)
    section = section_of(state.tournament, player.id)
    if number and _was_left_out(section, player, number):
        outcome = in_paired_round(state, player, number, None)
    else:
        number = coming_round(section, number)
        tournament, before = _without_bye(state.tournament, player, number)
        change = ByeChange(tournament.by_id[player.id], number, before, None)
        outcome = Outcome(state.with_tournament(tournament), change)
    if outcome.value.before is None:
        raise no_such_bye(player, number)
    return outcome


def no_such_bye(player: Player, number: int) -> InputError:
    return InputError(
        msg(
            "{name} has no bye in round {round}. Name its round with {argument}.",
            name=player.name,
            round=number,
            argument=Argument("round"),
        )
    )


def _was_left_out(section: Section, player: Player, number: int) -> bool:
    """Whether a round was paired without the player, so that their bye in it changes no board."""
    is_paired = number < section.coming
    return is_paired and has_scoring_byes(section) and player.id not in field_of(section.rounds[number - 1])


def in_paired_round(
    state: State, player: Player, number: int, kind: PlayerOutcome | None
) -> Outcome[ByeChange]:
    """Change the player's row, and keep their request in step with it, since a repair reads that."""
    rows = (bye.kind for bye in state.tournament.rounds[number - 1].byes if bye.player == player.id)
    before = next(rows, player.requested_bye(number))
    state = with_past_bye(state, player.id, number, kind, _BY_COMMAND)
    if kind:
        player = with_requests(section_of(state.tournament, player.id), player, {number: kind})
    player = asking_for(player, number, kind if player.is_entered(number) else None)
    change = ByeChange(player, number, before, kind)
    return Outcome(state.with_tournament(with_player(state.tournament, player)), change)


def asking_for(player: Player, number: int, kind: PlayerOutcome | None) -> Player:
    others = [bye for bye in player.byes if bye[0] != number]
    return replace(player, byes=tuple(sorted([*others, (number, kind)]) if kind else others))


def _round_for(section: Section, player: Player, kind: PlayerOutcome, number: int | None) -> int:
    """Return that round, or else the next, provided that the player can have such a bye in it."""
    number = coming_round(section, number)
    needed = Feature.ABSENCES if kind is PlayerOutcome.ABSENT else Feature.SCORING_BYES
    system_of(section.settings).require(needed)
    require_planned(section, number)
    require_entered(player, number)
    return number


def _with_request(
    tournament: Tournament, player: Player, number: int, kind: PlayerOutcome, force: bool
) -> tuple[Tournament, list[Message]]:
    require_unfixed(tournament, player.id, number)
    player = asking_for(player, number, kind)
    tournament = with_player(tournament, player)
    faults = breaches_by(section_of(tournament, player.id), player, [number]) if kind in SCORING_BYES else []
    return tournament, excused(faults, force)


def excused(faults: list[Message], force: bool) -> list[Message]:
    """Refuse a bye that is against the policy, or return a warning for each fault if it is forced."""
    if faults and not force:
        remedy = msg(
            "Give a zero-point bye with {kind}, or make an exception with {force}.",
            kind=Argument("kind", "zero"),
            force=Argument("force", True),
        )
        raise InputError(lines(*faults, remedy))
    return [*map(forced, faults)]


def _without_bye(
    tournament: Tournament, player: Player, number: int
) -> tuple[Tournament, PlayerOutcome | None]:
    """Take away the player's bye in that round, and also return which it was."""
    before, board = player.requested_bye(number), fixed_for(tournament, player.id, number)
    if board is not None and board.black is None:
        tournament, before = without_board(tournament, board), PlayerOutcome.BYE
    return with_player(tournament, asking_for(player, number, None)), before
