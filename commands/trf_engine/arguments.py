"""The engine's command line.

It is read by hand because what a word means depends on the flag before it, and because an option library
would add to the start-up time of every round.
"""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from swissopt.formats.single_file import is_stream
from swissopt.models.errors import InputError

HELP = """\
Usage:
  swissopt-engine [--SYSTEM] INPUT -p [OUTPUT] [-b] [-l [LIST]]
  swissopt-engine [--SYSTEM] INPUT -c [ROUND] [-b] [-l [LIST]]
  swissopt-engine [--SYSTEM] [MODEL] -g [CONFIG | SEED] -o TRF [-s SEED] [-b] [-l [LIST]]

Pair a Swiss tournament from a FIDE report file (TRF), in place of JaVaFo or bbpPairings.

Options:
  -p [OUTPUT]   Pair the next round, to OUTPUT or else to standard output.
  -c [ROUND]    Pair each recorded round again, or only ROUND, and print the differences.
  -g            Generate a random tournament: like MODEL, by the keys in CONFIG, or from SEED.
  -o TRF        The file for the generated tournament.
  -s SEED       The seed of the generated tournament.
  -b            Use Baku acceleration.
  -l [LIST]     Write a checklist, by default under the TRF's name with the extension .list.
  -r            Print the version.
  --SYSTEM      Pair by that FIDE system of 2026, such as --dutch (the default) or --dubov.
  --rules NAME  Pair by these rules, such as club, whatever system the file names.
  -h, --help    Show this message and exit.

For a team event, -p and -c print the teams' numbers.
An OUTPUT or LIST without a folder is written next to the TRF.

Exit codes: 0 done, 1 no legal pairing, 2 unexpected error, 3 invalid arguments or input,
4 past a limit, 5 a file could not be read or written.
"""

_SWITCHES = ("-r", "-b")
_NEED_VALUE = ("-o", "-s", "--rules")
_MAY_HAVE_VALUE = ("-p", "-c", "-g", "-l")


@dataclass(frozen=True)
class Request:
    mode: str = ""  # "-p", "-c" or "-g", or nothing if only the version is asked for
    version: bool = False
    rules: str | None = None
    baku: bool = False
    source: Path | None = None  # INPUT or MODEL
    output: Path | None = None
    checklist: Path | None = None
    round: int | None = None
    config: Path | None = None
    seed: int | None = None
    overrules: bool = False  # only --rules outweighs the file's system, since managers always pass --dutch


def parse_arguments(words: Sequence[str]) -> Request:
    flags, source = _split(words)
    modes = [flag for flag in ("-p", "-c", "-g") if flag in flags]
    if not source and flags.keys() <= {"-r"}:
        return Request(version=True)
    if len(modes) != 1:
        raise _misuse("Give exactly one of -p (pair), -c (check) and -g (generate).")
    mode, value = modes[0], flags[modes[0]]
    rules = _rules(flags)
    output = config = number = None
    seed = _number(flags["-s"], "-s") if "-s" in flags else None
    if mode == "-g":
        if "-o" not in flags:
            raise _misuse("-g needs a file to write. Add -o and its name.")
        trf = output = Path(flags["-o"])
        if value.isdecimal():
            if seed is not None:
                raise _misuse("The seed is given after both -g and -s. Give it once.")
            seed = _number(value, "-g")
        elif value:
            if source:
                raise _misuse("-g takes a model or a configuration file, not both.")
            config = Path(value)
    else:
        if not source:
            raise _misuse(f"{mode} needs a TRF. Put its name before {mode}.")
        if flags.keys() & {"-o", "-s"}:
            raise _misuse("-o and -s go with -g only.")
        trf = Path(source)
        if value and mode == "-p":
            output = _beside(trf, value)
        elif value:
            number = _number(value, "-c")
    checklist = _beside(trf, flags["-l"] or f"{trf.stem}.list") if "-l" in flags else None
    given = Path(source) if source else None
    _require_distinct([given, config, output, checklist])
    version, baku, overrules = (flag in flags for flag in ("-r", "-b", "--rules"))
    return Request(mode, version, rules, baku, given, output, checklist, number, config, seed, overrules)


def _rules(flags: dict[str, str]) -> str | None:
    """Return the rules that --rules or a system's own flag names."""
    rules, given = (
        flags.get("--rules"),
        [flag for flag in flags if flag.startswith("--") and flag != "--rules"],
    )
    if not given:
        return rules
    if len(given) > 1:
        raise _misuse(f"{given[0]} and {given[1]} disagree. Give one of them.")
    name = _system_of(given[0])
    if rules is not None and rules.strip().lower() != name:
        raise _misuse(f"{given[0]} and --rules {rules} disagree. Give one of them.")
    return name


def _system_of(flag: str) -> str:
    """Return the name of the system that a flag such as --dutch stands for."""
    from swissopt.systems import registry  # --help and -r are spared the load of every system

    word = flag.removeprefix("--")
    if system := registry.BY_SHORT_NAME.get(word):
        return system.name
    if word in registry.NOT_IMPLEMENTED or word == "fast":  # bbpPairings has a --fast of its own
        raise InputError(
            f"swissopt does not implement the {word.title()} system. Use --dutch or --rules NAME."
        )
    raise _misuse(f"There is no option or pairing system {flag}.")


def _split(words: Sequence[str]) -> tuple[dict[str, str], str]:
    """Return each flag with its value, and the one word that belongs to no flag."""
    flags: dict[str, str] = {}
    source = ""
    waiting = list(reversed(words))
    while waiting:
        word = waiting.pop()
        if word.startswith("--rules="):
            word, _, value = word.partition("=")
            waiting.append(value)
        if word in flags:
            raise _misuse(f"{word} is given twice.")
        if word in _SWITCHES:
            flags[word] = ""
        elif word in _NEED_VALUE or word in _MAY_HAVE_VALUE:
            flags[word] = waiting.pop() if waiting and not waiting[-1].startswith("-") else ""
            if word in _NEED_VALUE and not flags[word]:
                raise _misuse(f"{word} needs a value.")
        elif word.startswith("--") and _system_of(word):
            flags[word] = ""
        elif word.startswith("-"):
            raise _misuse(f"There is no option or pairing system {word}.")
        elif source:
            raise _misuse(f"There are two input files, {source} and {word}. Quote a name that has spaces.")
        else:
            source = word
    return flags, source


def _number(word: str, flag: str) -> int:
    if not word.isdecimal() or len(word) > 20:
        raise _misuse(f"{flag} takes a whole number of at most 20 digits, not {word}.")
    return int(word)


def _beside(trf: Path, name: str) -> Path:
    """Both programs put a bare name next to the TRF. Path would drop the "./" that says otherwise."""
    return Path(name) if os.path.split(name)[0] else trf.parent / name


def _require_distinct(paths: Sequence[Path | None]) -> None:
    seen: dict[str, Path] = {}
    for path in filter(None, paths):
        real = os.path.realpath(path)
        # Two outputs may share a stream, since each is added to it.
        if real in seen and not (is_stream(path) and is_stream(seen[real])):
            raise InputError(
                f"{path} is named twice, so one file would replace another. Choose another name."
            )
        seen[real] = path


def _misuse(message: str) -> InputError:
    return InputError(f"{message} See swissopt-engine --help.")
