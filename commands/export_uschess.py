"""`export-uschess`: write the US Chess rating report."""

from pathlib import Path

import click

from swissopt.commands.terminal.console import folder_at, say, tell_all
from swissopt.commands.terminal.operands import split_directory
from swissopt.models.messages import all_of, lines, msg, plural


@click.command("export-uschess")
@click.argument("words", metavar="[DIR] FOLDER", nargs=-1)
@click.option("--provisional", is_flag=True, help="Do not wait for open and postponed games: leave them out.")
def export_uschess(words: tuple[str, ...], provisional: bool) -> None:
    """Write the US Chess rating report's three files into FOLDER.

    The report holds every rated section. Nothing is written until all its ids and settings are in order.
    """
    from swissopt.api import exporting

    directory, (folder,) = split_directory(words, "FOLDER")
    _, report, messages = exporting.export_uschess(
        folder_at(directory), Path(folder), provisional=provisional
    )
    tell_all(messages)
    written = msg(
        "Wrote {files} into {path}: {sections}, {players}.",
        files=all_of(report.files),
        path=Path(folder).resolve(),
        sections=plural("{count} section", "{count} sections", len(report.tables)),
        players=plural(
            "{count} player", "{count} players", len({p.id for table in report.tables for p in table.players})
        ),
    )
    say(lines(written, msg("Upload the three files to US Chess, and check and finish the report there.")))
