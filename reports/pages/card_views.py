"""A card for each player: their games, and their score round by round as a line."""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from swissopt.models.messages import Message, msg, plural
from swissopt.models.rounds import PlayerOutcome
from swissopt.reports.careers import Person, Step
from swissopt.reports.labels import POSTPONED, tiebreak_label
from swissopt.reports.pages.wall import SectionWall
from swissopt.reports.rating_changes import change_text, hundredths
from swissopt.reports.standings import adjustment_label, signed
from swissopt.reports.text import Text, decimals

# The plot's edges, within the picture of 300 by 84 that cards.html draws.
_LEFT, _RIGHT, _TOP, _BOTTOM = 26, 290, 8, 66
_MOST_LABELS = 13


class Chart(NamedTuple):
    """Axes that a section's cards share, so that their lines can be compared."""

    xs: list[int]  # for the start and for each round
    labels: list[tuple[int, int]]  # (x, round)
    top: int  # the score at the upper edge, in ticks
    even: int  # where a draw in every round would end

    def y(self, ticks: int | Fraction) -> int:
        return _BOTTOM - (_BOTTOM - _TOP) * max(ticks, 0) // self.top


# Round, color, opponent or what stands in for one, opponent's rating, result and running score.
Row = tuple[int | str, str, Text, str, Text, str]


class Card(NamedTuple):
    person: Person
    rows: list[Row]
    line: str  # the points of an SVG polyline


def chart(wall: SectionWall) -> Chart:
    rounds, ticks = wall.standings.round, wall.careers.ticks
    xs = [_LEFT + (_RIGHT - _LEFT) * number // max(rounds, 1) for number in range(rounds + 1)]
    labels = [(xs[number], number) for number in range(rounds, 0, -1 - rounds // _MOST_LABELS)]
    bonuses = (sum(a.points for a in own if a.points > 0) for own in wall.adjustments.values())
    top = rounds * max(ticks.values()) + ceil(wall.careers.ticks_of(Fraction(max(bonuses, default=0))))
    return Chart(xs, labels, max(1, top), rounds * ticks[PlayerOutcome.DRAW])


def cards(wall: SectionWall, axes: Chart) -> Iterator[Card]:
    for person in wall.people.values():
        rows, totals = _rows(wall, person)
        line = " ".join(f"{x},{axes.y(total)}" for x, total in zip(axes.xs, totals, strict=False))
        yield Card(person, rows, line)


def tiebreaks(wall: SectionWall) -> list[tuple[str, Message]]:
    """Return each tiebreak's code and name, once there are results for them to count."""
    if wall.teams or not wall.standings.round:
        return []
    return [(each.code, tiebreak_label(each)) for each in wall.standings.tiebreaks]


def roster_places(wall: SectionWall) -> dict[str, Message]:
    """Say where each player stands in their team's board order, by id."""
    boards = wall.section.settings.teams.boards
    return {
        player.id: msg("Board {board} in the roster", board=place)
        if place <= boards
        else msg("Reserve {number}", number=place - boards)
        for team in (wall.teams.careers.teams.values() if wall.teams else ())
        for place, player in enumerate(team.roster, start=1)
    }


def rating_lines(wall: SectionWall, person: Person) -> Iterator[Message]:
    """Sum up a player's estimate. The reason for an assumed K would tell their age, so it is not given."""
    estimate = wall.estimates.get(person.id)
    if estimate is None or estimate.performance is None:
        return
    score = decimals([estimate.score])[0]
    yield plural(
        "Performance {rating}, from {score} in {count} rated game",
        "Performance {rating}, from {score} in {count} rated games",
        estimate.games,
        rating=estimate.performance.rating,
        score=score,
    )
    if estimate.k:
        yield msg(
            "Estimated rating change {change}: K {k}, expected score {expected}",
            change=change_text(estimate),
            k=estimate.k.value,
            expected=hundredths(estimate.expected),
        )
    elif estimate.new_rating:
        yield msg("Estimated first rating {rating}", rating=estimate.new_rating)


def _rows(wall: SectionWall, person: Person) -> tuple[list[Row], list[int | Fraction]]:
    """Return a row for each round, bonus or penalty, and the score at the start and after each round."""
    careers, adjustments = wall.careers, wall.adjustments.get(person.id, ())
    rows: list[Row] = []
    totals: list[int | Fraction] = []
    added: int | Fraction = 0
    for number, step in enumerate([None, *careers.steps(person.id)]):
        earned = step.total if step else 0
        if step and not (wall.has_bracket and step.outcome is PlayerOutcome.ABSENT):
            rows.append(_row(wall, step, earned + added))
        for each in adjustments:
            if each.round == number:
                added += careers.ticks_of(each.points)
                total = careers.points(earned + added)
                rows.append((number or "", "", adjustment_label(each), "", signed(each.points), total))
        totals.append(earned + added)
    return rows, totals


def _row(wall: SectionWall, step: Step, total: int | Fraction) -> Row:
    # A bye joins the score only when the standings count its round.
    is_counted = step.outcome is not PlayerOutcome.PENDING and step.round <= wall.standings.round
    return (
        step.round,
        step.color,
        step.opponent.name if step.opponent else step.unplayed,
        step.opponent.rating if step.opponent else "",
        _result(wall, step),
        wall.careers.points(total) if is_counted else "",
    )


def _result(wall: SectionWall, step: Step) -> Text:
    return POSTPONED if step.postponed else wall.careers.result(step, step.round <= wall.standings.round)
