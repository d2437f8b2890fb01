"""`report`: write the pages for the wall."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from swissopt.commands.console import (
    PATH,
    command_line,
    directory_argument,
    folder_at,
    note,
    say,
    warn,
    with_progress,
)
from swissopt.models.errors import InputError, SwissoptError

if TYPE_CHECKING:
    from swissopt.formats.folder.store import Folder
    from swissopt.models.tournament import Tournament
    from swissopt.reports.pages.wall import Wall
    from swissopt.systems.swiss.explainer import Explainer


@click.command()
@directory_argument
@click.option(
    "--round", "number", metavar="N", type=click.IntRange(min=1), help="The round. By default the latest."
)
@click.option("--output", metavar="FILE", type=PATH, help="Write this .html file in place of report.html.")
@click.option("--crosstable", metavar="FILE", type=PATH, help="Also write the crosstable, as .csv or .xlsx.")
@click.option(
    "--why/--no-why", default=None, help="Give the reasons for each board. By default, up to 400 players."
)
def report(
    directory: Path, number: int | None, output: Path | None, crosstable: Path | None, why: bool | None
) -> None:
    """Write pairings, slips, standings and more as a page to print.

    The page is report.html in DIR, the tournament folder, which is by default the current one.
    """
    from swissopt.director.audit.records import reading
    from swissopt.reports.exports.tables import export_crosstable, require_exportable
    from swissopt.reports.pages.report import (
        NAME,
        require_own,
        require_page_name,
        why_by_default,
        write_report,
    )
    from swissopt.reports.pages.wall import wall_of

    if output:
        require_page_name(output)
    if crosstable:
        require_exportable(crosstable)
    folder = folder_at(directory)
    with reading(folder) as tournament:
        wall = wall_of(tournament, number)
        explainers = _explainers(folder, tournament, wall.round)
    if not output:
        output = directory / NAME
        require_own(output)
    write_report(wall, output, explainers)
    _say_path(output)
    if crosstable:
        export_crosstable(wall.tournament, wall.standings, crosstable)
        say(f"Crosstable: {crosstable.resolve()}")
    if explainers and (why_by_default(wall) if why is None else why):
        note("It can be printed now. Adding the reasons for each board; reload the page when this ends.")
        _add_reasons(wall, output, explainers)
    elif explainers and why is None:
        note("With so many players, the reasons for each board take a while. --why adds them.")


def refresh_report(tournament: "Tournament", directory: Path, aside: bool = False, why: bool = False) -> None:
    """Rewrite the folder's report after a step that is already saved, and that must not seem to fail."""
    try:
        from swissopt.reports.pages.report import NAME, require_own, write_report
        from swissopt.reports.pages.wall import wall_of

        require_own(directory / NAME)
        wall = wall_of(tournament)
        explainers = _explainers(folder_at(directory), tournament, wall.round)
        write_report(wall, directory / NAME, explainers)
        if why:
            _add_reasons(wall, directory / NAME, explainers)
    except Exception as error:
        reason = (
            str(error) if isinstance(error, SwissoptError) else f"This is a fault in swissopt: {error!r}."
        )
        retry = command_line("report", directory)
        warn(f"The change is saved, but the report is not up to date. {reason} To try again:\n  {retry}")
    else:
        _say_path(directory / NAME, aside)


def _explainers(folder: "Folder", tournament: "Tournament", number: int) -> list["Explainer"]:
    """Return none before round 1, or for a rule set that cannot be explained."""
    if not number:
        return []
    from swissopt.director.inquiries import RoundInquiry

    try:
        return RoundInquiry(folder, tournament, number).explainers()
    except InputError:
        return []


def _add_reasons(wall: "Wall", path: Path, explainers: list["Explainer"]) -> None:
    """Write the page a second time. It is of use as it stands, so a failed solve leaves it."""
    from swissopt.reports.pages.report import write_report
    from swissopt.reports.pages.why_views import accounts

    written = _version(path)
    try:
        found = accounts(explainers, lambda seats: with_progress(seats, "Explaining the boards"))
    except InputError:
        explainers, found = [], {}
    except SwissoptError as error:
        warn(f"The report is written, but without the reasons for each board. {error}")
        return
    # The folder is not locked meanwhile, and a newer round's page must not give way to this one.
    if _version(path) == written:
        write_report(wall, path, explainers, found)
    else:
        warn(f"{path} was changed meanwhile, so the reasons for each board were not added.")


def _version(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns


def _say_path(path: Path, aside: bool = False) -> None:
    say(f"Report, to open in a browser and print: {path.resolve()}", aside)
