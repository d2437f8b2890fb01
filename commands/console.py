"""What every command shares: its output, the DIR argument, and the closing line that names the next step."""

import json
import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import click

from swissopt.commands.voice import TerminalVoice, _program, _quoted
from swissopt.models.messages import Action, Level, Message, itemized, lines, msg
from swissopt.reports.text import printable

if TYPE_CHECKING:
    from swissopt.formats.folder.store import Folder
    from swissopt.models.tournament import Tournament

Item = TypeVar("Item")

# Whether a path can be read is left to the readers, so that it is never reported as wrong usage.
PATH = click.Path(path_type=Path, readable=False)

directory_argument = click.argument("directory", metavar="[DIR]", type=PATH, default=".")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for scripts.")

_DIRECTORY = "swissopt.directory"
# How a message quotes a command that works on the tournament at hand.
_QUOTED_COMMAND = re.compile(r"`swissopt (?!init|rules)([a-z-]+)")


def say(text: Message | str = "", aside: bool = False) -> None:
    """Print to standard output, or with `aside` to standard error."""
    spoken = _with_directory(text) if isinstance(text, str) else voice().say(text)
    click.echo("\n".join(printable(line) for line in spoken.split("\n")), err=aside)


def show(text: str, aside: bool = False) -> None:
    """Print what is already text, such as a table. No character of it can command the terminal."""
    click.echo("\n".join(printable(line) for line in text.split("\n")), err=aside)


def misuse(message: Message) -> click.UsageError:
    return click.UsageError(printable(voice().say(message)))


def voice() -> TerminalVoice:
    """Return how the running command says its messages."""
    context = click.get_current_context(silent=True)
    return TerminalVoice(context.meta.get(_DIRECTORY, Path()) if context else Path())


def page_voice() -> TerminalVoice:
    """Return how a page says them. It is published, so its commands show none of the director's paths."""
    return TerminalVoice(program=("swissopt",))


def tell_all(messages: Iterable[Message]) -> None:
    for message in messages:
        tell(message)


def tell(message: Message) -> None:
    """Print a warning or a note that an operation gave."""
    (warn if message.level is Level.WARNING else note)(message)


def quote_commands_for(directory: Path) -> None:
    """Add DIR to the commands that messages quote. The library does not know where they will be typed."""
    click.get_current_context().meta[_DIRECTORY] = directory


def _with_directory(text: str) -> str:
    context = click.get_current_context(silent=True)
    directory = context.meta.get(_DIRECTORY) if context else None
    if directory in (None, Path()):
        return text
    return _QUOTED_COMMAND.sub(lambda found: f"`{command_line(found[1], directory)}", text)


def note(text: Message | str) -> None:
    say(text, aside=True)


def warn(text: Message | str) -> None:
    note(f"Warning: {text}" if isinstance(text, str) else msg("Warning: {text}", text=text))


def say_json(value: object) -> None:
    click.echo(json.dumps(value))


def folder_at(directory: Path) -> "Folder":
    """Return the tournament folder, set to give each warning once however often it is read."""
    from functools import cache

    from swissopt.formats.folder.store import Folder

    quote_commands_for(directory)
    return Folder(directory, cache(warn))


def command_line(command: str, directory: Path) -> str:
    """Return a command that runs as it stands when pasted into this shell."""
    words = [*_program(), command]
    if directory != Path():
        words.append(f".{os.sep}{directory}" if str(directory).startswith("-") else str(directory))
    return " ".join(map(_quoted, words))


def say_next(purpose: Message, step: Action, aside: bool = False) -> None:
    say(lines("", itemized(purpose, [step])), aside)


def say_next_step(tournament: "Tournament", directory: Path, aside: bool = False) -> None:
    """Name the step that the tournament is waiting for."""
    from swissopt.api.rounds import awaited_step

    quote_commands_for(directory)
    say_next(*awaited_step(tournament), aside)


def with_progress(items: Sequence[Item], label: Message | None = None) -> Iterator[Item]:
    """Yield the items, with a progress bar if somebody is watching."""
    with click.progressbar(
        items, label=voice().say(label or msg("Checking causes")), file=sys.stderr, hidden=not sys.stderr.isatty()
    ) as bar:
        yield from bar
