"""How a terminal says a message: an action as a command that can be pasted, and an argument as a flag."""

import os
import shutil
import sys
import sysconfig
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from swissopt.commands.terminal.quoting import program_path, shell_word
from swissopt.models.messages import Action, Argument, Voice

_WITHOUT_FOLDER = ("new_tournament", "read_trf", "rules", "compare")
# The arguments that a command takes by position. Every other one is a flag.
_OPERANDS = ("player", "name", "white", "black", "board", "result", "players", "points")
_OWN_OPERANDS = {
    "lineup": ("team",),
    "forfeit": ("teams",),
    "rename_team": ("team",),
}  # which are flags of other commands

_PLACEHOLDERS = {"teams": "TEAM"}  # several may be given, but one is the rule


@dataclass(frozen=True)
class TerminalVoice(Voice):
    directory: Path = Path()  # the tournament's folder, as the director typed it
    program: tuple[str, ...] = ()  # what starts swissopt; by default, whatever works in this shell

    def action(self, action: Action) -> str:
        words = [
            *(self.program or _program()),
            action.command,
        ]
        if self.directory != Path() and action.operation not in _WITHOUT_FOLDER:
            folder = str(self.directory)
            words.append(f".{os.sep}{folder}" if folder.startswith("-") else folder)
        by_position = (*_OPERANDS, *_OWN_OPERANDS.get(action.operation, ()))
        given = ((name, value) for name, value in action.arguments if name in by_position)
        operands = [_typed(name, item) for name, value in given for item in _items(value)]
        flags = [
            word for name, value in action.arguments if name not in by_position for word in _flag(name, value)
        ]
        # After `--`, an id such as -x is not taken for an option.
        is_risky = any(operand.startswith("-") for operand in operands)
        words += [*flags, "--", *operands] if is_risky else [*operands, *flags]
        return " ".join(map(shell_word, words))

    def argument(self, argument: Argument) -> str:
        return " ".join(
            map(shell_word, _flag(argument.name, True if argument.value is ... else argument.value))
        )


def _typed(name: str, value: object) -> str:
    return _PLACEHOLDERS.get(name, name.upper()) if value is ... else str(value)


def _items(value: object) -> Sequence[object]:
    return value if isinstance(value, tuple | list) else [value]


def _flag(name: str, value: object) -> Iterator[str]:
    flag = f"--{name.replace('_', '-')}"
    for item in _items(value):
        if isinstance(item, bool):
            yield flag if item else f"--no-{flag[2:]}"
        elif (text := _typed(name, item)).startswith("-"):
            yield f"{flag}={text}"
        else:
            yield from (flag, text)


def _program() -> list[str]:
    if shutil.which("swissopt"):
        return ["swissopt"]
    # The environment that holds the program has not been activated.
    script = shutil.which("swissopt", path=sysconfig.get_path("scripts"))
    return [program_path(script)] if script else [program_path(sys.executable), "-m", "swissopt"]
