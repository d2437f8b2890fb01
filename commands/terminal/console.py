"""What every command shares: its output, the DIR argument, and the closing line that names the next step."""

import json
import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar, cast

import click

from swissopt.commands.terminal.language import language_for
from swissopt.commands.terminal.progress_line import LINE
from swissopt.commands.terminal.voice import TerminalVoice
from swissopt.locales import find_language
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

_VOICE = "swissopt.voice"


def say(message: Message, aside: bool = False) -> None:
    """Print to standard output, or with `aside` to standard error."""
    show(voice().say(message), aside)


def show(text: str, aside: bool = False) -> None:
    """Print what is already text, such as a table. No character of it can command the terminal."""
    with LINE.cleared():
        click.echo("\n".join(printable(line) for line in text.split("\n")), err=aside)


def show_file(text: str) -> None:
    """Print a file's text as bytes, so that no platform changes the line ends."""
    with LINE.cleared():
        click.echo(text.encode(), nl=False)


def misuse(message: Message) -> click.UsageError:
    return click.UsageError(printable(voice().say(message)))


def voice(context: click.Context | None = None) -> TerminalVoice:
    """Return how the running command says its messages. Another thread must name the command's context."""
    context = context or click.get_current_context(silent=True)
    if context is None or _VOICE not in context.meta:
        return TerminalVoice(language=find_language(os.environ.get("LANGUAGE", "")) or "en")
    return cast(TerminalVoice, context.meta[_VOICE])


def page_voice() -> TerminalVoice:
    """Return how a page says them. It is published, so its commands show none of the director's paths."""
    return TerminalVoice(program=("swissopt",), language=voice().language)


def tell_all(messages: Iterable[Message]) -> None:
    for message in messages:
        tell(message)


def tell(message: Message) -> None:
    """Print a warning or a note that an operation gave."""
    (warn if message.level is Level.WARNING else note)(message)


def _work_in(directory: Path) -> None:
    """Note the folder that suggested commands must name. The library does not know where they are typed."""
    click.get_current_context().meta[_VOICE] = TerminalVoice(directory, language=language_for(directory))


def note(message: Message) -> None:
    say(message, aside=True)


def warn(message: Message) -> None:
    """Print a warning, unless the director has accepted it."""
    from swissopt.formats.folder.accepted import Accepted

    if message not in Accepted.in_folder(voice().directory):
        note(msg("Warning: {text}", text=message))


def say_json(value: object) -> None:
    with LINE.cleared():
        click.echo(json.dumps(value))


def folder_at(directory: Path) -> "Folder":
    """Return the tournament folder, set to give each warning once however often it is read.

    If the command changes it, its report follows when the command ends or waits for an answer.
    """
    from functools import cache

    from swissopt.api.wall import WatchedFolder

    _work_in(directory)
    click.get_current_context().call_on_close(refresh_wall)
    return WatchedFolder(directory, cache(warn), refreshes=False)


def refresh_wall() -> None:
    """Have the report rewritten in the background if it is stale, and warn if that failed last time."""
    from swissopt.api.wall import WallPage

    WallPage(voice().directory).refresh(warn)


def say_next(purpose: Message, step: Action, aside: bool = False) -> None:
    say(lines("", itemized(purpose, [step])), aside)


def say_next_step(
    tournament: "Tournament", directory: Path, aside: bool = False, section: str | None = None
) -> None:
    """Name the step that the tournament is waiting for."""
    from swissopt.api.results import awaited_step

    _work_in(directory)
    say_next(*awaited_step(tournament, section), aside)


def with_progress(items: Sequence[Item], label: Message) -> Iterator[Item]:
    """Yield the items, and count them on the progress line."""
    with LINE.counting(label, len(items)) as count:
        for item in items:
            yield item
            count.done += 1
