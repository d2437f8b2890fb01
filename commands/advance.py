"""`advance`: record who goes on from a drawn game of a knockout."""

import click

from swissopt.commands.console import folder_at, say, say_next_step, warn
from swissopt.commands.operands import split_directory
from swissopt.reports.text import printable


@click.command()
@click.argument("words", metavar="[DIR] PLAYER", nargs=-1)
@click.option(
    "--round", "number", metavar="N", type=click.IntRange(min=1), help="The round. By default the latest."
)
def advance(words: tuple[str, ...], number: int | None) -> None:
    """Name who goes on from a drawn game of a knockout.

    The game stays a draw. PLAYER is an id or a name. DIR is the tournament folder, by default the
    current one.
    """
    from swissopt.director.advancing import record_advance
    from swissopt.director.progress import describe_game

    directory, (who,) = split_directory(words, "PLAYER")
    tournament, number, before, player, warnings = record_advance(folder_at(directory), who, number)
    was = tournament.by_id.get(before.advances or "", player)
    change = "" if was is player else f", in place of {was.name}"
    say(printable(f"Round {number}, {describe_game(tournament, before)}: {player.name} advances{change}."))
    for text in warnings:
        warn(text)
    say_next_step(tournament, directory)
