"""Every round of an event whose games are known in advance, played or to come."""

from typing import NamedTuple

from swissopt.models.rounds import Game
from swissopt.models.sections import Section, sections_of
from swissopt.models.tournament import Tournament
from swissopt.systems.event.length import with_length
from swissopt.systems.features import Feature
from swissopt.systems.registry import pairing_system


class Fixtures(NamedTuple):
    round: int
    games: list[Game]
    free: str | None


class Schedule(NamedTuple):
    section: Section
    ids: tuple[str, ...]  # by their numbers in the table
    rounds: list[Fixtures]


def schedule_of(tournament: Tournament) -> list[Schedule]:
    """Return each section's rounds: as recorded where they are paired, and otherwise as they will be."""
    system = pairing_system(tournament.settings)
    system.require(Feature.SCHEDULE)
    paired, length = len(tournament.rounds), with_length(tournament)[0].settings.rounds or 0
    sections = sections_of(tournament)
    coming = [system.fixtures(section) for section in sections]
    if not paired and not any(coming):
        raise system.nothing_to_pair(sections)
    found = [Schedule(section, tuple(system.kept_order(section) or ()), []) for section in sections]
    for number in range(1, max(paired, length) + 1):
        boards = 0  # they run on through the sections, as in the round's file
        for schedule, fixtures in zip(found, coming, strict=True):
            if number <= paired:
                games = [g for g in tournament.rounds[number - 1].games if g.white in schedule.section.ids]
            else:
                games = [Game(boards + n, *ids) for n, ids in enumerate(fixtures.get(number, ()), start=1)]
            boards += len(games)
            idle = set(schedule.ids).difference(*((game.white, game.black) for game in games))
            if games:
                schedule.rounds.append(Fixtures(number, games, idle.pop() if len(idle) == 1 else None))
    return found
