"""`move`: put a player into another section."""

import click

from swissopt.commands.console import folder_at, say, say_next_step, tell_all
from swissopt.commands.operands import split_directory
from swissopt.reports.terminal.entries import moved


@click.command()
@click.argument("words", metavar="[DIR] PLAYER SECTION", nargs=-1)
def move(words: tuple[str, ...]) -> None:
    """Move a player to a section that has not started.

    PLAYER is an id, a name or part of one, and must not have been paired yet.
    """
    from swissopt.api import entries

    directory, (who, section) = split_directory(words, "PLAYER", "SECTION")
    outcome = entries.move(folder_at(directory), who, section)
    say(moved(outcome.value))
    tell_all(outcome.messages)
    say_next_step(outcome.state.tournament, directory)
