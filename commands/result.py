"""`result`: record one result, or ask for each that is missing."""

import re
from pathlib import Path
from typing import TYPE_CHECKING

import click

from swissopt.commands.asking import ask
from swissopt.commands.console import folder_at, note, say, say_next_step, warn
from swissopt.reports.text import counted

if TYPE_CHECKING:
    from swissopt.formats.folder.store import Folder
    from swissopt.models.rounds import Game, Result
    from swissopt.models.tournament import Tournament


# Unknown options are let through because `-/+` and `-/-` are results.
@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("words", metavar="[DIR] [BOARD RESULT]", nargs=-1)
@click.option("--round", "number", metavar="N", type=int, help="Correct an earlier round.")
def result(words: tuple[str, ...], number: int | None) -> None:
    """Record a result, or be asked for each missing one.

    RESULT has White first: 1-0, 0-1 or draw, and 1F-0F, 0F-1F or 0F-0F for a game that was not played.
    Entering a board again replaces its result. DIR is the tournament folder, by default the current one.
    """
    from swissopt.director.progress import unfinished_rounds
    from swissopt.formats.sheets.results import parse_result

    directory, entry = _understand(words)
    folder = folder_at(directory)
    if entry is None:
        tournament = _ask_for_each(folder, number)
    else:
        board, text = entry
        tournament = _record(folder, board, parse_result(text), number)
    for round_ in unfinished_rounds(tournament):
        say(f"Round {round_.number} has {counted(len(round_.open_games), 'board')} without a result.")
    say_next_step(tournament, directory)


def _understand(words: tuple[str, ...]) -> tuple[Path, tuple[int, str] | None]:
    """Tell DIR, BOARD and RESULT apart, since DIR and the other two may each be left out."""
    for word in words:
        if re.match(r"--?[a-z]{2}", word):
            raise click.NoSuchOption(word, possibilities=["--round"])
    if len(words) > 3:
        raise click.UsageError("Give one board and one result at a time, such as: 3 1-0")
    match words:
        case ():
            return Path(), None
        case (word,) if not _is_number(word) or Path(word).is_dir():
            return Path(word), None
        case (*place, board, text) if _is_number(board):
            return Path(*place), (int(board), text)
    if _is_number(words[-1]):
        raise click.UsageError(f"Give the result after the board, such as: {words[-1]} 1-0")
    raise click.UsageError("Give the board's number and then its result, such as: 3 1-0")


def _is_number(word: str) -> bool:
    return re.fullmatch(r"[0-9]{1,9}", word) is not None


def _record(
    folder: "Folder", board: int, value: "Result", number: int | None, shown: "Game | None" = None
) -> "Tournament":
    from swissopt.director.progress import describe_game
    from swissopt.director.rounds.results import record_result
    from swissopt.formats.folder.trail import NAME
    from swissopt.systems.knockout.rounds import overtaken_rounds

    tournament, number, before, trail = record_result(folder, board, value, number, shown)
    change = f" (was {before.result})" if before.result and before.result is not value else ""
    say(f"Round {number}, {describe_game(tournament, before)}: {value or 'no result'}{change}")
    if trail:
        say(f"Entered in {folder.path / NAME}: {', then '.join(f'{c.was} became {c.now}' for c in trail)}.")
        say("The rounds already paired stand. Standings and new rounds use the corrected result.")
        for _, text in overtaken_rounds(tournament):
            warn(text)
    return tournament


def _ask_for_each(folder: "Folder", number: int | None) -> "Tournament":
    """The folder is locked only while a result is saved, so other commands work during the wait."""
    from swissopt.director.progress import describe_game, paired_round, unfinished_rounds
    from swissopt.formats.sheets.results import parse_result

    tournament = folder.load()
    if number is None and (unfinished := unfinished_rounds(tournament)):
        number = unfinished[0].number
    round_ = paired_round(tournament, number)
    if not round_.open_games:
        say(f"Round {round_.number} has all its results. To correct one, give its board and the result.")
        return tournament
    note(f"Round {round_.number}. Type 1-0, 0-1 or draw; for a forfeit 1F-0F, 0F-1F or 0F-0F.")
    note("Enter alone skips a board, and q stops. Each result is saved at once.")
    for game in round_.open_games:
        value = ask(describe_game(tournament, game), parse_result, "Type 1-0, 0-1 or draw.")
        if value is None:
            break
        if value:
            tournament = _record(folder, game.board, value, round_.number, game)
    return tournament
