"""The prizes: what is on offer, and once there are scores, who wins what and why."""

from fractions import Fraction
from typing import NamedTuple

from swissopt.models.prizes import money
from swissopt.reports.careers import Person
from swissopt.reports.pages.wall import Wall
from swissopt.reports.text import printable


class Winner(NamedTuple):
    person: Person
    source: str
    cash: str
    trophy: str


class PrizeList(NamedTuple):
    offered: list[tuple[str, str]]  # as (name, worth)
    winners: list[tuple[str, list[Winner]]]  # by section heading
    working: list[str]
    provisional: bool
    unsettled: bool = False  # the director has a tie to break, or a prize to assign


def prize_list(wall: Wall) -> PrizeList | None:
    settings = wall.tournament.settings
    if not settings.prizes:
        return None

    def cash(amount: Fraction) -> str:
        return printable(money(amount, settings.currency)) if amount else ""

    offered = [
        (
            printable(f"{prize.name} ({prize.section})" if prize.section else prize.name),
            " and ".join(filter(None, (cash(prize.amount), "a trophy" * prize.trophy))),
        )
        for prize in settings.prizes
    ]
    if not wall.scored.rounds:
        return PrizeList(offered, [], [], provisional=True)

    from swissopt.scoring.prizes import prizes_of

    awards = prizes_of(wall.scored)
    everybody = [
        Winner(
            wall.careers.people[row.id],
            printable(", ".join(row.prizes)),
            cash(row.cash),
            printable(row.trophy),
        )
        for row in awards.rows
    ]
    winners = [
        (section.heading, found)
        for section in wall.sections
        if (found := [winner for winner in everybody if winner.person.id in section.people])
    ]
    # The warnings are for the director, who gets them from `swissopt prizes`.
    working = [printable(line) for line in awards.working if line not in awards.warnings]
    return PrizeList(offered, winners, working, awards.provisional, bool(awards.warnings))
