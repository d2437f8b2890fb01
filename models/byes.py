"""The kinds of bye that a director can give, by the words that commands and calls take."""

from swissopt.models.rounds import PlayerOutcome

BYE_KINDS = {
    "half": PlayerOutcome.HALF_BYE,
    "full": PlayerOutcome.FULL_BYE,
    "zero": PlayerOutcome.ABSENT,
    "allocated": PlayerOutcome.BYE,
}
# Nobody is left over in a round that they missed, so it cannot be the allocated bye.
MISSED_KINDS = ("half", "full", "zero")
