"""`announce`: the announcement and a blank entry form."""

from pathlib import Path

import click

from swissopt.commands.terminal.console import (
    PATH,
    directory_argument,
    folder_at,
    note,
    page_voice,
    show,
    tell_all,
    voice,
    warn,
)
from swissopt.models.messages import msg


@click.command()
@directory_argument
@click.option("--output", metavar="FILE", type=PATH, help="The page. By default DIR/announcement.html.")
def announce(directory: Path, output: Path | None) -> None:
    """Print the announcement, and write it as a page with an entry form.

    It warns of whatever should be published and is not in tournament.toml. DIR is the tournament
    folder, by default the current one. It needs no entry list yet.
    """
    from swissopt.api import preparation
    from swissopt.reports.terminal.announcement import announcement_text

    outcome = preparation.announce(preparation.announced(folder_at(directory), warn), output, page_voice())
    announcement, page = outcome.value
    show(announcement_text(announcement, voice()))
    show("", aside=True)
    tell_all(outcome.messages)
    note(msg("To print it with the entry form, open {page}", page=page))
