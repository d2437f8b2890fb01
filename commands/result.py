"""`result`: record one result, or ask for each that is missing."""

import re
from pathlib import Path
from typing import TYPE_CHECKING

import click

from swissopt.commands.asking import ask
from swissopt.commands.console import folder_at, misuse, note, say, say_next_step, tell_all
from swissopt.models.messages import msg, plural
from swissopt.models.progress import describe_game, unfinished_rounds
from swissopt.models.tournament import Tournament

if TYPE_CHECKING:
    from swissopt.api.rounds import Slip
    from swissopt.formats.store import Store


# Unknown options are let through because `-/+` and `-/-` are results.
@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("words", metavar="[DIR] [BOARD RESULT]", nargs=-1)
@click.option("--round", "number", metavar="N", type=int, help="Correct an earlier round.")
def result(words: tuple[str, ...], number: int | None) -> None:
    """Record a result, or be asked for each missing one.

    RESULT has White first: 1-0, 0-1 or draw, and 1F-0F, 0F-1F or 0F-0F for a game that was not played.
    Entering a board again replaces its result. DIR is the tournament folder, by default the current one.
    """
    from swissopt.api import rounds

    directory, entry = _understand(words)
    folder = folder_at(directory)
    if entry is None:
        tournament = _ask_for_each(folder, number)
    else:
        board, text = entry
        tournament = _record(folder, rounds.Slip(board, rounds.read_result(text), number))
    for round_ in unfinished_rounds(tournament):
        say(
            plural(
                "Round {round} has {count} board without a result.",
                "Round {round} has {count} boards without a result.",
                len(round_.open_games),
                round=round_.number,
            )
        )
    say_next_step(tournament, directory)


def _understand(words: tuple[str, ...]) -> tuple[Path, tuple[int, str] | None]:
    """Tell DIR, BOARD and RESULT apart, since DIR and the other two may each be left out."""
    for word in words:
        if re.match(r"--?[a-z]{2}", word):
            raise click.NoSuchOption(word, possibilities=["--round"])
    if len(words) > 3:
        raise misuse(msg("Give one board and one result at a time, such as: 3 1-0"))
    match words:
        case ():
            return Path(), None
        case (word,) if not _is_number(word) or Path(word).is_dir():
            return Path(word), None
        case (*place, board, text) if _is_number(board):
            return Path(*place), (int(board), text)
    if _is_number(words[-1]):
        raise misuse(msg("Give the result after the board, such as: {board} 1-0", board=words[-1]))
    raise misuse(msg("Give the board's number and then its result, such as: 3 1-0"))


def _is_number(word: str) -> bool:
    return re.fullmatch(r"[0-9]{1,9}", word) is not None


def _record(store: "Store", slip: "Slip") -> Tournament:
    from swissopt.api import rounds
    from swissopt.reports.terminal.results import recorded_text

    state, recorded, messages = rounds.record(store, [slip])
    for entry in recorded:
        say(recorded_text(state, entry))
    tell_all(messages)
    return state.tournament


def _ask_for_each(store: "Store", number: int | None) -> Tournament:
    """The folder is locked only while a result is saved, so other commands work during the wait."""
    from swissopt.api import rounds

    state, round_, _ = rounds.round_to_finish(store, number)
    tournament, number = state.tournament, round_.number
    if not round_.open_games:
        say(
            msg(
                "Round {round} has all its results. To correct one, give its board and the result.",
                round=number,
            )
        )
        return tournament
    note(msg("Round {round}. Type 1-0, 0-1 or draw; for a forfeit 1F-0F, 0F-1F or 0F-0F.", round=number))
    note(msg("Enter alone skips a board, and q stops. Each result is saved at once."))
    for game in round_.open_games:
        question = msg("{game}?", game=describe_game(tournament, game))
        value = ask(question, rounds.read_result, msg("Type 1-0, 0-1 or draw."))
        if value is None:
            break
        if value:
            tournament = _record(store, rounds.Slip(game.board, value, number, (game.white, game.black)))
    return tournament
