"""`set-table`: keep a player at one table."""

import click

from swissopt.commands.terminal.console import folder_at, say, say_next_step, tell_all
from swissopt.commands.terminal.operands import split_directory
from swissopt.reports.terminal.entries import table_set


@click.command("set-table")
@click.argument("words", metavar="[DIR] PLAYER TABLE", nargs=-1)
def set_table(words: tuple[str, ...]) -> None:
    """Keep a player at one table.

    TABLE is a board number, or `none` to release the player. It never changes who plays whom.
    """
    from swissopt.api import entries

    directory, (who, table) = split_directory(words, "PLAYER", "TABLE")
    outcome = entries.set_table(folder_at(directory), who, table)
    say(table_set(outcome.value))
    tell_all(outcome.messages)
    say_next_step(outcome.state.tournament, directory)
