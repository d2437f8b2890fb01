"""`report`: write the pages for the wall."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from swissopt.commands.console import PATH, command_line, directory_argument, folder_at, say, warn
from swissopt.models.errors import SwissoptError

if TYPE_CHECKING:
    from swissopt.models.tournament import Tournament


@click.command()
@directory_argument
@click.option(
    "--round", "number", metavar="N", type=click.IntRange(min=1), help="The round. By default the latest."
)
@click.option("--output", metavar="FILE", type=PATH, help="Write this .html file in place of report.html.")
@click.option("--crosstable", metavar="FILE", type=PATH, help="Also write the crosstable, as .csv or .xlsx.")
def report(directory: Path, number: int | None, output: Path | None, crosstable: Path | None) -> None:
    """Write pairings, slips, standings and more as a page to print.

    The page is report.html in DIR, the tournament folder, which is by default the current one.
    """
    from swissopt.reports.exports import export_crosstable, require_exportable
    from swissopt.reports.report import NAME, require_own, require_page_name, write_report
    from swissopt.reports.wall import wall_of

    if output:
        require_page_name(output)
    if crosstable:
        require_exportable(crosstable)
    wall = wall_of(folder_at(directory).load(), number)
    if not output:
        output = directory / NAME
        require_own(output)
    write_report(wall, output)
    _say_path(output)
    if crosstable:
        export_crosstable(wall.tournament, wall.standings, crosstable)
        say(f"Crosstable: {crosstable.resolve()}")


def refresh_report(tournament: "Tournament", directory: Path, aside: bool = False) -> None:
    """Rewrite the folder's report after a step that is already saved, and that must not seem to fail."""
    try:
        from swissopt.reports.report import NAME, require_own, write_report
        from swissopt.reports.wall import wall_of

        require_own(directory / NAME)
        write_report(wall_of(tournament), directory / NAME)
    except Exception as error:
        reason = (
            str(error) if isinstance(error, SwissoptError) else f"This is a fault in swissopt: {error!r}."
        )
        retry = command_line("report", directory)
        warn(f"The change is saved, but the report is not up to date. {reason} To try again:\n  {retry}")
    else:
        _say_path(directory / NAME, aside)


def _say_path(path: Path, aside: bool = False) -> None:
    say(f"Report, to open in a browser and print: {path.resolve()}", aside)
