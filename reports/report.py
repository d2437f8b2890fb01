"""The report: everything that a director pins on the wall, as one HTML file."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from swissopt.formats.single_file import replacing
from swissopt.models.errors import InputError, StorageError
from swissopt.reports import card_views, pairing_views, prize_views, ranking_views
from swissopt.reports.careers import UNPLAYED
from swissopt.reports.pages import template
from swissopt.reports.text import printable
from swissopt.reports.wall import Wall

NAME = "report.html"

_SIGNATURE = b'<meta name="generator" content="swissopt">'


class Part(NamedTuple):
    key: str  # names its template, and its anchor in the page
    label: str


def write_report(wall: Wall, path: Path) -> None:
    """Replace the file with the report, all at once or not at all."""
    pieces = _pieces(wall)
    with replacing(path) as file:
        while batch := list(islice(pieces, 4096)):
            file.write("".join(batch).encode(errors="replace"))


def require_page_name(path: Path) -> None:
    """Refuse any other ending, which also keeps the report from replacing a file of the tournament."""
    if path.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"{path} must end in .html, so that a browser opens it.")


def require_own(path: Path) -> None:
    """Refuse to replace, unasked, a page that somebody else made."""
    start = b""
    with suppress(OSError):  # writing will say what is wrong
        if path.is_file():
            with path.open("rb") as file:
                start = file.read(1024)
    if start and _SIGNATURE not in start:
        raise StorageError(f"{path} was not made by swissopt, so it was left alone. Move it or rename it.")


def _pieces(wall: Wall) -> Iterator[str]:
    prizes = prize_views.prize_list(wall)
    parts = []
    if wall.round:
        parts += [Part("boards", "Pairings"), Part("names", "By name"), Part("slips", "Result slips")]
    parts.append(Part("standings", "Standings"))
    if wall.round:
        parts += [Part("crosstable", "Crosstable"), Part("cards", "Players")]
    if prizes:
        parts.append(Part("prizes", "Prizes"))
    return template("report.html").generate(
        wall=wall,
        event=printable(wall.tournament.settings.name),
        parts=parts,
        places=ranking_views.places(wall),
        prizes=prizes,
        unplayed=UNPLAYED,
        pairing_views=pairing_views,
        ranking_views=ranking_views,
        card_views=card_views,
    )
