"""The prizes: what is on offer, and once there are scores, who wins what and why."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from swissopt.models.messages import joined, msg
from swissopt.models.prizes import money
from swissopt.reports.careers import Person
from swissopt.reports.pages.wall import Wall
from swissopt.reports.text import Text, printable
from swissopt.systems.event.ranking import prizes_of


class Winner(NamedTuple):
    person: Person
    source: Text
    cash: str
    trophy: str


class PrizeList(NamedTuple):
    offered: list[tuple[str, Text]]  # as (name, worth)
    winners: list[tuple[Text, list[Winner]]]  # by section heading
    working: Sequence[Text]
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
            _worth(cash(prize.amount), prize.trophy),
        )
        for prize in settings.prizes
    ]
    if not wall.scored.rounds:
        return PrizeList(offered, [], [], provisional=True)

    awards = prizes_of(wall.scored)
    everybody = [
        Winner(
            wall.careers.people[row.id],
            joined(row.prizes),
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
    # The warnings are for the director, who gets them with the prize list.
    working = [*filter(None, [awards.why_provisional]), *awards.working]
    return PrizeList(offered, winners, working, awards.provisional, bool(awards.warnings))


def _worth(cash: str, has_trophy: bool) -> Text:
    if not has_trophy:
        return cash
    return msg("{cash} and a trophy", cash=cash) if cash else msg("a trophy")
