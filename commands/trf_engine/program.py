"""Run one request, and turn its errors into the exit codes of bbpPairings."""

import gc
import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from swissopt.commands.terminal.interrupts import ctrl_c_recognized
from swissopt.commands.terminal.progress_line import LINE
from swissopt.commands.trf_engine.arguments import HELP, Request, parse_arguments
from swissopt.commands.trf_engine.voice import EngineVoice
from swissopt.formats.single_file import write_file
from swissopt.models.errors import (
    InvalidPairingError,
    LimitError,
    NoLegalPairingError,
    StorageError,
    SwissoptError,
)
from swissopt.models.messages import Message
from swissopt.reports.text import printable

UNEXPECTED = 2
INTERRUPTED = 130


def main() -> int:
    """The start of the process."""
    # Loading the solver makes many objects and no garbage, so collecting meanwhile or on exit is wasted.
    gc.set_threshold(200_000)
    # NumPy would start a thread on every core, for matrix products that pairing has no use for.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    code = run_engine(sys.argv[1:])
    gc.freeze()
    return code


def run_engine(words: Sequence[str]) -> int:
    """Carry out a command line, and return its exit code."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        with ctrl_c_recognized(), LINE.watching(EngineVoice().say):
            _run(words)
        sys.stdout.flush()
    except InvalidPairingError as error:
        return _fail(error.message, UNEXPECTED)
    except SwissoptError as error:
        return _fail(error.message, error.exit_code)
    except MemoryError:
        return _fail("There is not enough memory for this tournament.", LimitError.exit_code)
    except OSError as error:
        _drop_unwritten_output()
        return _fail(f"{error.filename or 'Output'}: {error.strerror or error}.", StorageError.exit_code)
    except KeyboardInterrupt:
        return INTERRUPTED
    except Exception as error:  # Python's own exit code, 1, would tell the caller that no pairing exists
        return _fail(f"This is a fault in swissopt: {error!r}", UNEXPECTED)
    return 0


def _run(words: Sequence[str]) -> None:
    if "--help" in words or "-h" in words:
        sys.stdout.write(HELP)
        return
    request = parse_arguments(words)
    if request.version:
        print(_release())
    if request.mode == "-g" and request.output:
        _generate(request, request.output)
    elif request.source:
        (_pair if request.mode == "-p" else _check)(request, request.source)


def _pair(request: Request, source: Path) -> None:
    from swissopt.commands.trf_engine.next_round import (
        coming_field,
        format_pairing,
        read_tournament,
        refuse_teams,
    )
    from swissopt.systems.event.rule_sets import checked_pairing

    # Emptied first, so that after any failure a caller cannot take the previous round for this one.
    if request.output and request.output.is_file():
        write_file(request.output, "")
    tournament = read_tournament(source, request.rules, _warn, request.baku, request.overrules)
    if request.checklist:
        refuse_teams(tournament.settings, "-l")
    field = coming_field(tournament, source)
    pairing = dead_end = None
    try:
        pairing = checked_pairing(tournament, field)
    except NoLegalPairingError as error:
        dead_end = error
    if request.checklist:
        from swissopt.commands.trf_engine.checklist import format_checklist

        _save(request.checklist, format_checklist(tournament, field, pairing) + _release())
    text = format_pairing(pairing) if pairing else ""
    if request.output:
        _save(request.output, text)
    else:
        _print(text)
    if dead_end:
        raise dead_end


def _check(request: Request, source: Path) -> None:
    from swissopt.commands.trf_engine.checker import check_rounds, format_check
    from swissopt.commands.trf_engine.checklist import format_checklist
    from swissopt.commands.trf_engine.next_round import read_tournament, refuse_teams
    from swissopt.formats.text import read_text
    from swissopt.formats.trf import read_colorless
    from swissopt.systems.event.matches import has_teams

    text = read_text(source, _warn)  # once, since it may be a pipe
    tournament = read_tournament(source, request.rules, _warn, request.baku, request.overrules, text)
    if request.checklist:
        refuse_teams(tournament.settings, "-l")
    colorless = () if has_teams(tournament.settings) else read_colorless(text, str(source))
    tables = []
    for check in check_rounds(tournament, request.round, colorless):
        _print(format_check(printable(source.stem), check))
        if request.checklist:
            table = format_checklist(check.before, check.field, check.expected)
            tables.append(f"Round #{check.number}\n{table}")
    _print("\n")
    if request.checklist:
        _save(request.checklist, "".join(tables) + _release())


def _generate(request: Request, output: Path) -> None:
    from swissopt.commands.trf_engine.checker import check_rounds
    from swissopt.commands.trf_engine.checklist import format_checklist
    from swissopt.commands.trf_engine.generator import generate_file

    tournament, text = generate_file(request, _warn)
    write_file(output, text)
    if request.checklist:
        tables = (
            f"Round #{check.number}.\n{format_checklist(check.before, check.field, check.expected)}"
            for check in check_rounds(tournament)
        )
        _save(request.checklist, "".join(tables) + _release())


def _release() -> str:
    from importlib.metadata import version

    return f"swissopt-engine {version('swissopt')}"


def _save(path: Path, text: str) -> None:
    write_file(path, text.replace("\n", os.linesep))


def _print(text: str) -> None:
    with LINE.cleared():
        print(text, end="", flush=True)


def _note(text: str) -> None:
    with suppress(OSError), LINE.cleared():
        print("\n".join(map(printable, text.split("\n"))), file=sys.stderr)


def _warn(message: Message) -> None:
    _note(f"Warning: {EngineVoice().say(message)}")


def _fail(message: Message | str, code: int) -> int:
    _note(f"Error: {EngineVoice().say(message)}")
    return code


def _drop_unwritten_output() -> None:
    """Python flushes on exit, and would fail again with an exit code of its own."""
    try:
        sys.stdout.flush()
    except OSError:
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
