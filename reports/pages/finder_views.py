"""The list in which a player finds their own name or their team's, whatever their section."""

from collections import defaultdict
from typing import NamedTuple

from swissopt.models.alphabet import initial
from swissopt.reports.careers import Person, Step
from swissopt.reports.pages.pairing_views import in_name_order, seat
from swissopt.reports.pages.wall import SectionWall, Wall

_MOST_AT_A_GLANCE = 20  # a longer list opens on its letters alone


class Entry(NamedTuple):
    person: Person
    section: SectionWall
    seat: Step | None


class Finder(NamedTuple):
    letters: dict[str, list[Entry]]
    is_long: bool


def finder(wall: Wall) -> Finder:
    sections = {player: section for section in wall.sections for player in section.people}
    sections |= {
        team.key: each.teams for each in wall.sections if each.teams for team in each.teams.people.values()
    }
    letters = defaultdict(list)
    for person in in_name_order([*wall.sections, *(each.teams for each in wall.sections if each.teams)]):
        section = sections[person.key]
        name = section.section.tournament.by_id[person.id].name
        letters[initial(name)].append(Entry(person, section, seat(section, person)))
    return Finder(dict(letters), len(sections) > _MOST_AT_A_GLANCE)
