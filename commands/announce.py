"""`announce`: the announcement and a blank entry form."""

from pathlib import Path

import click

from swissopt.commands.console import PATH, directory_argument, folder_at, note, say, warn


@click.command()
@directory_argument
@click.option("--output", metavar="FILE", type=PATH, help="The page. By default DIR/announcement.html.")
def announce(directory: Path, output: Path | None) -> None:
    """Print the announcement, and write it as a page with an entry form.

    It warns of whatever should be published and is not in tournament.toml. DIR is the tournament
    folder, by default the current one. It needs no entry list yet.
    """
    from swissopt.director.preparation.announcement import (
        changes_since_round_one,
        load_announced,
        omissions,
        require_page_name,
    )
    from swissopt.formats.single_file import write_file
    from swissopt.reports.pages.announcement import announcement_page, announcement_text

    folder, page = folder_at(directory), output or directory / "announcement.html"
    require_page_name(page)
    tournament = load_announced(folder, warn)
    say(announcement_text(tournament))
    write_file(page, announcement_page(tournament))
    note("")
    for text in (*omissions(tournament), *changes_since_round_one(folder, tournament)):
        warn(text)
    note(f"To print it with the entry form, open {page.resolve()}")
