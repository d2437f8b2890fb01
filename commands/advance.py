"""`advance`: record who goes on from a drawn game of a knockout."""

from functools import partial
from typing import TYPE_CHECKING

import click

from swissopt.commands.asking import ask
from swissopt.commands.console import folder_at, note, say, say_next_step, warn
from swissopt.commands.operands import optional_directory
from swissopt.reports.text import printable

if TYPE_CHECKING:
    from swissopt.formats.folder.store import Folder
    from swissopt.models.tournament import Tournament

_HINT = "Type a name, an id, white or black."


@click.command()
@click.argument("words", metavar="[DIR] [PLAYER]", nargs=-1)
@click.option(
    "--round", "number", metavar="N", type=click.IntRange(min=1), help="The round. By default the latest."
)
def advance(words: tuple[str, ...], number: int | None) -> None:
    """Name who goes on from a drawn game of a knockout.

    The game stays a draw. PLAYER is an id or a name; without one, each undecided draw is asked for.
    DIR is the tournament folder, by default the current one.
    """
    directory, who = optional_directory(words, "PLAYER")
    folder = folder_at(directory)
    tournament = _ask_for_each(folder, number) if who is None else _record(folder, who, number)
    say_next_step(tournament, directory)


def _record(folder: "Folder", who: str, number: int | None) -> "Tournament":
    from swissopt.director.progress import describe_game
    from swissopt.director.rounds.advance import record_advance

    tournament, number, before, player, warnings = record_advance(folder, who, number)
    was = tournament.by_id.get(before.advances or "", player)
    change = "" if was is player else f", in place of {was.name}"
    say(printable(f"Round {number}, {describe_game(tournament, before)}: {player.name} advances{change}."))
    for text in warnings:
        warn(text)
    return tournament


def _ask_for_each(folder: "Folder", number: int | None) -> "Tournament":
    """The folder is locked only while an answer is saved, so other commands work during the wait."""
    from swissopt.director.progress import describe_game
    from swissopt.director.rounds.advance import draws_to_decide, side_named

    tournament = folder.load()
    if not (draws := draws_to_decide(tournament, number)):
        say("No draw is waiting for its winner. To change who goes on from one, name the player.")
        return tournament
    note(f"{_HINT} Enter alone skips a board, and q stops.")
    for round_, game in draws:
        question = f"Who advances from round {round_}, {describe_game(tournament, game)}"
        who = ask(question, partial(side_named, tournament, game), _HINT)
        if who is None:
            break
        if who:
            tournament = _record(folder, who, round_)
    return tournament
