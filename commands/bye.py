"""`bye`: give or cancel a bye."""

import click

from swissopt.commands.console import folder_at, say, say_next_step, tell_all
from swissopt.commands.operands import round_option, split_directory
from swissopt.models.byes import BYE_KINDS
from swissopt.models.sections import section_of


@click.command()
@click.argument("words", metavar="[DIR] PLAYER", nargs=-1)
@round_option
@click.option(
    "--kind",
    type=click.Choice(list(BYE_KINDS), case_sensitive=False),
    default="half",
    show_default=True,
    help="`allocated` chooses who is left over in an odd field.",
)
@click.option("--cancel", is_flag=True, help="Take back the player's bye in that round.")
@click.option("--force", is_flag=True, help="Make an exception to the bye policy or the pairing rules.")
def bye(words: tuple[str, ...], number: int | None, kind: str, cancel: bool, force: bool) -> None:
    """Give a player a bye in a coming round, or in one that they missed.

    PLAYER is an id, a name or part of one. DIR is the tournament folder, by default the current one.
    """
    from swissopt.api import entries
    from swissopt.reports.terminal.entries import bye_changed

    directory, (who,) = split_directory(words, "PLAYER")
    outcome = entries.bye(folder_at(directory), who, round=number, kind=kind, cancel=cancel, force=force)
    section = section_of(outcome.state.tournament, outcome.value.player.id)
    say(bye_changed(outcome.value, section.settings.points))
    tell_all(outcome.messages)
    say_next_step(outcome.state.tournament, directory)
