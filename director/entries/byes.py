"""Byes that are settled before a round is paired, and the announced policy on them."""

from dataclasses import replace
from typing import NamedTuple

from swissopt.director.entries.fixed_boards import (
    coming_round,
    fixed_for,
    require_unfixed,
    with_board,
    without_board,
)
from swissopt.director.entries.lookup import find_player
from swissopt.director.entries.players import require_entered, require_planned, with_player
from swissopt.formats.folder.records import people_in
from swissopt.formats.folder.store import Folder
from swissopt.models.errors import InputError, OutOfTurnError
from swissopt.models.limits import MAX_ROUNDS
from swissopt.models.players import Player
from swissopt.models.rounds import Outcome
from swissopt.models.settings import FixedBoard
from swissopt.models.tournament import Tournament
from swissopt.systems.length import refuse_if_scheduled
from swissopt.systems.registry import KNOCKOUT, scheduled

# Nobody can be made to play, so the policy never limits a zero-point bye.
_SCORING = (Outcome.HALF_BYE, Outcome.FULL_BYE)


class ByeChange(NamedTuple):
    tournament: Tournament
    player: Player
    round: int
    before: Outcome | None  # the bye that was replaced or cancelled
    warnings: list[str]


def give_bye(
    folder: Folder, who: str, kind: Outcome, number: int | None = None, force: bool = False
) -> ByeChange:
    """Give a player a bye in a coming round, in place of any that they have in it."""
    with folder.lock():
        tournament = folder.load()
        player = find_player(tournament, who)
        if number and _is_missed(tournament, player, number, kind):
            how = _how_to_grant(player, number, kind)
            raise OutOfTurnError(f"Round {number} is already paired, without {player.name}. {how}")
        number = coming_round(tournament, number)
        if scheduled(tournament.settings.rules) == KNOCKOUT:
            refuse_if_scheduled(tournament, "no bye can be given", "Enter a forfeit with `swissopt result`.")
        elif kind is not Outcome.ABSENT:
            remedy = "For a player who will be away, --kind zero writes the game as a forfeit."
            refuse_if_scheduled(tournament, "there are no byes that score", remedy)
        require_planned(tournament, number)
        require_entered(player, number)
        tournament, player, before = _without_bye(tournament, player, number)
        if kind is Outcome.BYE:
            tournament, _, warnings = with_board(tournament, FixedBoard(number, player.id, force=force))
        else:
            require_unfixed(tournament, player.id, number)
            player = replace(player, byes=tuple(sorted((*player.byes, (number, kind)))))
            tournament = with_player(tournament, player)
            faults = _breaches(tournament, player, [number]) if kind in _SCORING else []
            if faults and not force:
                remedy = "Give a zero-point bye with --kind zero, or make an exception with --force."
                raise InputError("\n".join([*faults, remedy]))
            warnings = [f"Forced: {fault}" for fault in faults]
        folder.save(tournament)
    return ByeChange(tournament, player, number, before, warnings)


def cancel_bye(folder: Folder, who: str, number: int | None = None) -> ByeChange:
    with folder.lock():
        tournament = folder.load()
        player, number = find_player(tournament, who), coming_round(tournament, number)
        tournament, player, before = _without_bye(tournament, player, number)
        if before is None:
            raise InputError(f"{player.name} has no bye in round {number}. Name its round with --round.")
        folder.save(tournament)
    return ByeChange(tournament, player, number, before, [])


def policy_breaches(tournament: Tournament) -> list[str]:
    """Return a sentence for each request that is against `bye_rounds` or `max_byes`, or came too late."""
    breaches = []
    for player in tournament.players:
        if player.byes:
            coming = _coming(tournament, player)
            breaches += _breaches(tournament, player, coming) if coming else []
            breaches += _too_late(tournament, player)
    return breaches


def _too_late(tournament: Tournament, player: Player) -> list[str]:
    """Only a round's file gives points, so a request for a round that was paired without it earns none."""
    until = MAX_ROUNDS if player.last_round is None else player.last_round
    return [
        f"{player.name} asks for a bye in round {number}, but that round does not list them, so it earns "
        f"nothing. {_how_to_grant(player, number, kind)} Otherwise clear it from the column `byes`."
        for number, kind in player.byes
        if number <= until and _is_missed(tournament, player, number, kind)
    ]


def _is_missed(tournament: Tournament, player: Player, number: int, kind: Outcome) -> bool:
    """Whether a bye that would score is for a Swiss round that was paired without the player."""
    if kind not in _SCORING or scheduled(tournament.settings.rules):
        return False
    return 1 <= number <= len(tournament.rounds) and player.id not in people_in(tournament.rounds[number - 1])


def _how_to_grant(player: Player, number: int, kind: Outcome) -> str:
    return f"To grant it, add a row to round {number}'s file with white {player.id} and the result {kind}."


def _without_bye(
    tournament: Tournament, player: Player, number: int
) -> tuple[Tournament, Player, Outcome | None]:
    before, board = player.requested_bye(number), fixed_for(tournament, player.id, number)
    if board is not None and board.black is None:
        tournament, before = without_board(tournament, board), Outcome.BYE
    player = replace(player, byes=tuple(bye for bye in player.byes if bye[0] != number))
    return with_player(tournament, player), player, before


def _coming(tournament: Tournament, player: Player) -> list[int]:
    paired = len(tournament.rounds)
    return [n for n, kind in player.byes if n > paired and kind in _SCORING and player.is_entered(n)]


def _breaches(tournament: Tournament, player: Player, numbers: list[int]) -> list[str]:
    allowed, most = tournament.settings.bye_rounds, tournament.settings.max_byes
    breaches = [
        f"{player.name} asks for a bye that scores in round {number}, and `bye_rounds` allows "
        + (f"one only in {_rounds(allowed)}." if allowed else "none.")
        for number in numbers
        if allowed is not None and number not in allowed
    ]
    if most is not None:
        granted = [
            round_.number
            for round_ in tournament.rounds
            if any(bye.player == player.id and bye.kind in _SCORING for bye in round_.byes)
        ]
        if len(total := (*granted, *_coming(tournament, player))) > most:
            breaches.append(
                f"{player.name} would have a scoring bye in {_rounds(total)}, and `max_byes` allows {most}."
            )
    return breaches


def _rounds(numbers: tuple[int, ...]) -> str:
    *first, last = map(str, numbers)
    return f"rounds {', '.join(first)} and {last}" if first else f"round {last}"
