"""`move`: put a player into another section, or another team."""

import click

from swissopt.commands.terminal.console import folder_at, say, say_next_step, tell_all
from swissopt.commands.terminal.operands import board_option, split_directory
from swissopt.models.sections import section_of
from swissopt.reports.terminal.entries import moved
from swissopt.reports.terminal.rosters import placed


@click.command()
@click.argument("words", metavar="[DIR] PLAYER [SECTION]", nargs=-1)
@click.option("--team", metavar="TEAM", help="Another team, in place of SECTION.")
@board_option
def move(words: tuple[str, ...], team: str | None, board: int | None) -> None:
    """Move a player to a section that has not started, or to another team or board.

    PLAYER is an id, a name or part of one, and must not have been paired yet. Only a place in the
    team's order can change later too.
    """
    from swissopt.api import entries, teams

    if team is None and board is None:
        directory, (who, section) = split_directory(words, "PLAYER", "SECTION")
        outcome = entries.move(folder_at(directory), who, section)
        say(moved(outcome.value))
    else:
        directory, (who,) = split_directory(words, "PLAYER")
        outcome = teams.place_player(folder_at(directory), who, team=team, board=board)
        say(placed(section_of(outcome.state.tournament, outcome.value.id), outcome.value))
    tell_all(outcome.messages)
    say_next_step(outcome.state.tournament, directory)
