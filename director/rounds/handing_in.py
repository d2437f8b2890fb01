"""Take results from senders who may be out of date, and who may send the same one twice."""

import re
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from swissopt.director.rounds.results import record_results
from swissopt.director.rounds.slips import Games, PairedGame, Slip
from swissopt.formats.folder.slips import FiledSlip, filed_slips, slip_filing
from swissopt.formats.folder.trail import AT_THE_DESK
from swissopt.formats.store import Outcome, State
from swissopt.models.errors import InputError, LimitError, OutOfTurnError
from swissopt.models.messages import Message, msg
from swissopt.models.outcome_labels import result_label
from swissopt.models.progress import describe_game
from swissopt.models.rounds import Game, Result

MAX_SLIPS = 100
_ID = re.compile(r"[\w.:-]{1,64}", re.ASCII)


class SignedSlip(NamedTuple):
    """A result with what its sender saw on that board, and an id that stays the same when it is resent."""

    id: str
    round: int
    board: int
    white: str
    black: str
    seen: Result
    result: Result


class Receipt(NamedTuple):
    id: str
    game: Game | None  # as it stands now, or None if those players are no longer on that board
    refusal: Message | None = None


def hand_in(state: State, slips: Sequence[SignedSlip], helper: str | None = None) -> Outcome[list[Receipt]]:
    """Take the slips in order, each on its own merits. Without a helper's name they are the director's."""
    if len(slips) > MAX_SLIPS:
        raise LimitError(msg("At most {limit} results can be sent at once.", limit=MAX_SLIPS))
    receipts, messages = [], list[Message]()
    for slip in slips:
        try:
            outcome = _take(state, slip, helper)
        except (InputError, OutOfTurnError) as error:
            receipts.append(Receipt(slip.id, _standing(state, slip), error.message))
        else:
            state = outcome.state
            messages += [message for message in outcome.messages if message not in messages]
            receipts.append(Receipt(slip.id, _standing(state, slip)))
    return Outcome(state, receipts, tuple(messages))


def _take(state: State, slip: SignedSlip, helper: str | None) -> Outcome[None]:
    if _is_resent(state, slip, helper):
        return Outcome(state, None)
    plain = Slip(slip.board, slip.result, slip.round, (slip.white, slip.black))
    found = Games(state.tournament).meant_by(plain)
    if helper is not None:
        _require_a_helpers_part(slip, found)
    # Two people who report the same result do not contradict each other.
    if found.game.result not in (slip.seen, slip.result):
        raise OutOfTurnError(
            msg(
                "The result {sent} was not saved, because {game} now shows: {standing}.",
                sent=result_label(slip.result),
                game=describe_game(state.tournament, found.game),
                standing=result_label(found.game.result),
            )
        )
    state, _, messages = record_results(state, [plain], how=AT_THE_DESK)
    time = datetime.now().astimezone().isoformat(timespec="seconds")
    filed = FiledSlip(
        slip.id, time, slip.board, slip.white, slip.black, found.game.result, slip.result, helper
    )
    return Outcome(state.with_documents(slip_filing(state.archive, slip.round, filed)), None, messages)


def _is_resent(state: State, slip: SignedSlip, helper: str | None) -> bool:
    """Whether this very slip was taken before. Its id must not be one that another slip has used."""
    sent = (slip.board, slip.white, slip.black, slip.result, helper)
    earlier = [filed for filed in filed_slips(state.archive, slip.round, slip.id) if filed.id == slip.id]
    if not _ID.fullmatch(slip.id) or any(
        (f.board, f.white, f.black, f.now, f.helper) != sent for f in earlier
    ):
        raise InputError(msg("This entry has no id of its own, so it was not saved. Enter it again."))
    return bool(earlier)


def _require_a_helpers_part(slip: SignedSlip, found: PairedGame) -> None:
    if found.is_locked:
        raise OutOfTurnError(
            msg("Round {round} is over, so only the director can change its results.", round=found.round)
        )
    if slip.seen is not Result.PENDING or slip.result in (Result.PENDING, Result.POSTPONED):
        raise InputError(msg("Only the director can change a result or postpone a game."))


def _standing(state: State, slip: SignedSlip) -> Game | None:
    games = (
        game for round_ in state.tournament.rounds if round_.number == slip.round for game in round_.games
    )
    return next(
        (g for g in games if (g.board, g.white, g.black) == (slip.board, slip.white, slip.black)), None
    )
