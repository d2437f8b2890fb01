"""The prizes: what is on offer, and once there are scores, who wins what and why."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from swissopt.models.players import fold
from swissopt.models.prizes import money, titled
from swissopt.reports.announced_prizes import prize_line
from swissopt.reports.careers import Person, score_text
from swissopt.reports.pages.board_views import board_sheet
from swissopt.reports.pages.wall import SectionWall, Wall
from swissopt.reports.text import Text, printable
from swissopt.scoring.prizes.awards import Award, Awards
from swissopt.scoring.prizes.offers import together
from swissopt.scoring.prizes.teams import TeamAward
from swissopt.systems.event.prizes import prizes_of


class Won(NamedTuple):
    source: Text
    cash: str
    trophy: Text


class Winners(NamedTuple):
    """Those of one section, or the teams of the whole event."""

    heading: Text
    players: list[tuple[Person, Won]]
    teams: list[tuple[str, str, Won]]  # with name and score
    has_bracket: bool = False
    is_final: bool = False  # although other sections play on
    team_of: Mapping[str, Person] | None = None  # by player, where teams play matches, and so come first
    played: Mapping[str, str] | None = None  # by player, the score over the board that a board prize goes by


class PrizeList(NamedTuple):
    offered: Sequence[Text]
    winners: list[Winners]
    working: Sequence[Text]
    provisional: bool
    unsettled: bool = False  # the director has a tie to break, or a prize to assign


def prize_list(wall: Wall) -> PrizeList | None:
    settings = wall.tournament.settings
    only = wall.sections[0].section.name if wall.is_partial else None
    offered = [
        prize_line(prize, settings.currency)
        for prize in titled(settings.prizes)
        if only is None or fold(prize.section) in ("", fold(only))
    ]
    if not offered:
        return None
    if not wall.scored.rounds:
        return PrizeList(offered, [], [], provisional=True)
    awards = prizes_of(wall.scored, only)
    winners = [each for each in _winners(wall, awards) if each.players or each.teams]
    # The warnings are for the director, who gets them with the prize list.
    working = [*filter(None, [awards.why_provisional]), *awards.working]
    return PrizeList(offered, winners, working, awards.provisional, bool(awards.warnings))


def _played(wall: SectionWall) -> dict[str, str] | None:
    sheet = board_sheet(wall.standings.sections[0]) if wall.teams else None
    return (
        {row.id: f"{row.score} / {row.games}" for _, rows in sheet.boards for row in rows} if sheet else None
    )


def _winners(wall: Wall, awards: Awards) -> list[Winners]:
    def won(row: Award | TeamAward) -> Won:
        cash = printable(money(row.cash, wall.tournament.settings.currency)) if row.cash else ""
        return Won(together(row.prizes), cash, row.trophy or "")

    teams: dict[str, list[tuple[str, str, Won]]] = {}
    for team in awards.teams or ():
        score = score_text(team.score)
        teams.setdefault(fold(team.section), []).append((printable(team.name), score, won(team)))
    by_section = [
        Winners(
            each.heading,
            [(wall.people[row.id], won(row)) for row in awards.rows if row.id in each.people],
            teams.pop(fold(each.section.name), []),
            each.has_bracket,
            each.section.name in awards.final_sections,
            each.team_of or None,
            _played(each),
        )
        for each in wall.sections
    ]
    return [*by_section, *(Winners("", [], rest) for rest in teams.values())]
