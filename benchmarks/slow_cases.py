"""Search seeded events for a slow `solve-round`, `repair`, `explain`, `check` or dead end.

Each case runs the real command in a forked child, and is charged its CPU time and peak memory plus those of
starting a process that loads the solver.
T is the CPU time of the engine on round 9 of 1,000 players under fide-dutch.

Ctrl-C ends the search with a report on the cases so far.
To study case 123: --first 123 --cases 1 --save FOLDER
"""

import gc
import os
import pickle
import shutil
import statistics
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from importlib import import_module
from itertools import count, islice
from pathlib import Path
from typing import NamedTuple

import click
from awkward_cases import CASES_PER_EVENT, RULES, Case, Event, Step, cases_of, event_numbered, steps_of
from forked import CUT_OFF, Usage, allow, in_child
from measure import CORPUS, PROGRAMS, Targets, run

from swissopt import cli
from swissopt.formats.folder.store import Folder
from swissopt.formats.store import State
from swissopt.models.players import Player
from swissopt.models.settings import Settings
from swissopt.models.tournament import Tournament

_MOST_T, _MOST_MEGABYTES = 10, 400
_ANSWERS = (0, 1)  # the exit codes of a result, and of a proof that there is no legal pairing
_COMMANDS = ("solve_round", "repair", "explain", "check")
_LOADED_LATER = ("api.rounds", "api.explaining", "api.audit", "systems.swiss.explainer", "solver.plain")
_TINY = Tournament(Settings(rounds=1), (Player("1", "Ann"), Player("2", "Bob")))


class Measured(NamedTuple):
    number: int
    kind: str
    description: str
    seconds: float
    in_t: float
    megabytes: float
    exit_code: int

    def __str__(self) -> str:
        cut = ">" if self.exit_code == CUT_OFF else " "
        figures = f"{self.in_t:4.1f} T {self.seconds:4.1f} s {self.megabytes:4.0f} MB"
        return f"case {self.number:<6}{cut}{figures}  {self.description}"


class Bench:
    """Runs cases in a scratch folder. The heavy work is all done in children, so this process stays small."""

    def __init__(self, scratch: Path, trf: Path, cut_off: float) -> None:
        self._scratch, self._log = scratch, scratch / "log"
        self._folder, self._written = scratch / "event", State(_TINY)
        self.t = self._process([PROGRAMS / "swissopt-engine", trf, "-p"])
        self._limit = cut_off * self.t
        self._write(self._written)
        # What a whole process uses beyond a forked child is the cost of starting it. Every case is charged
        # for loading the solver, which the plain model is sure to do.
        words = ["solve-round", str(self._folder), "--dry-run", "--solver", "plain"]
        child = self._command(words)
        self.start_seconds = self._process([PROGRAMS / "swissopt", *words]) - child.seconds
        self.start_megabytes = run([PROGRAMS / "swissopt", *words]).megabytes - child.megabytes

    def _process(self, words: Sequence[str | Path]) -> float:
        runs = [in_child(partial(os.execv, words[0], list(words)), 60, self._log) for _ in range(5)]
        self._require(runs[0], 0)
        return statistics.median(usage.seconds for usage in runs)

    def _command(self, words: list[str]) -> Usage:
        return in_child(partial(cli.main, words, "swissopt"), self._limit, self._log)

    def _require(self, usage: Usage, *exit_codes: int) -> None:
        if usage.exit_code not in exit_codes:
            sys.exit(self._log.read_text())

    def _write(self, state: State) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)
        create = partial(Folder.create, self._folder, state.tournament, print, extra=state.archive)
        self._require(in_child(create, 0, self._log), 0)
        self._written = state

    def play(self, event: Event) -> list[Step]:
        """Return an event's rounds, up to one that is cut off. That one then is a case, and is reported."""
        file = self._scratch / "steps"

        def keep_each() -> None:
            steps = []
            for step in steps_of(event):
                allow(0)
                steps.append(step)
                file.write_bytes(pickle.dumps(steps))
                allow(self._limit)

        file.write_bytes(pickle.dumps([]))
        self._require(in_child(keep_each, self._limit, self._log), 0, CUT_OFF)
        return list(pickle.loads(file.read_bytes()))

    def measure(self, number: int, event: Event, case: Case, save: Path | None) -> Measured:
        if case.state is not self._written:
            self._write(case.state)
        if save:
            copy = shutil.copytree(self._folder, save / str(number))
            print("swissopt", case.command, copy, *case.options)
        usage = self._command([case.command, str(self._folder), *case.options])
        if usage.exit_code not in (*_ANSWERS, CUT_OFF):
            print(f"Case {number} ended with exit code {usage.exit_code}: {self._log.read_text()[-600:]}")
        options = " ".join(case.options[:3]) + " ..." * (len(case.options) > 3)
        seconds = usage.seconds + self.start_seconds
        paired = len(case.state.tournament.rounds)
        return Measured(
            number,
            case.kind,
            f"{event.description}, {paired} paired: {case.command} {options}",
            seconds,
            seconds / self.t,
            usage.megabytes + self.start_megabytes,
            usage.exit_code,
        )


