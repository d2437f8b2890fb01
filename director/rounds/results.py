"""Record and correct results."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from swissopt.director.audit.corrections import Ledger
from swissopt.director.rounds.second_pairing import offers_to_pair_again
from swissopt.director.rounds.slips import Games, PairedGame, Slip
from swissopt.formats.folder.trail import BY_COMMAND, BY_HAND, NO_RESULT, Change
from swissopt.formats.store import Outcome, State
from swissopt.models.errors import InputError, OutOfTurnError
from swissopt.models.messages import Message, msg
from swissopt.models.rounds import Game, Result
from swissopt.models.tournament import Tournament
from swissopt.systems.event.findings import overtaken_rounds


class Recorded(NamedTuple):
    round: int
    before: Game
    result: Result
    trail: list[Change]  # what this added to the trail of corrections


def record_results(
    state: State, slips: Iterable[Slip], section: str | None = None, how: str = BY_COMMAND
) -> Outcome[list[Recorded]]:
    """Enter all the results, or none. A slip without a round is for the latest of its board's section."""
    games, entered = Games(state.tournament, section), dict[PairedGame, Recorded]()
    for slip in slips:
        found = number, before, is_locked = games.meant_by(slip)
        if found in entered:
            raise InputError(
                msg("Board {board} has two results here. Give each board once.", board=slip.board)
            )
        trail: list[Change] = []
        if is_locked:
            state, trail = _corrected(state, number, before, slip.result, how)
        if slip.result is not before.result:
            after = replace(before, result=slip.result, advances=None)
            state = state.with_tournament(with_game(state.tournament, number, after))
        entered[found] = Recorded(number, before, slip.result, trail)
    changes = [change for entry in entered.values() for change in entry.trail]
    messages = (*overtaken(state.tournament), *offers_to_pair_again(state, changes)) if changes else ()
    return Outcome(state, list(entered.values()), messages)


def overtaken(tournament: Tournament) -> tuple[Message, ...]:
    """Return a warning for each paired round that the results no longer lead to."""
    return tuple(message.as_warning() for _, message in overtaken_rounds(tournament))


def with_game(tournament: Tournament, number: int, game: Game) -> Tournament:
    """Return the tournament with this game in place of the one on its board in that round."""
    round_ = tournament.rounds[number - 1]
    changed = replace(round_, games=tuple(game if g.board == game.board else g for g in round_.games))
    return replace(tournament, rounds=tuple(changed if r is round_ else r for r in tournament.rounds))


def _corrected(
    state: State, number: int, before: Game, result: Result, how: str
) -> tuple[State, list[Change]]:
    """A later round was paired on this one, so a change to it enters the trail."""
    if result is Result.PENDING:
        raise OutOfTurnError(
            msg(
                "A later round is paired, so a result of round {round} can be corrected but not removed.",
                round=number,
            )
        )
    ledger, place = Ledger(state), (number, before.board, before.white, before.black)
    # A hand edit that is confirmed or overwritten here is part of the board's story.
    trail = [edit for edit in ledger.hand_edits if edit[:4] == place]
    ledger.enter(trail, BY_HAND)
    if result is not before.result:
        trail.append(Change(*place, before.result.value or NO_RESULT, result.value))
        ledger.enter(trail[-1:], how)
    return state.with_documents(ledger.trail.filing()), trail
