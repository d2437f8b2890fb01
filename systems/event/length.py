"""The number of rounds, where it follows from the field."""

from dataclasses import replace

from swissopt.models.errors import LimitError
from swissopt.models.limits import MAX_ROUNDS
from swissopt.models.messages import Message, msg
from swissopt.models.sections import Section, sections_of
from swissopt.models.tournament import Tournament
from swissopt.systems.registry import system_of


def last_round(section: Section) -> int | None:
    """Return the round with which a section ends, or None if that is left open."""
    if needed := system_of(section.settings).length(section):
        return max(needed, len(section.rounds))
    return section.settings.rounds


def is_fully_paired(section: Section) -> bool:
    return (last := last_round(section)) is not None and len(section.rounds) >= last


def with_length(tournament: Tournament) -> tuple[Tournament, list[Message]]:
    """Set each number of rounds that follows from a field, with a note where the settings change.

    Sections that share the event's rules share its number too, which is that of the longest.
    """
    settings, notes, sharing = tournament.settings, [], []
    for section in sections_of(tournament):
        own = settings.own_of(section.name)
        if not own.rules and not own.rounds:
            sharing.append(section)
        elif change := _change([section], own.rounds):
            settings = settings.with_own(replace(own, rounds=change[0]))
            notes.append(section.about(change[1]))
    if sharing and (change := _change(sharing, settings.rounds)):
        settings = replace(settings, rounds=change[0])
        notes.append(change[1])
    return (replace(tournament, settings=settings) if notes else tournament), notes


def with_known_length(tournament: Tournament) -> Tournament:
    """A folder written by hand need not state a length that follows from its field."""
    is_stated = tournament.settings.rounds and all(
        own.rounds or not own.rules for own in tournament.settings.sections
    )
    return tournament if is_stated else with_length(tournament)[0]


def _change(sections: list[Section], stated: int | None) -> tuple[int, Message] | None:
    system = system_of(sections[0].settings)
    needed = max(system.length(section) or 0 for section in sections)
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
    if not needed or needed == stated or any(needed < len(section.rounds) for section in sections):
        return None
    if stated:
        return needed, msg(
            "A {system} of this field ends with round {rounds}, not {stated}.", stated=stated, **values
        )
    return needed, msg("A {system} of this field ends with round {rounds}.", **values).in_forms(
        msg("{system}: this field plays until round {rounds}.", system=system.title, rounds=needed)
    )