def search(bench: Bench, first: int, rules: Sequence[str], save: Path | None) -> Iterator[Measured]:
    """Yield the cases from a number on. An event that stops in round 1 leaves some numbers unused."""
    for event_number in count(first // CASES_PER_EVENT):
        event = event_numbered(event_number)
        if event.start.settings.rules in rules:
            for number, case in enumerate(cases_of(event, bench.play(event)), event_number * CASES_PER_EVENT):
                if number >= first:
                    yield bench.measure(number, event, case, save)


def report(found: list[Measured]) -> int:
    """Print the slowest of each kind and the figures beside their targets, and return the misses."""
    found = sorted(found, key=lambda each: -each.in_t)
    for kind, total in sorted(Counter(each.kind for each in found).items()):
        same = [each for each in found if each.kind == kind]
        print(f"\n{kind}: {total} cases, median {same[total // 2].in_t:.1f} T", *same[:3], sep="\n  ")
    largest = max(found, key=lambda each: each.megabytes)
    print(f"\nmost memory:\n  {largest}\n")
    targets = Targets()
    targets.at_most(f"slowest of {len(found)} cases / T", found[0].in_t, _MOST_T)
    targets.at_most("most memory, MB", largest.megabytes, _MOST_MEGABYTES)
    targets.at_most("cases cut off or without an answer", sum(e.exit_code not in _ANSWERS for e in found), 0)
    return targets.missed


@click.command(help=__doc__)
@click.option("--cases", default=2000, type=click.IntRange(min=1), show_default=True)
@click.option("--first", default=0, help="The number of the first case.")
@click.option("--rules", multiple=True, type=click.Choice(RULES), default=RULES, help="Skip other events.")
@click.option("--cut-off", default=_MOST_T + 2.0, show_default=True, help="Stop a case after this many T.")
@click.option("--save", type=click.Path(path_type=Path), help="Keep each case's folder in this one.")
@click.option("--trf", type=Path, default=CORPUS / "large" / "open-1000-before-round-9.trf", help="For T.")
def main(cases: int, first: int, rules: Sequence[str], cut_off: float, save: Path | None, trf: Path) -> None:
    for module in (*(f"commands.{name}" for name in _COMMANDS), *_LOADED_LATER):
        import_module(f"swissopt.{module}")
    gc.freeze()  # A child that collected these objects would have to copy every page of them.
    found = []
    with tempfile.TemporaryDirectory() as scratch, suppress(KeyboardInterrupt):
        bench = Bench(Path(scratch), trf, cut_off)
        print(f"T: {bench.t:.2f} s. A start: {bench.start_seconds:.2f} s, {bench.start_megabytes:.0f} MB.")
        for each in islice(search(bench, first, rules, save), cases):
            found.append(each)
            if each.in_t > _MOST_T / 2 or each.megabytes > _MOST_MEGABYTES or each.exit_code == CUT_OFF:
                print(each, flush=True)
    sys.exit(not found or bool(report(found)) or len(found) < cases)


if __name__ == "__main__":
    main()
