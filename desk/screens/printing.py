"""Printing and exports: the sheets for the wall, and the files for other programs."""

from collections.abc import Callable
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar
from zipfile import ZipFile

from starlette.exceptions import HTTPException
from starlette.responses import HTMLResponse, Response

from swissopt.api import exporting, preparation, publishing, ranking
from swissopt.desk.screen import Screen
from swissopt.desk.visit import Visit
from swissopt.desk.voice import DeskVoice
from swissopt.formats.store import MemoryStore, Places, Store
from swissopt.models.messages import Message, msg
from swissopt.models.players import fold
from swissopt.models.sections import sections_of
from swissopt.systems.event.matches import team_sections
from swissopt.systems.features import Feature
from swissopt.systems.registry import system_of

screen = Screen(
    "print", msg("Print and export"), 60, {"report": "print", "export_trf": "print", "schedule": "print"}
)

# These pages carry their own styles, and each limits its scripts by a policy of its own.
_OWN_POLICY = {"Content-Security-Policy": "frame-ancestors 'none'"}

T = TypeVar("T")
File = tuple[bytes, tuple[Message, ...]]


@screen.get()
def choices(visit: Visit) -> Response:
    sections = sections_of(visit.tournament)
    asked = fold(visit.text("section"))
    with_teams = [each for each in team_sections(visit.tournament) if asked in ("", fold(each.name))]
    games = (game for each in with_teams for round_ in each.rounds for game in each.part_of(round_).games)
    return visit.page(
        "printing.html",
        has_teams=any(each.rounds for each in with_teams),
        has_board_results=any(game.result.outcomes[0].played for game in games),
        sections=[section.name for section in sections],
        has_prizes=bool(visit.tournament.settings.prizes),
        has_schedule=any(Feature.SCHEDULE in system_of(s.settings).supports for s in sections),
        is_begun=bool(visit.tournament.rounds),
    )


@screen.get("sheets")
def sheets(visit: Visit) -> Response:
    page = visit.compute(
        report_page, _detached(visit), visit.voice, visit.number("round"), visit.text("section") or None
    )
    return HTMLResponse(page, headers=_OWN_POLICY)


def report_page(store: Store, voice: DeskVoice, number: int | None, section: str | None) -> str:
    return publishing.report(store, voice, round=number, section=section, why=False).value


@screen.get("announcement")
def announcement(visit: Visit) -> Response:
    page, _ = _written(
        "announcement.html", lambda path: preparation.announce(_detached(visit), path, visit.voice)
    )
    return HTMLResponse(page, headers=_OWN_POLICY)


@screen.get("schedule")
def schedule(visit: Visit) -> Response:
    page, _ = _written("schedule.html", lambda path: publishing.schedule(_detached(visit), visit.voice, path))
    return HTMLResponse(page, headers=_OWN_POLICY)


@screen.get("export")
def export(visit: Visit) -> Response:
    """A file that comes with warnings is offered only beside them, since a download shows nothing."""
    name = visit.text("file")
    if name not in _EXPORTS:
        raise HTTPException(404)
    data, messages = _EXPORTS[name](visit, name, visit.text("section") or None)
    if messages and not visit.text("seen"):
        return visit.page("export.html", *messages, file=name)
    return visit.download(f"{visit.event}-{name}", data)


def _detached(visit: Visit) -> Store:
    """A store that knows no folder, so that nothing is written into it."""
    return MemoryStore(replace(visit.state, places=Places()))


def _written(name: str, write: Callable[[Path], T]) -> tuple[bytes, T]:
    with TemporaryDirectory() as scratch:
        returned = write(Path(scratch, name))
        return Path(scratch, name).read_bytes(), returned


def _standings(visit: Visit, name: str, section: str | None) -> File:
    _, found, messages = ranking.standings(visit.store, section=section)
    data, _ = _written(name, lambda path: ranking.export_standings(found, path, visit.voice))
    return data, (*found.provisional, *messages)


def _crosstable(visit: Visit, name: str, section: str | None) -> File:
    data, outcome = _written(
        name, lambda path: publishing.export_crosstable(visit.store, path, visit.voice, section=section)
    )
    return data, outcome.messages


def _trf(visit: Visit, name: str, section: str | None) -> File:
    _, report, messages = publishing.export_trf(
        visit.store, edition="16" if "16" in name else "2026", section=section
    )
    return report.text.encode(), (*messages, *filter(None, [report.advice]))


def _pgn(visit: Visit, name: str, section: str | None) -> File:
    _, games, messages = exporting.export_pgn(visit.store, None, section=section)
    return games.text.encode(), messages


def _uschess(visit: Visit, name: str, section: str | None) -> File:
    _, report, messages = exporting.export_uschess(visit.store, None)
    packed = BytesIO()
    with ZipFile(packed, "w") as archive:
        for member, data in report.files.items():
            archive.writestr(member, data)
    return packed.getvalue(), messages


_EXPORTS: dict[str, Callable[[Visit, str, str | None], File]] = {
    "standings.xlsx": _standings,
    "standings.csv": _standings,
    "crosstable.xlsx": _crosstable,
    "crosstable.csv": _crosstable,
    "report.trf": _trf,
    "report-16.trf": _trf,
    "round.pgn": _pgn,
    "uschess.zip": _uschess,
}
