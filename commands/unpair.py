"""`unpair`: take back the latest round."""

from pathlib import Path

import click

from swissopt.commands.console import directory_argument, folder_at, say, say_next_step
from swissopt.commands.report import refresh_report


@click.command()
@directory_argument
def unpair(directory: Path) -> None:
    """Take back the latest round, while it has no results.

    A copy is kept under unpaired/. DIR is the tournament folder, by default the current one.
    """
    from swissopt.director.rounds.unpair import unpair_round

    tournament, copy = unpair_round(folder_at(directory))
    say(f"Round {len(tournament.rounds) + 1} is no longer paired. A copy is kept as {copy}.")
    refresh_report(tournament, directory)
    say_next_step(tournament, directory)
