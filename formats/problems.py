"""Gather what is wrong with a file or an argument, so that one run reports all of it."""

from collections.abc import Iterable
from difflib import get_close_matches

from swissopt.models.errors import InputError
from swissopt.models.messages import Argument, Message, joined, lines, msg, plural, verbatim

_SHOWN = 40


class UnusableError(ValueError):
    """One value cannot be read. The message says what to write instead, and the caller says where."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


class Problems:
    """The problems of a file, by line, or of an argument that holds a program's rows, by row."""

    def __init__(self, file: str | Argument) -> None:
        self.file = file
        self.found: list[tuple[int, Message]] = []

    def add(self, line: int, problem: Message | str) -> None:
        """Note a problem. Line 0 stands for the whole. A plain string is for researchers only."""
        self.found.append((line, verbatim(problem) if isinstance(problem, str) else problem))

    def raise_any(self) -> None:
        first = sorted(self.found, key=lambda problem: problem[0])[:_SHOWN]
        shown = [located(self.file, line, problem) for line, problem in first]
        if more := len(self.found) - len(shown):
            shown.append(
                plural(
                    "{file} has {count} more problem.",
                    "{file} has {count} more problems.",
                    more,
                    file=self.file,
                )
            )
        if shown:
            raise InputError(lines(*shown))


def located(file: str | Argument, line: int, problem: Message) -> Message:
    """Return a problem with its place in front. Lines and rows count from 1."""
    if not line:
        return msg("{file}: {problem}", file=file, problem=problem)
    if isinstance(file, Argument):
        return msg("{argument}, row {row}: {problem}", argument=file, row=line, problem=problem)
    return msg("{file}, line {line}: {problem}", file=file, line=line, problem=problem)


def suggestion(word: str, choices: Iterable[str]) -> Message:
    """Return a sentence that names the nearest choice, or lists them if none is near."""
    known = list(choices)
    if near := get_close_matches(word, known, n=1):
        return msg("Did you mean {choice!r}?", choice=near[0])
    return msg("Use one of: {choices}.", choices=joined(known))
