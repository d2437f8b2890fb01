"""What results and byes are called in a message. Files spell them the same in every language."""

from swissopt.models.messages import Message, msg, verbatim
from swissopt.models.rounds import PlayerOutcome, Result

OUTCOMES = {
    PlayerOutcome.WIN: msg("win"),
    PlayerOutcome.DRAW: msg("draw"),
    PlayerOutcome.LOSS: msg("loss"),
    PlayerOutcome.FORFEIT_WIN: msg("forfeit win"),
    PlayerOutcome.FORFEIT_LOSS: msg("forfeit loss"),
    PlayerOutcome.BYE: msg("bye"),
    PlayerOutcome.FULL_BYE: msg("full-point bye"),
    PlayerOutcome.HALF_BYE: msg("half-point bye"),
    PlayerOutcome.ABSENT: msg("absent"),
    PlayerOutcome.PENDING: msg("in play"),
}
_WORDS = {Result.PENDING: msg("no result"), Result.POSTPONED: msg("postponed"), Result.DRAW: msg("draw")}


def result_label(result: Result) -> Message:
    """Return a result's name if it is a word, and otherwise its code, such as 1-0."""
    return _WORDS.get(result, verbatim(result.value))


def result_cell(result: Result) -> Message | str:
    """Return a result for a table, where an open board is left blank to be filled in."""
    return "" if result is Result.PENDING else result_label(result)
