"""`add-player`, `withdraw` and `return`: changes to the entry list."""

import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from swissopt.commands.console import command_line, folder_at, say, say_next_step, warn
from swissopt.commands.operands import split_directory

if TYPE_CHECKING:
    from swissopt.director.entries.players import Changed


@click.command("add-player")
@click.argument("words", metavar="[DIR] NAME", nargs=-1)
@click.option("--rating", metavar="N", default="", help="Leave it out for an unrated player.")
@click.option("--section", metavar="NAME", help="Needed where there are several.")
@click.option(
    "--first-round",
    metavar="N",
    type=click.IntRange(min=1),
    help="By default the round in play, or else the next.",
)
@click.option("--house", is_flag=True, help="Plays only when the field is odd, and wins no prize.")
@click.option("--late", is_flag=True, help="Counts as a late entry even in round 1.")
@click.option("--title", default="", help="Such as FM.")
@click.option("--federation", default="", help="Such as GRE.")
@click.option("--fide-id", default="", help="The FIDE id.")
@click.option("--sex", default="", help="For the rating report.")
@click.option("--birth-date", default="", help="For the rating report.")
@click.option("--club", default="", help="The player's club.")
@click.option("--tags", metavar="A,B,...", default="", help="Such as junior.")
@click.option("--column", "columns", metavar="HEADING=TEXT", multiple=True, help="A column of your own.")
def add_player(words: tuple[str, ...], section: str | None, first_round: int | None, **typed: Any) -> None:
    """Enter another player.

    Rounds that they missed count as absences. DIR is the tournament folder, by default the current one.
    """
    from swissopt.director.entries import players as entries
    from swissopt.director.entries.typed_entry import typed_entry

    directory, (name,) = split_directory(words, "NAME")
    change = entries.add_player(folder_at(directory), typed_entry(name, **typed), section, first_round)
    player = change.player
    facts = [
        f"id {player.id}",
        f"rated {player.rating}" if player.rating else "unrated",
        player.section and f"section {player.section}",
        "house player" if player.house else "",
    ]
    say(f"Added {player.name} ({', '.join(filter(None, facts))}), from round {player.first_round}.")
    _close(change, directory)


@click.command()
@click.argument("words", metavar="[DIR] PLAYER", nargs=-1)
@click.option(
    "--after", metavar="N", type=click.IntRange(min=0), help="Their last round. By default the latest paired."
)
def withdraw(words: tuple[str, ...], after: int | None) -> None:
    """Leave a player out of the coming rounds.

    They keep their points and stay in the standings. PLAYER is an id, a name or part of one.
    """
    from swissopt.director.entries.players import withdraw_player

    directory, (who,) = split_directory(words, "PLAYER")
    tournament, player, notes = withdraw_player(folder_at(directory), who, after)
    when = f"after round {player.last_round}" if player.last_round else "before round 1"
    say(f"{player.name} (id {player.id}) withdraws {when}, and stays in the standings.")
    for text in notes:
        warn(text)
    say_next_step(tournament, directory)


@click.command("return")
@click.argument("words", metavar="[DIR] PLAYER", nargs=-1)
def return_(words: tuple[str, ...]) -> None:
    """Bring a withdrawn player back.

    Rounds that they missed count as absences. PLAYER is an id, a name or part of one.
    """
    from swissopt.director.entries.players import return_player

    directory, (who,) = split_directory(words, "PLAYER")
    change = return_player(folder_at(directory), who)
    say(f"{change.player.name} (id {change.player.id}) is back in the tournament.")
    _close(change, directory)


def _close(change: "Changed", directory: Path) -> None:
    from swissopt.director.entries.players import awaits_a_seat

    tournament, player, notes = change
    for text in notes:
        warn(text)
    if awaits_a_seat(tournament, player):
        say(
            f"\nRound {len(tournament.rounds)} was paired without them. Next, to seat them in it:\n"
            f"  {command_line('repair', directory)} --arrive {shlex.quote(player.id)}"
        )
    else:
        say_next_step(tournament, directory)
