"""Which sections may share a sheet of paper."""

from swissopt.models.sections import Section

_MOST_PLAYERS = 7  # a quad, or the Swiss that takes the remainder of a field of quads


def is_small(section: Section) -> bool:
    return len(section.ids) <= _MOST_PLAYERS
