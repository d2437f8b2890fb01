"""The report: everything that a director pins on the wall, as one HTML file."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from swissopt.formats.single_file import replacing
from swissopt.models.messages import Message, Voice, joined, msg
from swissopt.models.progress import field_of
from swissopt.reports import rating_changes
from swissopt.reports.pages import (
    board_views,
    bracket_views,
    card_views,
    finder_views,
    group_views,
    match_views,
    pairing_views,
    prize_views,
    ranking_views,
    team_views,
)
from swissopt.reports.pages.script import report_script
from swissopt.reports.pages.templating import template
from swissopt.reports.pages.wall import SectionWall, Wall
from swissopt.reports.pages.why_views import Account
from swissopt.reports.text import printable

if TYPE_CHECKING:
    from swissopt.systems.explainer import Explainer

_MOST_EXPLAINED = 400  # players, unless the reasons are asked for


class Part(NamedTuple):
    key: str  # names its template, and its anchor in the page
    label: Message
    sections: Sequence[SectionWall]  # those that have this part


@dataclass(frozen=True)
class Report:
    wall: Wall
    explainers: Sequence["Explainer"] = ()  # these give the diagrams of score groups
    accounts: Mapping[str, Account] = field(default_factory=dict)  # by the key of a player or a team
    # The pieces of the page that the reasons do not change, for a copy that is written again with them.
    rendered: dict[Hashable, str] = field(default_factory=dict, repr=False, compare=False)

    def wants_reasons(self, why: bool | None = None) -> bool:
        """Whether to explain each board. Unasked, only a small round is, since each cause takes a solve."""
        if not self.explainers:
            return False
        players = sum(len(field_of(explainer.round)) for explainer in self.explainers)
        return players <= _MOST_EXPLAINED if why is None else why


def report_html(report: Report, voice: Voice) -> str:
    return "".join(_pieces(report, voice))


def write_report(report: Report, path: Path, voice: Voice) -> None:
    """Replace the file with the report, all at once or not at all, without holding all of it in memory."""
    pieces = _pieces(report, voice)
    with replacing(path) as file:
        while batch := list(islice(pieces, 4096)):
            file.write("".join(batch).encode(errors="replace"))


def _pieces(report: Report, voice: Voice) -> Iterator[str]:
    wall, explainers = report.wall, report.explainers
    prizes, teams = prize_views.prize_list(wall), team_views.team_sheets(wall)
    by_name = {each.section.name: each.entrants for each in wall.sections}
    drawings = {name: bracket_views.drawing(each) for name, each in by_name.items()}
    diagrams = {
        each.section.name: group_views.diagram(by_name[each.section.name], each)
        for each in explainers
        if each.section.name in by_name
    }
    begun = [each for each in wall.sections if each.round]
    with_teams = [each for each in begun if each.teams]
    by_board = {each.number: board_views.board_sheet(each.standings.sections[0]) for each in with_teams}
    parts = [
        Part("boards", msg("Pairings"), begun),
        Part("names", msg("By name"), begun),
        Part("sheets", msg("Match sheets"), with_teams),
        Part("slips", msg("Result slips"), begun),
        Part("bracket", msg("Bracket"), [by_name[name] for name in drawings if drawings[name]]),
        Part("groups", msg("Score groups"), [by_name[name] for name in diagrams if diagrams[name]]),
        Part("standings", msg("Standings"), [each.entrants for each in wall.sections]),
        Part("teams", msg("Teams"), wall.sections if teams else ()),
        Part("crosstable", msg("Crosstable"), [each.entrants for each in begun if not each.has_bracket]),
        Part("board-results", msg("Results by board"), [s for s in with_teams if by_board[s.number]]),
        Part("team-cards", msg("Teams"), [each.teams for each in wall.sections if each.teams]),
        Part("cards", msg("Players"), wall.sections),
        Part("prizes", msg("Prizes"), wall.sections if prizes else ()),
    ]
    return template("report.html", voice).generate(
        wall=wall,
        event=printable(wall.tournament.settings.name),
        systems=_systems(wall),
        parts=[part for part in parts if part.sections],
        places=ranking_views.places(wall),
        by_number={each.number: each for each in wall.sections},
        by_board=by_board,
        prizes=prizes,
        teams=teams,
        explained={each.section.name for each in explainers},
        diagrams=diagrams,
        drawings=drawings,
        accounts=report.accounts,
        once=_once(report, voice),
        finder=finder_views.finder(wall),
        script=report_script(),
        pairing_views=pairing_views,
        match_views=match_views,
        ranking_views=ranking_views,
        card_views=card_views,
        rating_changes=rating_changes,
    )


def _once(report: Report, voice: Voice) -> Callable[..., str]:
    """Return a template's way to render a piece only once. Too large a page is not kept in memory."""
    is_kept = report.wants_reasons()

    def once(*key: Hashable, caller: Callable[[], str]) -> str:
        if not is_kept:
            return caller()
        if (voice, key) not in report.rendered:
            report.rendered[voice, key] = caller()
        return report.rendered[voice, key]

    return once


def _systems(wall: Wall) -> list[Message]:
    """Say how the sections are paired, once for all those that are paired alike."""
    titles: list[Message] = []
    for each in wall.sections:
        titles += [each.system] * (each.system not in titles)
    if len(titles) == 1:
        return titles
    return [
        joined([joined(each.heading for each in wall.sections if each.system == title), title], ": ")
        for title in titles
    ]
