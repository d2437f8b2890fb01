"""A round as a whole, or what keeps it from being paired."""

from collections.abc import Sequence
from typing import NamedTuple

from swissopt.models.messages import Action, Message, action, msg
from swissopt.reports.careers import Person
from swissopt.reports.walkthrough.scene import Scene
from swissopt.solver.explain.naming import shortened
from swissopt.solver.explain.summary import LevelCost
from swissopt.solver.explain.words import points
from swissopt.systems.explainer import Overview
from swissopt.systems.swiss.dead_end import DeadEndError


class Group(NamedTuple):
    score: Message
    size: int
    floats: list[tuple[Person, Person]]  # who moves down, and to meet whom
    bye: Person | None
    pulls_up: bool  # it is the second of each of `floats` who moves


class Departure(NamedTuple):
    player: Person
    natural: Person
    cause: Message | None  # None if it was not asked for


class Summary(NamedTuple):
    heading: Message
    notes: list[Message]
    groups: list[Group]
    about_departures: Message | None
    departures: list[Departure]
    levels: Sequence[LevelCost]


class DeadEnd(NamedTuple):
    heading: Message
    conflict: Message
    facts: Sequence[Message]
    ways: list[tuple[Message, Action]]


def summary(scene: Scene, overview: Overview) -> Summary:
    people = scene.people
    departures = [
        Departure(people[player], people[natural], cause and shortened([cause.message])[0])
        for player, natural, _, cause in overview.departures
    ]
    notes = [reason.message for reason in overview.reasons]
    return Summary(
        overview.heading, notes, _groups(scene), overview.about_departures, departures, overview.levels
    )


def _groups(scene: Scene) -> list[Group]:
    if (grouping := scene.grouping) is None:
        return []
    people, floats, bye = scene.people, dict(grouping.floats), grouping.bye
    return [
        Group(
            points(score),
            len(players),
            [(people[player], people[floats[player]]) for player in players if player in floats],
            people[bye] if bye and bye in players else None,
            grouping.pulls_up,
        )
        for score, players in grouping.groups
    ]


def dead_end(error: DeadEndError) -> DeadEnd:
    heading = msg("Round {round} has no legal pairing.", round=error.round)
    section = {"section": error.section} if error.section else {}
    if section:
        heading = msg("Section {section}: {text}", section=error.section, text=heading)
    ways = [
        (error.describe(way), action("pair", allow=[rule.name for rule in way.constraints], **section))
        for way in error.ways
    ]
    return DeadEnd(heading, error.conflict, error.facts, ways)
