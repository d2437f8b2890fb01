"""`export-trf`: write a tournament as a FIDE report file."""

from pathlib import Path
from typing import Literal

import click

from swissopt.commands.console import PATH, directory_argument, folder_at, say, warn
from swissopt.reports.text import counted


@click.command("export-trf")
@directory_argument
@click.argument("file", type=PATH, required=False)
@click.option(
    "--edition", type=click.Choice(["2026", "16"]), default="2026", show_default=True, help="The TRF edition."
)
@click.option("--keep-unicode", is_flag=True, help="Write names as they are, not spelled in ASCII.")
@click.option("--section", metavar="NAME", help="The section to report. Needed where there are several.")
def export_trf(
    directory: Path,
    file: Path | None,
    edition: Literal["2026", "16"],
    keep_unicode: bool,
    section: str | None,
) -> None:
    """Write a FIDE report file (TRF), for rating or for another program.

    Without FILE it goes to standard output.
    """
    from swissopt.formats.single_file import write_file
    from swissopt.reports.exports.trf import report_file, reported_section, require_free

    if file is None and directory.suffix.lower() in (".trf", ".trfx", ".txt") and not directory.is_dir():
        directory, file = Path(), directory
    folder = folder_at(directory)
    tournament = reported_section(folder.load(), section, warn)
    text = report_file(tournament, edition, keep_unicode, warn)
    if file is None:
        click.echo(text.encode(), nl=False)  # as bytes, so that no platform changes the line ends
        return
    require_free(file, folder)
    write_file(file, text)
    players, rounds = counted(len(tournament.players), "player"), counted(len(tournament.rounds), "round")
    say(f"Wrote {file.resolve()}: TRF-{edition}, {players}, {rounds}.")
