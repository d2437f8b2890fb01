"""Record and correct results."""

from dataclasses import replace
from typing import NamedTuple

from swissopt.director.audit.corrections import BY_COMMAND, BY_HAND, Ledger
from swissopt.formats.folder.trail import NO_RESULT, Change
from swissopt.formats.store import Outcome, State
from swissopt.models.errors import OutOfTurnError
from swissopt.models.messages import Message, msg
from swissopt.models.progress import game_on, paired_round
from swissopt.models.rounds import Game, Result
from swissopt.models.tournament import Tournament
from swissopt.systems.event.findings import overtaken_rounds


class Recorded(NamedTuple):
    round: int
    before: Game
    result: Result
    trail: list[Change]  # what this added to the trail of corrections


def record_result(
    state: State,
    board: int,
    result: Result,
    number: int | None = None,
    players: tuple[str, str] | None = None,
) -> Outcome[Recorded]:
    """Enter a board's result in round `number`, or else in the latest round.

    `players` are the White and Black whom the result is meant for, in case the round has changed since.
    """
    round_ = paired_round(state.tournament, number)
    number, before = round_.number, game_on(round_, board)
    if players not in (None, (before.white, before.black)):
        raise OutOfTurnError(
            msg(
                "Board {board} of round {round} now has other players, so the result was not saved. "
                "Enter it again.",
                board=board,
                round=number,
            )
        )
    trail: list[Change] = []
    if number < len(state.tournament.rounds):
        state, trail = _corrected(state, number, before, result)
    if result is not before.result:
        after = replace(before, result=result, advances=None)
        state = state.with_tournament(with_game(state.tournament, number, after))
    return Outcome(
        state, Recorded(number, before, result, trail), overtaken(state.tournament) if trail else ()
    )


def overtaken(tournament: Tournament) -> tuple[Message, ...]:
    """Return a warning for each paired round that the results no longer lead to."""
    return tuple(message.as_warning() for _, message in overtaken_rounds(tournament))


def with_game(tournament: Tournament, number: int, game: Game) -> Tournament:
    """Return the tournament with this game in place of the one on its board in that round."""
    round_ = tournament.rounds[number - 1]
    changed = replace(round_, games=tuple(game if g.board == game.board else g for g in round_.games))
    return replace(tournament, rounds=tuple(changed if r is round_ else r for r in tournament.rounds))


def _corrected(state: State, number: int, before: Game, result: Result) -> tuple[State, list[Change]]:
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
        ledger.enter(trail[-1:], BY_COMMAND)
    return state.with_documents(ledger.trail.filing()), trail
