"""Compare the FIDE Dutch rules with bbpPairings, on recorded and on fresh tournaments."""

import os
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from random import Random
from typing import TypeVar

import click
from awkward_cases import RULES
from hard_events import hard_event
from measure import CORPUS
from peers import Answer, RefusedError, bbp_disputes, bbp_pairs, gacrux_pairs, known_cause

from swissopt.commands.trf_engine.checker import check_rounds, pairs_of, recorded_pairs
from swissopt.commands.trf_engine.next_round import DUTCH, pair_file, read_tournament
from swissopt.formats.text import read_text
from swissopt.formats.trf import format_trf, read_colorless
from swissopt.models.acceleration import virtual_points
from swissopt.models.errors import InputError, SwissoptError
from swissopt.models.tournament import Tournament

T = TypeVar("T")


@dataclass(frozen=True)
class Run:
    bbp: Path
    rules: str
    keep: Path


@dataclass
class Tally:
    counts: Counter[str] = field(default_factory=Counter)
    explained: Counter[str] = field(default_factory=Counter)
    unexplained: list[str] = field(default_factory=list)


def check_recorded(run: Run, path: Path) -> Tally:
    """Every round of a generated file must be reproduced, and of a real one those that bbpPairings does."""
    tally, real = Tally(), path.parent.name == "real"
    try:
        tournament = read_tournament(path, run.rules, lambda message: None)
    except InputError as error:
        try:
            bbp_disputes(run.bbp, path, 0)
        except RefusedError:
            tally.counts["files that bbpPairings refuses too"] += 1
        else:
            tally.unexplained.append(f"{path}: {error}")
        return tally
    tally.counts["tournaments"] += 1
    rounds = len(tournament.rounds)
    try:
        excused = bbp_disputes(run.bbp, path, rounds) if real else []
    except RefusedError:
        excused = list(range(1, rounds + 1))
    colorless = read_colorless(read_text(path, lambda _: None), str(path))
    for check in check_rounds(tournament, colorless=colorless):
        if check.number in excused:
            tally.counts["real rounds left out, as bbpPairings does not reproduce them"] += 1
            continue
        tally.counts["rounds"] += 1
        if not check.agrees:
            tally.unexplained.append(f"{path}: round {check.number} is not reproduced")
    return tally


def check_random(run: Run, seed: str) -> Tally:
    """Play a tournament, and have bbpPairings check its rounds and its dead end, if it met one."""
    rng = Random(seed)
    tournament = hard_event(rng, run.rules)
    played = len(tournament.rounds)
    dead_end = played != tournament.settings.rounds
    tally = Tally(Counter({"tournaments": 1, "rounds": played, "dead ends": int(dead_end)}))
    with tempfile.TemporaryDirectory() as scratch:
        whole = _written(tournament, Path(scratch, f"{seed}.trf"))
        try:
            disputed = bbp_disputes(run.bbp, whole, played) if played else []
            if dead_end and bbp_pairs(run.bbp, whole):
                disputed.append(played + 1)
            for number in disputed:
                _arbitrate(run, tournament, number, run.keep / f"{seed}-before-round-{number}.trf", tally)
            if agreed := [number for number in range(1, played + 1) if number not in disputed]:
                _compare_boards(
                    run, tournament, rng.choice(agreed), Path(scratch, f"{seed}-boards.trf"), tally
                )
        except RefusedError as error:
            tally.unexplained.append(f"{_written(tournament, run.keep / whole.name)}: {error}")
    return tally


def _arbitrate(run: Run, tournament: Tournament, number: int, path: Path, tally: Tally) -> None:
    before = replace(tournament, rounds=tournament.rounds[: number - 1])
    ours: Answer = recorded_pairs(tournament.rounds[number - 1]) if number <= len(tournament.rounds) else []
    _written(before, path)
    theirs, arbiter = bbp_pairs(run.bbp, path), set(gacrux_pairs(path))
    if arbiter != set(ours):
        side = "bbpPairings" if arbiter == set(theirs) else "neither"
        tally.unexplained.append(f"{path}: gacrux sides with {side}")
    elif cause := known_cause(before, theirs):
        tally.explained[cause] += 1
    else:
        tally.unexplained.append(f"{path}: gacrux sides with swissopt, for no known cause")


