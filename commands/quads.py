"""`quads`: split a section into round robins of four."""

from pathlib import Path

import click

from swissopt.commands.terminal.console import (
    directory_argument,
    folder_at,
    say_next_step,
    show,
    tell_all,
    voice,
)
from swissopt.commands.terminal.operands import section_option


@click.command()
@directory_argument
@section_option
def quads(directory: Path, section: str | None) -> None:
    """Split a section by rating into round robins of four.

    If the players do not divide by four, the lowest five to seven play a Swiss of three rounds. The
    section must not have started.
    """
    from swissopt.api import starting
    from swissopt.reports.terminal.tables import entries_table

    outcome = starting.quads(folder_at(directory), section)
    show(entries_table(outcome.state.tournament, voice()) + "\n")
    tell_all(outcome.messages)
    say_next_step(outcome.state.tournament, directory)
