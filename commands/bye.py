"""`bye`: settle a bye before its round is paired."""

import click

from swissopt.commands.console import folder_at, say, say_next_step, warn
from swissopt.commands.operands import round_option, split_directory
from swissopt.models.rounds import Outcome
from swissopt.reports.text import decimals

_KINDS = {
    "half": Outcome.HALF_BYE,
    "full": Outcome.FULL_BYE,
    "zero": Outcome.ABSENT,
    "allocated": Outcome.BYE,
}
_WORDS = {
    Outcome.HALF_BYE: "a half-point bye",
    Outcome.FULL_BYE: "a full-point bye",
    Outcome.ABSENT: "a zero-point bye",
    Outcome.BYE: "the allocated bye",
}


@click.command()
@click.argument("words", metavar="[DIR] PLAYER", nargs=-1)
@round_option
@click.option(
    "--kind",
    type=click.Choice(list(_KINDS), case_sensitive=False),
    default="half",
    show_default=True,
    help="`allocated` chooses who is left over in an odd field.",
)
@click.option("--cancel", is_flag=True, help="Take back the player's bye in that round.")
@click.option("--force", is_flag=True, help="Make an exception to the bye policy or the pairing rules.")
def bye(words: tuple[str, ...], number: int | None, kind: str, cancel: bool, force: bool) -> None:
    """Give a player a bye in a coming round.

    PLAYER is an id, a name or part of one. DIR is the tournament folder, by default the current one.
    """
    from swissopt.director.entries.byes import cancel_bye, give_bye

    directory, (who,) = split_directory(words, "PLAYER")
    folder, outcome = folder_at(directory), _KINDS[kind]
    change = cancel_bye(folder, who, number) if cancel else give_bye(folder, who, outcome, number, force)
    player = f"{change.player.name} (id {change.player.id})"
    before = _WORDS[change.before] if change.before else ""
    if cancel:
        say(f"Round {change.round}: {player} no longer has {before}.")
    else:
        (worth,) = decimals([change.tournament.settings.points.of(outcome)])
        replaced = f", in place of {before}" if change.before not in (None, outcome) else ""
        say(f"Round {change.round}: {player} has {_WORDS[outcome]}, worth {worth}{replaced}.")
    for text in change.warnings:
        warn(text)
    say_next_step(change.tournament, directory)
