"""The kinds of bye that a director can give, by the words that commands and calls take."""

from swissopt.models.rounds import Outcome

BYE_KINDS = {
    "half": Outcome.HALF_BYE,
    "full": Outcome.FULL_BYE,
    "zero": Outcome.ABSENT,
    "allocated": Outcome.BYE,
}
