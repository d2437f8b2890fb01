"""`fix`: set a board by hand."""

import click

from swissopt.commands.console import folder_at, say, say_next_step, warn
from swissopt.commands.operands import round_option, split_directory


@click.command()
@click.argument("words", metavar="[DIR] WHITE BLACK", nargs=-1)
@round_option
@click.option("--force", is_flag=True, help="Keep the board although it breaks a rule, as a rematch does.")
@click.option("--cancel", is_flag=True, help="Leave these two players to the solver again.")
def fix(words: tuple[str, ...], number: int | None, force: bool, cancel: bool) -> None:
    """Set a board by hand in a coming round.

    The others are paired around it. WHITE and BLACK are each an id, a name or part of one.
    """
    from swissopt.director.entries.fixed_boards import cancel_board, describe_fixed, fix_board

    directory, (white, black) = split_directory(words, "WHITE", "BLACK")
    folder = folder_at(directory)
    tournament, board, warnings = (
        cancel_board(folder, white, black, number)
        if cancel
        else fix_board(folder, white, black, number, force)
    )
    say(f"Round {board.round}: {describe_fixed(tournament, board)} is {'no longer ' if cancel else ''}fixed.")
    for text in warnings:
        warn(text)
    say_next_step(tournament, directory)
