"""`export-pgn`: write a round's game headers."""

from pathlib import Path

import click

from swissopt.commands.terminal.console import PATH, directory_argument, folder_at, say, show_file
from swissopt.commands.terminal.operands import section_option
from swissopt.models.messages import plural


@click.command("export-pgn")
@directory_argument
@click.argument("file", type=PATH, required=False)
@click.option("--round", "number", metavar="N", type=click.IntRange(min=1), help="By default the latest.")
@section_option
def export_pgn(directory: Path, file: Path | None, number: int | None, section: str | None) -> None:
    """Write a round's games as PGN without moves, for a broadcast or for entering the games.

    Without FILE they go to standard output.
    """
    from swissopt.api import exporting

    if file is None and directory.suffix.lower() == ".pgn" and not directory.is_dir():
        directory, file = Path(), directory
    games, text = exporting.export_pgn(folder_at(directory), file, round=number, section=section).value
    if file is None:
        show_file(text)
    else:
        say(plural("Wrote {path}: {count} game.", "Wrote {path}: {count} games.", games, path=file.resolve()))
