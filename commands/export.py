"""`export-trf`: write a tournament as a FIDE report file."""

from pathlib import Path
from typing import Literal

import click

from swissopt.commands.terminal.console import PATH, directory_argument, folder_at, say, show_file, tell_all
from swissopt.models.messages import msg, plural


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

    Without FILE it goes to standard output. What a rating officer would miss in it is listed.
    """
    from swissopt.api import publishing

    if file is None and directory.suffix.lower() in (".trf", ".trfx", ".txt") and not directory.is_dir():
        directory, file = Path(), directory
    _, (tournament, text, advice), messages = publishing.export_trf(
        folder_at(directory), file, edition=edition, keep_unicode=keep_unicode, section=section
    )
    tell_all([*messages, advice] if advice else messages)
    if file is None:
        show_file(text)
        return
    say(
        msg(
            "Wrote {path}: TRF-{edition}, {players}, {rounds}.",
            path=file.resolve(),
            edition=edition,
            players=plural("{count} player", "{count} players", len(tournament.players)),
            rounds=plural("{count} round", "{count} rounds", len(tournament.rounds)),
        )
    )
