"""The report: everything that a director pins on the wall, as one HTML file."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from swissopt.formats.single_file import replacing
from swissopt.models.messages import Message, Voice, action, msg
from swissopt.models.progress import field_of
from swissopt.reports.labels import tiebreak_order
from swissopt.reports.pages import (
    bracket_views,
    card_views,
    group_views,
    pairing_views,
    prize_views,
    ranking_views,
)
from swissopt.reports.pages.templating import template
from swissopt.reports.pages.wall import Wall
from swissopt.reports.pages.why_views import Account
from swissopt.reports.text import printable
from swissopt.systems.registry import title_of

if TYPE_CHECKING:
    from swissopt.systems.explainer import Explainer

_MOST_EXPLAINED = 400  # players, unless the reasons are asked for


class Part(NamedTuple):
    key: str  # names its template, and its anchor in the page
    label: Message


@dataclass(frozen=True)
class Report:
    wall: Wall
    explainers: Sequence["Explainer"] = ()  # these give the diagrams of score groups
    accounts: Mapping[str, Account] = field(default_factory=dict)  # the reasons for each board

    def wants_reasons(self, why: bool | None = None) -> bool:
        """Whether to explain each board. Unasked, only a small round is, since each cause takes a solve."""
        if not self.explainers:
            return False
        return len(field_of(self.wall.tournament.rounds[-1])) <= _MOST_EXPLAINED if why is None else why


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
    prizes = prize_views.prize_list(wall)
    drawings = bracket_views.drawings(wall) if wall.has_bracket else []
    diagrams = [diagram for each in explainers if (diagram := group_views.diagram(wall, each))]
    parts = []
    if wall.round:
        parts += [
            Part("boards", msg("Pairings")),
            Part("names", msg("By name")),
            Part("slips", msg("Result slips")),
        ]
    if drawings:
        parts.append(Part("bracket", msg("Bracket")))
    if diagrams:
        parts.append(Part("groups", msg("Score groups")))
    parts.append(Part("standings", msg("Standings")))
    if wall.round and not wall.has_bracket:
        parts.append(Part("crosstable", msg("Crosstable")))
    if wall.round:
        parts.append(Part("cards", msg("Players")))
    if prizes:
        parts.append(Part("prizes", msg("Prizes")))
    return template("report.html", voice).generate(
        wall=wall,
        event=printable(wall.tournament.settings.name),
        system=title_of(wall.tournament.settings),
        tiebreak_order=tiebreak_order(wall.standings.tiebreaks),
        parts=parts,
        places=ranking_views.places(wall),
        prizes=prizes,
        explainers=explainers,
        diagrams=diagrams,
        drawings=drawings,
        accounts=report.accounts,
        add_reasons=action("report") if report.wants_reasons() else action("report", why=True),
        list_prizes=action("prizes"),
        pairing_views=pairing_views,
        ranking_views=ranking_views,
        card_views=card_views,
    )
