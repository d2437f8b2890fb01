"""Ask the director a question, at a terminal or from a piped list of answers."""

import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

import click

from swissopt.commands.terminal.console import note, refresh_wall, show, voice
from swissopt.commands.terminal.progress_line import LINE
from swissopt.models.errors import InputError
from swissopt.models.messages import Message, msg, sentences
from swissopt.reports.text import printable

Answer = TypeVar("Answer")


def ask(question: Message, parse: Callable[[str], Answer], hint: Message) -> Answer | None:
    """Return the parsed answer, or None to stop."""
    while True:
        refresh_wall()
        try:
            line = _reply_to(question)
        except UnicodeDecodeError:
            raise InputError(sentences(msg("The input is not readable text."), hint)) from None
        typed = bool(line) and sys.stdin.isatty()
        if not typed:
            show("", aside=True)
        if not line or line.strip().lower() in ("q", "quit"):
            return None
        try:
            return parse(line.strip())
        except InputError as error:
            if not typed:
                raise  # Asking again would give each later line of a piped list to the wrong board.
            note(error.message)


def has_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def agrees(question: Message) -> bool:
    with suppress(UnicodeDecodeError):
        reply = _reply_to(sentences(question, msg("[y/N]")))
        # A catalog gives the words for yes in its language, parted by spaces.
        return reply.strip().lower() in ("y", "yes", *voice().say(msg("y yes")).split())
    return False


def _reply_to(question: Message) -> str:
    with LINE.waiting():
        click.echo(printable(f"{voice().say(question)} "), nl=False, err=True)
        return sys.stdin.readline()
