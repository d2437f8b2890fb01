"""`result`: record some results, or ask for each that is missing."""

import re
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from swissopt.commands.terminal.asking import ask
from swissopt.commands.terminal.console import folder_at, misuse, note, say, say_next_step, tell_all
from swissopt.commands.terminal.operands import section_option
from swissopt.models.messages import Message, msg
from swissopt.models.rounds import Result
from swissopt.models.tournament import Tournament

if TYPE_CHECKING:
    from swissopt.api.results import PairedGame, Slip
    from swissopt.formats.store import Store


# Unknown options are let through because `-/+` and `-/-` are results.
@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("words", metavar="[DIR] [BOARD RESULT]...", nargs=-1)
@click.option("--round", "number", metavar="N", type=int, help="An earlier round, to correct or complete it.")
@section_option
def result(words: tuple[str, ...], number: int | None, section: str | None) -> None:
    """Record results, or be asked for each missing one.

    RESULT has White first: 1-0, 0-1 or draw, or just 1, 0 or =. A forfeit is 1F-0F, 0F-1F or 0F-0F, and a
    game that will end later is `postponed`. Entering a board again replaces its result. DIR is the
    tournament folder, by default the current one.
    """
    from swissopt.api import results
    from swissopt.reports.terminal.results import still_missing

    directory, entries = _understand(words)
    folder = folder_at(directory)
    if entries:
        slips = [results.Slip(int(board), results.read_typed(text), number) for board, text in entries]
        tournament = _record(folder, slips, section)
    else:
        tournament = _ask_for_each(folder, number, section)
    for message in still_missing(tournament):
        say(message)
    say_next_step(tournament, directory, section=section)


def _understand(words: tuple[str, ...]) -> tuple[Path, list[tuple[str, str]]]:
    """Tell DIR from the boards and their results, since either may be left out."""
    for word in words:
        if re.match(r"--?[a-z]{2}", word):
            raise click.NoSuchOption(word, possibilities=["--round", "--section"])
    has_directory = bool(words) and (
        not _is_number(words[0]) or (len(words) % 2 == 1 and Path(words[0]).is_dir())
    )
    place, rest = words[:has_directory], words[has_directory:]
    if not all(map(_is_number, rest[::2])):
        raise misuse(msg("Give the board's number and then its result, such as: 3 1-0"))
    if len(rest) % 2:
        raise misuse(msg("Give the result after the board, such as: {board} 1-0", board=rest[-1]))
    return Path(*place), list(zip(rest[::2], rest[1::2], strict=True))


def _is_number(word: str) -> bool:
    return re.fullmatch(r"[0-9]{1,9}", word) is not None


def _record(store: "Store", slips: list["Slip"], section: str | None, is_by_name: bool = False) -> Tournament:
    from swissopt.api import results
    from swissopt.reports.terminal.matches import scores_of
    from swissopt.reports.terminal.results import recorded_text, winner_text

    state, recorded, messages = results.record(store, slips, section)
    for entry in recorded:
        say(recorded_text(state, entry))
        if is_by_name and (winner := winner_text(state.tournament, entry)):
            say(winner)
    for score in scores_of(state.tournament, ((entry.round, entry.before) for entry in recorded)):
        say(score)
    tell_all(messages)
    return state.tournament


def _ask_for_each(store: "Store", number: int | None, section: str | None) -> Tournament:
    """The folder is locked only while a result is saved, so other commands work during the wait."""
    from swissopt.api import results

    state, (latest, waiting), _ = results.awaited(store, number, section)
    tournament = state.tournament
    if not waiting:
        say(
            msg(
                "Round {round} has all its results. To correct one, give its board and the result.",
                round=latest,
            )
        )
        return tournament
    first = waiting[0].round
    note(msg("Round {round}. Type 1-0, 0-1 or draw; for a forfeit 1F-0F, 0F-1F or 0F-0F.", round=first))
    note(msg("1, 0 and = are short for those three. For a game that will end later, type `postponed`."))
    note(msg("For another board, type `37 1`, or a name and that player's own result."))
    note(msg("Enter alone skips a board, and q stops. Each result is saved at once."))
    while waiting:
        read = partial(results.read_line, store, waiting[0], number, section)
        answer = ask(_question(state.tournament, waiting[0], first), read, msg("Type 1-0, 0-1 or draw."))
        if answer is None:
            break
        if answer.slip.result:
            tournament = _record(store, [answer.slip], section, answer.is_by_name)
        waiting = [w for w in waiting if (w.round, w.game.board) != (answer.slip.round, answer.slip.board)]
    return tournament


def _question(tournament: Tournament, asked: "PairedGame", announced: int) -> Message:
    from swissopt.reports.terminal.matches import game_with_teams

    game = game_with_teams(tournament, asked.game)
    if asked.game.result is Result.POSTPONED:
        return msg("Postponed from round {round}: {game}?", round=asked.round, game=game)
    if asked.round != announced:
        return msg("Round {round}, {game}?", round=asked.round, game=game)
    return msg("{game}?", game=game)
