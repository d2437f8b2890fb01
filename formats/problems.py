"""Gather what is wrong with a file, so that one run reports all of it."""

from collections.abc import Iterable
from difflib import get_close_matches

from swissopt.models.errors import InputError

_SHOWN = 40


class Problems:
    def __init__(self, file: str) -> None:
        self.file = file
        self.found: list[tuple[int, str]] = []

    def add(self, line: int, text: str) -> None:
        """Note a problem. Line 0 stands for the file as a whole."""
        self.found.append((line, text))

    def raise_any(self) -> None:
        lines = [
            f"{self.file}, line {line}: {text}" if line else f"{self.file}: {text}"
            for line, text in sorted(self.found, key=lambda problem: problem[0])[:_SHOWN]
        ]
        if len(self.found) > _SHOWN:
            lines.append(f"{self.file} has {len(self.found) - _SHOWN} more problems.")
        if lines:
            raise InputError("\n".join(lines))


def suggestion(word: str, choices: Iterable[str]) -> str:
    """Return a sentence that names the nearest choice, or lists them if none is near."""
    known = list(choices)
    near = get_close_matches(word, known, n=1)
    return f"Did you mean {near[0]!r}?" if near else f"Use one of: {', '.join(known)}."
