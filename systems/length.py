"""What round robins and knockouts share: a length that follows from the field, and no use for the solver."""

from dataclasses import replace

from swissopt.models.errors import InputError, LimitError
from swissopt.models.limits import MAX_ROUNDS
from swissopt.models.settings import Settings
from swissopt.models.tournament import Tournament
from swissopt.systems.registry import KNOCKOUT, scheduled
from swissopt.systems.round_robin.table import draws_of


def decider(settings: Settings) -> str:
    return "the bracket" if scheduled(settings.rules) == KNOCKOUT else "the Berger table"


def refuse_if_scheduled(tournament: Tournament, what: str, remedy: str = "") -> None:
    """Refuse a step that only a Swiss has. `what` completes "so ..."."""
    if system := scheduled(tournament.settings.rules):
        reason = f"In a {system} event {decider(tournament.settings)} decides every game"
        raise InputError(f"{reason}, so {what}. {remedy}".strip())


def with_length(tournament: Tournament) -> tuple[Tournament, list[str]]:
    """Set the number of rounds from the field, with a note if the settings gave another."""
    system, stated = scheduled(tournament.settings.rules), tournament.settings.rounds
    if system is None:
        return tournament, []
    if system == KNOCKOUT:
        from swissopt.systems.knockout.rounds import rounds_needed

        needed = rounds_needed(tournament)
    else:
        needed = max(draw.rounds for draw in draws_of(tournament))
    if needed > MAX_ROUNDS:
        raise LimitError(
            f"A {system} of this field takes {needed} rounds, and a tournament can have at most "
            f"{MAX_ROUNDS}. Divide it into sections, or play a Swiss."
        )
    if not needed or needed == stated or needed < len(tournament.rounds):
        return tournament, []
    note = f"A {system} of this field ends with round {needed}{f', not {stated}' if stated else ''}."
    return replace(tournament, settings=replace(tournament.settings, rounds=needed)), [note]


def with_known_length(tournament: Tournament) -> Tournament:
    """A folder written by hand need not state a length that follows from its field."""
    return tournament if tournament.settings.rounds else with_length(tournament)[0]


def idle_settings(settings: Settings) -> list[str]:
    """Return a warning for each setting that steers a Swiss, and does nothing here."""
    if not (system := scheduled(settings.rules)):
        return []
    given = {
        "`look_ahead`": settings.look_ahead,
        "Acceleration": settings.acceleration or settings.virtual_points,
        "[[keep_apart]]": settings.keep_apart,
        "[[fixed]]": settings.fixed,
    }
    return [
        f"{name} has no effect in a {system} event, where {decider(settings)} decides every game. "
        "Take it out of tournament.toml."
        for name, value in given.items()
        if value
    ]
