"""The language of a command: `--language`, else SWISSOPT_LANGUAGE, else the folder's, else English."""

import gettext
import inspect
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from pathlib import Path
from typing import TypeVar

import click

from swissopt import locales
from swissopt.formats.folder.language import language_in
from swissopt.models.errors import InputError
from swissopt.models.messages import joined, msg

VARIABLE = "SWISSOPT_LANGUAGE"

Command = TypeVar("Command", bound=click.Command)


def chosen_language() -> str | None:
    """Return the language that the flag or the variable names, which outweighs any folder's."""
    return locales.find_language(os.environ.get(VARIABLE, ""))


def language_for(folder: Path) -> str:
    return chosen_language() or language_in(folder) or "en"


def require_known_language() -> None:
    if (name := os.environ.get(VARIABLE)) and not chosen_language():
        known = joined(locales.languages())
        raise InputError(msg("There is no language {name!r}. Choose from: {names}.", name=name, names=known))


@contextmanager
def speaking(words: Sequence[str]) -> Iterator[str]:
    """Settle the language before click parses the words, so that its help and its errors are in it too.

    It is kept in the environment, where gettext looks for it and the process that rewrites the page finds it.
    """
    before = {name: os.environ.get(name) for name in (VARIABLE, "LANGUAGE")}
    options = words[: words.index("--")] if "--" in words else words
    for word, following in zip(options, [*options[1:], ""], strict=False):
        if word.partition("=")[0] == "--language":
            os.environ[VARIABLE] = word.partition("=")[2] or following
    folders = filter(None, (language_in(Path(word)) for word in (*words[:3], ".")))
    os.environ["LANGUAGE"] = language = chosen_language() or next(folders, "en")
    gettext.bindtextdomain(locales.DOMAIN, locales.FOLDER)
    gettext.textdomain(locales.DOMAIN)
    try:
        yield language
    finally:
        for name, value in before.items():
            os.environ.pop(name, None)
            os.environ.update({} if value is None else {name: value})


def translated(command: Command) -> Command:
    """Return a copy of a command that takes `--language`, with its help in the language being spoken."""
    command = copy(command)
    command.help = gettext.gettext(inspect.cleandoc(command.help or ""))
    flag = click.Option(
        ["--language"], metavar="CODE", expose_value=False, help="The language, such as el for Greek."
    )
    command.params = [copy(parameter) for parameter in (*command.params, flag)]
    for option in command.params:
        if isinstance(option, click.Option) and option.help:
            option.help = gettext.gettext(option.help)
    return command
