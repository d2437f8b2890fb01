"""The `swissopt` and `solve-round` programs, and the one place where an error becomes an exit code."""

import atexit
import gc
import io
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from difflib import get_close_matches
from importlib import import_module
from typing import Any

import click

from swissopt.commands.solve_round import solve_round
from swissopt.commands.terminal.console import note, tell_all, voice
from swissopt.commands.terminal.interrupts import ctrl_c_recognized
from swissopt.commands.terminal.language import require_known_language, speaking, translated
from swissopt.commands.terminal.progress_line import LINE
from swissopt.models.errors import StorageError, SwissoptError
from swissopt.models.messages import Message, lines, msg, sentences, verbatim

# The shell's codes for these two signals. click would exit with 1, which here means "no legal pairing".
INTERRUPTED = 130
BROKEN_PIPE = 141

# Each command with its module in `commands`, in the order in which a director needs them.
_COMMANDS = {
    "desk": "desk",
    "init": "start",
    "solve-round": "solve_round",
    "result": "result",
    "lineup": "line_ups",
    "forfeit": "line_ups",
    "standings": "standings",
    "explain": "explain",
    "schedule": "schedule",
    "advance": "advance",
    "status": "status",
    "rosters": "rosters",
    "rename-team": "rosters",
    "add-player": "entries",
    "import-players": "import_players",
    "withdraw": "entries",
    "return": "entries",
    "move": "move",
    "set-table": "set_table",
    "ratings": "ratings",
    "quads": "quads",
    "bye": "bye",
    "fix": "fix",
    "repair": "repair",
    "unpair": "unpair",
    "adjust": "adjust",
    "adjustments": "adjust",
    "playoff": "playoff",
    "check": "check",
    "report": "report",
    "prizes": "prizes",
    "plan": "plan",
    "announce": "announce",
    "rules": "rules",
    "compare": "compare",
    "import-trf": "start",
    "export-trf": "export",
    "export-uschess": "export_uschess",
    "export-pgn": "export_pgn",
    "demo": "demo",
}

_SETTINGS = {
    "help_option_names": ["-h", "--help"],
    "token_normalize_func": lambda token: token.replace("colour", "color"),
}


@contextmanager
def _errors_reported() -> Iterator[None]:
    try:
        with ctrl_c_recognized():
            yield
    except SwissoptError as error:
        tell_all(error.warnings)
        _report(error.message)
        sys.exit(error.exit_code)
    except BrokenPipeError:
        _drop_unwritten_output()
        sys.exit(BROKEN_PIPE)
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        _report(verbatim(f"{place}{error.strerror or error}."))
        _drop_unwritten_output()
        sys.exit(StorageError.exit_code)
    except KeyboardInterrupt:
        note(lines("", msg("Interrupted. What was already saved is kept.")))
        sys.exit(INTERRUPTED)


def _report(error: Message) -> None:
    note(msg("Error: {text}", text=error))


def _drop_unwritten_output() -> None:
    """Python flushes both streams on exit, and would report the same failure again."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            with suppress(OSError):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


class _Program(click.Command):
    """A command that a process starts with."""

    def main(self, args: Sequence[str] | None = None, *more: Any, **kwargs: Any) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        # Loading makes many objects and no garbage, so collecting meanwhile or on exit is wasted.
        gc.set_threshold(200_000)
        atexit.register(gc.freeze)
        # Left to itself, click on Windows would fill in variables and wildcards, even in a name.
        words = list(sys.argv[1:] if args is None else args)
        with speaking(words):
            return click.Command.main(translated(self), words, *more, **kwargs)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _errors_reported():
            require_known_language()
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _errors_reported(), LINE.watching(lambda message: voice(ctx).say(message)):
            return super().invoke(ctx)


class _Suite(_Program, click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        defined = vars(import_module(f"swissopt.commands.{_COMMANDS[cmd_name]}")).values()
        return translated(next(c for c in defined if isinstance(c, click.Command) and c.name == cmd_name))

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if not args[0].startswith("-") and args[0] not in _COMMANDS and not ctx.resilient_parsing:
            hints = (
                msg("Did you mean {name!r}?", name=name)
                for name in get_close_matches(args[0], _COMMANDS, n=1)
            )
            ctx.fail(voice().say(sentences(msg("No such command {name!r}.", name=args[0]), *hints)))
        return super().resolve_command(ctx, args)


@click.group("swissopt", cls=_Suite, context_settings=_SETTINGS)
@click.version_option(package_name="swissopt", prog_name="swissopt")
def main() -> None:
    """Pair and run a Swiss-system chess tournament.

    A tournament is a folder of plain files. Start one with `init`, then repeat `solve-round` and `result`
    for each round. To watch a whole event first, run `demo`.
    """


solve_round_main = _Program(
    "solve-round",
    callback=solve_round.callback,
    params=solve_round.params,
    help=solve_round.help,
    context_settings=_SETTINGS,
)
