"""`compare`: play a scenario under each of its rule variants."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

import click

from swissopt.commands.terminal.console import PATH, json_option, note, say, say_json, show, warn
from swissopt.commands.terminal.progress_line import LINE, Count
from swissopt.models.errors import InputError
from swissopt.models.messages import verbatim

if TYPE_CHECKING:
    from swissopt.research.reading.scenario import Scenario


def _raw_tables(context: click.Context, option: click.Parameter, given: tuple[str, ...]) -> set[str]:
    table = click.Choice(["players", "games"], case_sensitive=False)
    return {table.convert(name.strip(), option, context) for text in given for name in text.split(",")}


@click.command()
@click.argument("source", metavar="SCENARIO")
@click.option(
    "--tournaments", type=click.IntRange(min=1), metavar="N", help="How many to play for each variant."
)
@click.option("--seed", type=click.IntRange(min=0), metavar="N", help="A seed in place of the scenario's.")
@click.option("--jobs", type=click.IntRange(min=1), metavar="N", help="Processes; by default one a core.")
@click.option("--scheduler", metavar="ADDRESS", help="Play on the Dask cluster at this address.")
@click.option("--out", type=PATH, metavar="DIR", help="Where to save; by default the scenario's name.")
@click.option(
    "--keep",
    multiple=True,
    callback=_raw_tables,
    metavar="TABLES",
    help="Also save players.csv, games.csv or both, as in players,games.",
)
@click.option(
    "--against",
    multiple=True,
    metavar="NAME",
    help="The variant that differences refer to, or a sweep value such as rounds=7; by default the first.",
)
@json_option
def compare(
    source: str,
    tournaments: int | None,
    seed: int | None,
    jobs: int | None,
    scheduler: str | None,
    out: Path | None,
    keep: set[str],
    against: tuple[str, ...],
    as_json: bool,
) -> None:
    """Compare rule variants on simulated tournaments.

    SCENARIO is a scenario file, or the name of one that comes with swissopt, such as ranking-quality.
    Run the same command again to resume after an interruption, or with more --tournaments to add to it.
    If you add a variant or a sweep value to the scenario, only that one is played.
    """
    if scheduler is not None and jobs is not None:
        raise click.UsageError("Give --jobs or --scheduler, not both: a cluster uses all of its workers.")
    if scheduler is not None and not scheduler.strip():
        raise click.UsageError("--scheduler needs an address, such as tcp://HOST:8786.")

    from swissopt.reports.comparison.page import write_comparison
    from swissopt.reports.comparison.text import comparison_text
    from swissopt.research.reading.scenario import load_scenario
    from swissopt.research.running import run_comparison
    from swissopt.research.workers import INSTALL

    scenario = load_scenario(source, warn)
    out = out or Path(re.sub(r"[^\w-]+", "-", scenario.name).strip("-")[:60] or "comparison")
    if scenario.position is not None:
        if keep or against or any(option is not None for option in (tournaments, seed, jobs, scheduler)):
            warn(
                verbatim(
                    "A position is not simulated, so "
                    "--tournaments, --seed, --jobs, --scheduler, --keep and --against do nothing."
                ).as_warning()
            )
        _compare_positions(scenario, out, as_json)
        return
    with _progress() as progress:
        summary = run_comparison(
            scenario,
            out,
            tournaments=tournaments or scenario.tournaments,
            seed=scenario.seed if seed is None else seed,
            jobs=jobs,
            scheduler=scheduler,
            warn=warn,
            progress=progress,
            keep=keep,
            against=against,
        )
    if as_json:
        say_json(summary)
    else:
        show(comparison_text(summary))
    say(verbatim(f"\nEvery tournament is in {out / 'tournaments.csv'}."), aside=as_json)
    for name in sorted(keep):
        say(verbatim(f"The {name} are in {out / name}.csv."), aside=as_json)
    say(verbatim(f"The report is {write_comparison(summary, scenario.text, out)}."), aside=as_json)
    if not find_spec("matplotlib"):
        warn(
            verbatim(
                f"The report's plots need matplotlib. {INSTALL} Then run this command again."
            ).as_warning()
        )


def _compare_positions(scenario: "Scenario", out: Path, as_json: bool) -> None:
    from swissopt.reports.comparison.positions import positions_text, write_positions
    from swissopt.research.positions import compare_positions
    from swissopt.research.results.origin import ORIGIN

    if (out / ORIGIN).exists() or (out / "players.csv").exists():
        raise InputError(f"{out} holds a tournament or another comparison. Name another folder with --out.")
    found = compare_positions(scenario, warn)
    if as_json:
        say_json(found)
    else:
        show(positions_text(found))
    out.mkdir(parents=True, exist_ok=True)
    say(verbatim(f"\nThe report is {write_positions(found, scenario.text, out)}."), aside=as_json)


@contextmanager
def _progress() -> Iterator[Callable[[int, int], None]]:
    """Count on the progress line, and give a log a line for each tenth of the work."""
    count: Count | None = None

    def show(done: int, wanted: int) -> None:
        nonlocal count
        if count is None:
            if done:
                note(verbatim(f"Resuming: {done} of {wanted} tournaments are already played."))
            count = stack.enter_context(LINE.counting(verbatim("Playing"), wanted - done))
        elif sys.stderr.isatty():
            count.done += 1
        elif done * 10 // wanted > (done - 1) * 10 // wanted:
            note(verbatim(f"Played {done} of {wanted} tournaments."))

    with ExitStack() as stack:
        yield show