def _compare_boards(run: Run, tournament: Tournament, number: int, path: Path, tally: Tally) -> None:
    """The checker sees neither the board order nor our reader, so one round is also paired from its file."""
    before = replace(tournament, rounds=tournament.rounds[: number - 1])
    _written(before, path)
    ours, theirs = pairs_of(pair_file(path, run.rules)), bbp_pairs(run.bbp, path)
    tally.counts["rounds also paired from a file, with their board order"] += 1
    if ours == theirs:
        return
    accelerated = any(step.first_round <= number <= step.last_round for step in virtual_points(before))
    if accelerated and set(ours) == set(theirs):
        tally.explained["bbpPairings orders accelerated boards by real scores"] += 1
    else:
        tally.unexplained.append(f"{_written(before, run.keep / path.name)}: the output of -p differs")


def _written(tournament: Tournament, path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(format_trf(tournament).encode())
    return path


def _guarded(check: Callable[[T], Tally], case: T) -> Tally:
    try:
        return check(case)
    except Exception as error:  # one fault should not cost the rest of a long run
        cause = str(error) if isinstance(error, SwissoptError) else repr(error)
        return Tally(unexplained=[f"{case}: swissopt failed: {cause}"])


def _run_part(title: str, check: Callable[[T], Tally], cases: Sequence[T], jobs: int) -> bool:
    """Print a part's counts, and return whether every difference is explained."""
    total = Tally()
    with ProcessPoolExecutor(jobs) as pool:
        for done, tally in enumerate(pool.map(partial(_guarded, check), cases), start=1):
            total.counts.update(tally.counts)
            total.explained.update(tally.explained)
            total.unexplained += tally.unexplained
            for line in tally.unexplained:
                click.echo(f"Unexplained: {line}")
            if done % max(len(cases) // 20, 10) == 0:
                click.echo(f"{title}: {done} of {len(cases)}, {len(total.unexplained)} unexplained", err=True)
    lines = [
        *total.counts.items(),
        ("explained differences", total.explained.total()),
        *((f"  {kind}", count) for kind, count in sorted(total.explained.items())),
        ("unexplained differences", len(total.unexplained)),
    ]
    click.echo("\n".join([title, *(f"{count:>9,}  {label}" for label, count in lines)]))
    return not total.unexplained


@click.command(context_settings={"show_default": True})
@click.argument("parts", nargs=-1, type=click.Choice(["corpus", "random"]))
@click.option(
    "--bbp",
    type=click.Path(exists=True, dir_okay=False, executable=True, resolve_path=True, path_type=Path),
    envvar="BBPPAIRINGS",
    required=True,
    help="The bbpPairings 6 program.",
)
@click.option("--jobs", type=click.IntRange(min=1), default=os.cpu_count() or 1, help="Processes to use.")
@click.option("--tournaments", type=click.IntRange(min=1), default=5000, help="How many random ones to play.")
@click.option("--seed", type=click.IntRange(min=0), default=1, help="The seed of the random tournaments.")
@click.option(
    "--rules",
    type=click.Choice(RULES),
    default=DUTCH,
    help="Other rules should fail.",
)
@click.option("--corpus", type=click.Path(path_type=Path), default=CORPUS, help="The recorded tournaments.")
@click.option(
    "--keep",
    type=click.Path(file_okay=False, path_type=Path),
    default=Path(tempfile.gettempdir(), "swissopt-differences"),
    help="The folder for positions that are paired differently.",
)
def main(
    parts: tuple[str, ...],
    bbp: Path,
    jobs: int,
    tournaments: int,
    seed: int,
    rules: str,
    corpus: Path,
    keep: Path,
) -> None:
    """Run the named parts, or both. Exit with 1 on any unexplained difference."""
    run, passed = Run(bbp, rules, keep), True
    if not parts or "corpus" in parts:
        files = [
            path for name in ("dutch-2026", "large", "real") for path in sorted(corpus.glob(f"{name}/*.trf"))
        ]
        if not files:
            raise click.UsageError(
                f"{corpus} has no TRF in dutch-2026, large or real. Name it with --corpus."
            )
        passed &= _run_part("corpus", partial(check_recorded, run), files, jobs)
    if not parts or "random" in parts:
        seeds = [f"random-{seed}-{number}" for number in range(1, tournaments + 1)]
        passed &= _run_part("random", partial(check_random, run), seeds, jobs)
    sys.exit(0 if passed else 1)


if __name__ == "__main__":
    main()
