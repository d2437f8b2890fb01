"""A card for each player: their games, and their score round by round as a line."""

from collections.abc import Iterator
from typing import NamedTuple

from swissopt.models.rounds import PlayerOutcome
from swissopt.reports.careers import Person, Step
from swissopt.reports.labels import POSTPONED
from swissopt.reports.pages.wall import SectionWall
from swissopt.reports.text import Text

# The plot's edges, within the picture of 300 by 84 that cards.html draws.
_LEFT, _RIGHT, _TOP, _BOTTOM = 26, 290, 8, 66
_MOST_LABELS = 13


class Chart(NamedTuple):
    """Axes that a section's cards share, so that their lines can be compared."""

    xs: list[int]  # for the start and for each round
    labels: list[tuple[int, int]]  # (x, round)
    top: int  # the score at the upper edge, in ticks
    even: int  # where a draw in every round would end

    def y(self, ticks: int) -> int:
        return _BOTTOM - (_BOTTOM - _TOP) * max(ticks, 0) // self.top


class Card(NamedTuple):
    person: Person
    # Round, color, opponent or kind of bye, opponent's rating, result and running score.
    rows: list[tuple[int, str, Text, str, Text, str]]
    line: str  # the points of an SVG polyline


def chart(wall: SectionWall) -> Chart:
    rounds, ticks = wall.standings.round, wall.careers.ticks
    xs = [_LEFT + (_RIGHT - _LEFT) * number // max(rounds, 1) for number in range(rounds + 1)]
    labels = [(xs[number], number) for number in range(rounds, 0, -1 - rounds // _MOST_LABELS)]
    return Chart(xs, labels, max(1, rounds * max(ticks.values())), rounds * ticks[PlayerOutcome.DRAW])


def cards(wall: SectionWall, axes: Chart) -> Iterator[Card]:
    points = wall.careers.points
    for person in wall.people.values():
        steps = wall.careers.steps(person.id)
        if wall.has_bracket:
            steps = [step for step in steps if step.outcome is not PlayerOutcome.ABSENT]
        rows = [
            (
                step.round,
                step.color,
                step.opponent.name if step.opponent else step.unplayed,
                step.opponent.rating if step.opponent else "",
                _result(wall, step),
                "" if step.outcome is PlayerOutcome.PENDING else points(step.total),
            )
            for step in steps
        ]
        totals = [0, *(step.total for step in steps)]
        line = " ".join(f"{x},{axes.y(total)}" for x, total in zip(axes.xs, totals, strict=False))
        yield Card(person, rows, line)


def _result(wall: SectionWall, step: Step) -> Text:
    if step.postponed:
        return POSTPONED
    return step.sign if step.opponent else wall.careers.points(wall.careers.ticks[step.outcome])
