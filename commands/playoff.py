"""`playoff`: record the order of tied players."""

import click

from swissopt.commands.terminal.console import folder_at, say, say_next_step, tell_all
from swissopt.commands.terminal.operands import optional_directory, team_section_option
from swissopt.models.messages import joined, msg


@click.command()
@click.argument("words", metavar="[DIR] PLAYER...", nargs=-1, required=True)
@click.option("--cancel", is_flag=True, help="Remove the play-off that has these players. One is enough.")
@team_section_option
def playoff(words: tuple[str, ...], cancel: bool, section: str | None) -> None:
    """Record the result of a play-off.

    Name players who are level on points, best first. Each is an id, a name or part of one.
    In a team event, name teams.
    """
    from swissopt.api import rulings
    from swissopt.reports.labels import with_id

    directory, first = optional_directory(words[:1], "PLAYER")
    who = words[1:] if first is None else words
    state, found, messages = rulings.playoff(folder_at(directory), who, cancel=cancel, section=section)
    players = joined(
        (with_id(each.ranked) for each in rulings.entrants(state.tournament, found.players)), "; "
    )
    if cancel:
        say(msg("The play-off is removed: {players}.", players=players))
    else:
        say(msg("The play-off is recorded, best first: {players}.", players=players))
    tell_all(messages)
    say_next_step(state.tournament, directory)
