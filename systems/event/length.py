"""The number of rounds, where it follows from the field."""

from dataclasses import replace

from swissopt.models.errors import LimitError
from swissopt.models.limits import MAX_ROUNDS
from swissopt.models.messages import Message, msg
from swissopt.models.sections import sections_of
from swissopt.models.tournament import Tournament
from swissopt.systems.registry import system_of


def with_length(tournament: Tournament) -> tuple[Tournament, list[Message]]:
    """Set the number of rounds to that of the longest section, with a note if the settings gave another."""
    system, stated = system_of(tournament.settings), tournament.settings.rounds
    if not system.sets_length:
        return tournament, []
    needed = max(system_of(section.settings).length(section) or 0 for section in sections_of(tournament))
    values = {"system": system.name, "rounds": needed}
    if needed > MAX_ROUNDS:
        raise LimitError(
            msg(
                "A {system} of this field takes {rounds} rounds, and a tournament can have at most {most}. "
                "Divide it into sections, or play a Swiss.",
                most=MAX_ROUNDS,
                **values,
            )
        )
    if not needed or needed == stated or needed < len(tournament.rounds):
        return tournament, []
    note = msg("A {system} of this field ends with round {rounds}.", **values)
    if stated:
        note = msg(
            "A {system} of this field ends with round {rounds}, not {stated}.", stated=stated, **values
        )
    return replace(tournament, settings=replace(tournament.settings, rounds=needed)), [note]


def with_known_length(tournament: Tournament) -> Tournament:
    """A folder written by hand need not state a length that follows from its field."""
    return tournament if tournament.settings.rounds else with_length(tournament)[0]
