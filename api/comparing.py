"""Compare rule variants from a program or a notebook."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from os import PathLike
from pathlib import Path
from reprlib import repr as brief
from typing import Any

import pandas as pd

from swissopt.api.event import arguments
from swissopt.models.errors import InputError, StorageError
from swissopt.models.messages import Message, Warn
from swissopt.reports.comparison.answer import answer
from swissopt.reports.comparison.page import write_comparison
from swissopt.research.reading.scenario import Scenario, load_scenario
from swissopt.research.results.frames import summary_frame, table_frame
from swissopt.research.results.layout import RAW, RESULTS, layout_of
from swissopt.research.running import run_comparison


@dataclass(frozen=True, eq=False, repr=False)
class Comparison:
    """The answer to the scenario's question in words, and the tables behind it."""

    answer: str
    summary: pd.DataFrame
    tournaments: pd.DataFrame
    players: pd.DataFrame
    games: pd.DataFrame

    def __repr__(self) -> str:
        return f"<Comparison: {self.answer}>"


def compare(
    scenario: str | PathLike[str] | Mapping[str, Any],
    *,
    tournaments: int | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    out: str | PathLike[str] | None = None,
    against: str | Iterable[str] | None = None,
    warn: Callable[[str], None] | None = None,
) -> Comparison:
    """Play a scenario, which is a path, a shipped name or a dict, under each of its variants.

    Nothing is written unless `out` names a folder. Warnings go to `warn`, or else to Python's `warnings`.
    """
    tell = partial(_tell, arguments.listener("warn", warn))
    tournaments = arguments.optional(arguments.number, "tournaments", tournaments)
    seed = arguments.optional(partial(arguments.number, least=0), "seed", seed)
    jobs = arguments.optional(arguments.number, "jobs", jobs)
    scheduler = arguments.optional(arguments.text, "scheduler", scheduler)
    folder = arguments.optional(arguments.path, "out", out)
    names = arguments.several(arguments.text, "against", against)
    if scheduler is not None and jobs is not None:
        raise InputError("Give `jobs` or `scheduler`, not both: a cluster uses all of its workers.")
    if scheduler is not None and not scheduler.strip():
        raise InputError("`scheduler` needs an address, such as tcp://HOST:8786.")
    loaded = _loaded(scenario, tell)
    count = tournaments or loaded.tournaments
    tables: list[pd.DataFrame] = []
    with _storing(folder):
        summary = run_comparison(
            loaded,
            folder,
            tournaments=count,
            seed=loaded.seed if seed is None else seed,
            jobs=jobs,
            scheduler=scheduler,
            warn=tell,
            keep=RAW,
            against=names,
            read=lambda journal: tables.extend(table_frame(journal, name, count) for name in (RESULTS, *RAW)),
        )
    if folder is not None:
        write_comparison(summary, loaded.text, folder)
    return Comparison(answer(summary), summary_frame(summary, layout_of(loaded)), *tables)


@contextmanager
def _storing(folder: Path | None) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StorageError(f"{error.filename or folder}: {error.strerror or error}.") from error


def _loaded(source: object, warn: Warn) -> Scenario:
    if isinstance(source, str | PathLike):
        scenario = load_scenario(str(arguments.path("scenario", source)), warn)
    elif isinstance(source, Mapping):
        scenario = load_scenario(source, warn)
    else:
        raise InputError(f"`scenario` cannot be {brief(source)}. Give a path, a shipped name or a dict.")
    if scenario.position is not None:
        raise InputError("A scenario with [position] simulates nothing. Run it with the command `compare`.")
    return scenario


def _tell(warn: Callable[[str], None] | None, message: Message) -> None:
    if warn is None:
        warnings.warn(str(message), stacklevel=2)
    else:
        warn(str(message))
