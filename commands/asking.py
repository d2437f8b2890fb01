"""Ask the director a question, at a terminal or from a piped list of answers."""

import sys
from collections.abc import Callable
from typing import TypeVar

import click

from swissopt.commands.console import note
from swissopt.models.errors import InputError
from swissopt.reports.text import printable

Answer = TypeVar("Answer")


def ask(question: str, parse: Callable[[str], Answer], hint: str) -> Answer | None:
    """Return the parsed answer, or None to stop."""
    while True:
        click.echo(printable(f"{question}? "), nl=False, err=True)
        try:
            line = sys.stdin.readline()
        except UnicodeDecodeError:
            raise InputError(f"The input is not readable text. {hint}") from None
        typed = bool(line) and sys.stdin.isatty()
        if not typed:
            note("")
        if not line or line.strip().lower() in ("q", "quit"):
            return None
        try:
            return parse(line.strip())
        except InputError as error:
            if not typed:
                raise  # Asking again would give each later line of a piped list to the wrong board.
            note(str(error))
