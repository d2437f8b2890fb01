"""The `swissopt` and `solve-round` programs, and the one place where an error becomes an exit code."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import click

from swissopt.commands.console import note
from swissopt.commands.demo import demo
from swissopt.commands.export import export_trf
from swissopt.commands.result import result
from swissopt.commands.solve_round import solve_round
from swissopt.commands.standings import standings
from swissopt.commands.start import import_trf, init
from swissopt.models.errors import StorageError, SwissoptError

# The shell's codes for these two signals. click would exit with 1, which here means "no legal pairing".
INTERRUPTED = 130
BROKEN_PIPE = 141

_SETTINGS = {
    "help_option_names": ["-h", "--help"],
    "token_normalize_func": lambda token: token.replace("colour", "color"),
}


@contextmanager
def _errors_reported() -> Iterator[None]:
    try:
        yield
    except SwissoptError as error:
        note(f"Error: {error}")
        sys.exit(error.exit_code)
    except BrokenPipeError:
        _drop_unwritten_output()
        sys.exit(BROKEN_PIPE)
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        note(f"Error: {place}{error.strerror or error}.")
        _drop_unwritten_output()
        sys.exit(StorageError.exit_code)
    except KeyboardInterrupt:
        note("\nInterrupted. What was already saved is kept.")
        sys.exit(INTERRUPTED)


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

    def main(self, *args: Any, **kwargs: Any) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        return super().main(*args, **kwargs)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _errors_reported():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _errors_reported():
            return super().invoke(ctx)


class _Suite(_Program, click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        """List the commands in the order in which a director needs them."""
        return list(self.commands)


@click.group(
    "swissopt",
    cls=_Suite,
    commands=[init, solve_round, result, standings, import_trf, export_trf, demo],
    context_settings=_SETTINGS,
)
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
