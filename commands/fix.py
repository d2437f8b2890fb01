"""`fix`: set a board by hand."""

import click

from swissopt.commands.terminal.console import folder_at, say, say_next_step, tell_all
from swissopt.commands.terminal.operands import round_option, split_directory, team_section_option
from swissopt.models.messages import msg


@click.command()
@click.argument("words", metavar="[DIR] WHITE BLACK", nargs=-1)
@round_option
@click.option("--force", is_flag=True, help="Keep the board although it breaks a rule, as a rematch does.")
@click.option("--cancel", is_flag=True, help="Leave these two players to the solver again.")
@team_section_option
def fix(words: tuple[str, ...], number: int | None, force: bool, cancel: bool, section: str | None) -> None:
    """Set a board by hand in a coming round.

    The others are paired around it. WHITE and BLACK are each an id, a name or part of one.
    In a team event they are teams, and WHITE has White on board 1.
    """
    from swissopt.api import entries

    directory, (white, black) = split_directory(words, "WHITE", "BLACK")
    outcome = entries.fix(
        folder_at(directory), white, black, round=number, force=force, cancel=cancel, section=section
    )
    tournament, board = outcome.state.tournament, outcome.value
    game = entries.describe_fixed(tournament, board)
    if cancel:
        say(msg("Round {round}: {game} is no longer fixed.", round=board.round, game=game))
    else:
        say(msg("Round {round}: {game} is fixed.", round=board.round, game=game))
    tell_all(outcome.messages)
    say_next_step(tournament, directory)
