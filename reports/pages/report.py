"""The report: everything that a director pins on the wall, as one HTML file."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from swissopt.director.progress import field_of
from swissopt.formats.single_file import replacing
from swissopt.models.errors import InputError, StorageError
from swissopt.models.messages import Message, Voice, action, msg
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
from swissopt.scoring.codes import ROUND_ROBINS

if TYPE_CHECKING:
    from swissopt.systems.swiss.explainer import Explainer

NAME = "report.html"

_MOST_EXPLAINED = 400  # players, unless the reasons are asked for

_SIGNATURE = b'<meta name="generator" content="swissopt">'


class Part(NamedTuple):
    key: str  # names its template, and its anchor in the page
    label: Message


def write_report(
    wall: Wall,
    path: Path,
    voice: Voice,
    explainers: Sequence["Explainer"] = (),
    accounts: Mapping[str, Account] | None = None,
) -> None:
    """Replace the file with the report, all at once or not at all. `explainers` give it the diagrams."""
    pieces = _pieces(wall, voice, explainers, accounts or {})
    with replacing(path) as file:
        while batch := list(islice(pieces, 4096)):
            file.write("".join(batch).encode(errors="replace"))


def why_by_default(wall: Wall) -> bool:
    """Whether the round is small enough to explain unasked, at a solve for each cause."""
    return bool(wall.round) and len(field_of(wall.tournament.rounds[-1])) <= _MOST_EXPLAINED


def require_page_name(path: Path) -> None:
    """Refuse any other ending, which also keeps the report from replacing a file of the tournament."""
    if path.suffix.lower() not in (".html", ".htm"):
        raise InputError(msg("{path} must end in .html, so that a browser opens it.", path=path))


def require_own(path: Path) -> None:
    """Refuse to replace, unasked, a page that somebody else made."""
    start = b""
    with suppress(OSError):  # writing will say what is wrong
        if path.is_file():
            with path.open("rb") as file:
                start = file.read(1024)
    if start and _SIGNATURE not in start:
        raise StorageError(msg("{path} was not made by swissopt, so it was left alone. Move it or rename it.", path=path))


def _pieces(wall: Wall, voice: Voice, explainers: Sequence["Explainer"], accounts: Mapping[str, Account]) -> Iterator[str]:
    prizes = prize_views.prize_list(wall)
    if wall.is_knockout or wall.tournament.settings.rules in ROUND_ROBINS:
        explainers = ()  # no score decides who meets whom
    drawings = bracket_views.drawings(wall) if wall.is_knockout else []
    diagrams = [group_views.diagram(wall, each) for each in explainers if each.partner]
    parts = []
    if wall.round:
        parts += [Part("boards", msg("Pairings")), Part("names", msg("By name")), Part("slips", msg("Result slips"))]
    if drawings:
        parts.append(Part("bracket", msg("Bracket")))
    if diagrams:
        parts.append(Part("groups", msg("Score groups")))
    parts.append(Part("standings", msg("Standings")))
    if wall.round and not wall.is_knockout:
        parts.append(Part("crosstable", msg("Crosstable")))
    if wall.round:
        parts.append(Part("cards", msg("Players")))
    if prizes:
        parts.append(Part("prizes", msg("Prizes")))
    return template("report.html", voice).generate(
        wall=wall,
        event=printable(wall.tournament.settings.name),
        tiebreak_order=tiebreak_order(wall.standings.tiebreaks),
        parts=parts,
        places=ranking_views.places(wall),
        prizes=prizes,
        explainers=explainers,
        diagrams=diagrams,
        drawings=drawings,
        accounts=accounts,
        add_reasons=action("report") if why_by_default(wall) else action("report", why=True),
        list_prizes=action("prizes"),
        pairing_views=pairing_views,
        ranking_views=ranking_views,
        card_views=card_views,
    )
