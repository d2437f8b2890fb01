"""`unpair`: take back the latest round."""

from pathlib import Path

import click

from swissopt.commands.report import update_report
from swissopt.commands.terminal.console import directory_argument, folder_at, say, say_next_step, tell_all
from swissopt.commands.terminal.operands import section_option
from swissopt.models.messages import msg


@click.command()
@directory_argument
@section_option
def unpair(directory: Path, section: str | None) -> None:
    """Take back the latest round, while it has no results.

    A copy is kept under unpaired/. DIR is the tournament folder, by default the current one.
    """
    from swissopt.api import rounds

    state, (number, copy), messages = rounds.unpair(folder_at(directory), section)
    say(msg("Round {round} is no longer paired. A copy is kept as {file}.", round=number, file=copy))
    tell_all(messages)
    update_report(directory)
    say_next_step(state.tournament, directory)
