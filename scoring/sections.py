"""Choose a section by the name that a director types."""

from swissopt.models.errors import InputError
from swissopt.models.messages import joined, msg
from swissopt.models.players import fold
from swissopt.models.sections import Section, sections_of
from swissopt.models.tournament import Tournament


def find_section(tournament: Tournament, name: str) -> Section:
    sections = sections_of(tournament)
    for section in sections:
        if fold(section.name) == fold(name):
            return section
    if not any(section.name for section in sections):
        raise InputError(msg("There is no section {name!r}: nobody in players.csv has a section.", name=name))
    known = joined(f'"{section.name}"' for section in sections)
    raise InputError(
        msg("There is no section {name!r}. The sections in players.csv are: {known}.", name=name, known=known)
    )
