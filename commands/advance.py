"""`advance`: record who goes on from a drawn game of a knockout."""

from functools import partial
from typing import TYPE_CHECKING

import click

from swissopt.commands.terminal.asking import ask
from swissopt.commands.terminal.console import folder_at, note, say, say_next_step, tell_all
from swissopt.commands.terminal.operands import optional_directory
from swissopt.models.messages import msg, sentences
from swissopt.models.progress import describe_game
from swissopt.models.tournament import Tournament

if TYPE_CHECKING:
    from swissopt.formats.store import Store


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


def _record(store: "Store", who: str, number: int | None) -> Tournament:
    from swissopt.api import results

    state, (number, before, player), messages = results.advance(store, who, number)
    tournament = state.tournament
    values = {"round": number, "game": describe_game(tournament, before), "name": player.name}
    if before.advances and before.advances != player.id:
        other = tournament.by_id[before.advances].name
        say(msg("Round {round}, {game}: {name} advances, in place of {other}.", other=other, **values))
    else:
        say(msg("Round {round}, {game}: {name} advances.", **values))
    tell_all(messages)
    return tournament


def _ask_for_each(store: "Store", number: int | None) -> Tournament:
    """The folder is locked only while an answer is saved, so other commands work during the wait."""
    from swissopt.api import results

    state, draws, _ = results.draws_to_decide(store, number)
    tournament, hint = state.tournament, msg("Type a name, an id, white or black.")
    if not draws:
        say(msg("No draw is waiting for its winner. To change who goes on from one, name the player."))
        return tournament
    note(sentences(hint, msg("Enter alone skips a board, and q stops.")))
    for round_, game in draws:
        question = msg(
            "Who advances from round {round}, {game}?", round=round_, game=describe_game(tournament, game)
        )
        who = ask(question, partial(results.side_named, tournament, game), hint)
        if who is None:
            break
        if who:
            tournament = _record(store, who, round_)
    return tournament
