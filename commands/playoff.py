"""`playoff`: record the order of tied players."""

import click

from swissopt.commands.console import folder_at, say, say_next_step, tell_all
from swissopt.commands.operands import optional_directory
from swissopt.models.messages import joined, msg


@click.command()
@click.argument("words", metavar="[DIR] PLAYER...", nargs=-1, required=True)
@click.option("--cancel", is_flag=True, help="Remove the play-off that has these players. One is enough.")
def playoff(words: tuple[str, ...], cancel: bool) -> None:
    """Record the result of a play-off.

    Name players who are level on points, best first. Each is an id, a name or part of one.
    """
    from swissopt.api import rulings
    from swissopt.reports.labels import with_id

    directory, first = optional_directory(words[:1], "PLAYER")
    who = words[1:] if first is None else words
    state, found, messages = rulings.playoff(folder_at(directory), who, cancel=cancel)
    players = joined((with_id(state.tournament.by_id[player]) for player in found.players), "; ")
    if cancel:
        say(msg("The play-off is removed: {players}.", players=players))
    else:
        say(msg("The play-off is recorded, best first: {players}.", players=players))
    tell_all(messages)
    say_next_step(state.tournament, directory)
