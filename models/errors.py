"""The errors that a user can meet, each with the exit code that the programs give it."""

from dataclasses import replace

from swissopt.models.messages import Level, Message, verbatim


class SwissoptError(Exception):
    """Base of every error whose message is written for the user."""

    exit_code = 3
    warnings: tuple[Message, ...] = ()  # what the operation had noticed before it failed

    def __init__(self, message: Message | str = "", *details: object) -> None:
        """A plain string is for readers who get English only: researchers, and callers of the engine."""
        super().__init__(str(message), *details)
        self.message = replace(
            message if isinstance(message, Message) else verbatim(message), level=Level.ERROR
        )


class NoLegalPairingError(SwissoptError):
    """It is proven that no round satisfies the hard constraints."""

    exit_code = 1


class InputError(SwissoptError):
    """A file or an argument cannot be used as it stands."""

    exit_code = 3


class OutOfTurnError(SwissoptError):
    """The step is fine, but not now: a result is missing, or the last round is paired."""

    exit_code = 3


class LimitError(SwissoptError):
    """The input is larger than the program supports."""

    exit_code = 4


class UnprovenError(SwissoptError):
    """The solver stopped without a proof. That says nothing about whether a pairing exists."""

    exit_code = 4


class StorageError(SwissoptError):
    """A file could not be read or written."""

    exit_code = 5


class InvalidPairingError(SwissoptError):
    """The validator rejected a round that the solver made, which is a fault in swissopt."""

    exit_code = 3
