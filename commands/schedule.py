"""`schedule`: every round of a round robin."""

from pathlib import Path

import click

from swissopt.commands.terminal.console import (
    PATH,
    directory_argument,
    folder_at,
    json_option,
    note,
    page_voice,
    say_json,
    say_next_step,
    show,
    tell_all,
    voice,
)
from swissopt.models.messages import msg


@click.command()
@directory_argument
@click.option("--output", metavar="FILE", type=PATH, help="Also write it as a page, such as schedule.html.")
@json_option
def schedule(directory: Path, output: Path | None, as_json: bool) -> None:
    """Print all the rounds of a round robin in advance.

    DIR is the tournament folder, by default the current one.
    """
    from swissopt.api import publishing
    from swissopt.reports.json.schedule import schedule_json
    from swissopt.reports.terminal.schedule import schedule_text

    state, found, messages = publishing.schedule(folder_at(directory), page_voice(), output)
    if as_json:
        say_json(schedule_json(state.tournament, found))
    else:
        show(schedule_text(state.tournament, found, voice()))
    tell_all(messages)
    if output is not None:
        note(msg("To print it, open {path}", path=output.resolve()))
    say_next_step(state.tournament, directory, aside=as_json)
