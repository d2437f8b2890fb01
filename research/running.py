"""Run a comparison: play what its journal still lacks, and summarize it."""

import json
from collections.abc import Callable, Collection, Generator, Sequence
from contextlib import closing, nullcontext
from itertools import cycle, pairwise
from pathlib import Path
from typing import Any

from swissopt.formats.single_file import write_file
from swissopt.models.messages import Warn, verbatim
from swissopt.research.playing.cell import Cell
from swissopt.research.playing.simulation import Played
from swissopt.research.reading.scenario import Scenario
from swissopt.research.results.folder import open_journal
from swissopt.research.results.journal import Journal, journal_in_memory
from swissopt.research.results.layout import RESULTS, layout_of
from swissopt.research.results.origin import Origin
from swissopt.research.results.reference import reference_in
from swissopt.research.results.summary import summarize
from swissopt.research.versions import deciding_versions
from swissopt.research.workers import Player, Work, workers

Progress = Callable[[int, int], None]


def run_comparison(
    scenario: Scenario,
    out: Path | None,
    *,
    tournaments: int,
    seed: int,
    jobs: int | None,
    scheduler: str | None,
    warn: Warn,
    progress: Progress = lambda done, wanted: None,
    keep: Collection[str] = (),
    against: Sequence[str] = (),
    read: Callable[[Journal], None] = lambda journal: None,
) -> dict[str, Any]:
    """Return the summary. Without `out`, nothing is written.

    `progress` hears the rows done and wanted, at the start and after each row that had to be played.
    `read` gets the finished journal, while no other run can change it.
    """
    layout = layout_of(scenario)
    reference = reference_in(layout.cells, against)
    origin = Origin(seed, deciding_versions(), layout, frozenset(keep))
    opened = (
        nullcontext(journal_in_memory(layout, keep))
        if out is None
        else open_journal(out, origin, layout, warn)
    )
    with workers(jobs, scheduler, warn) as player, opened as journal:
        if any(journal.held(RESULTS, cell) > tournaments for cell in range(len(layout.cells))):
            notice = (
                f"{out} holds more tournaments. All are kept, and the first {tournaments} are summarized."
            )
            warn(verbatim(notice).as_warning())
        _fill(journal, player, scenario.cells, seed, tournaments, progress)
        summary = summarize(scenario, origin, layout, reference, journal.rows(tournaments))
        if out is not None:
            write_file(out / "summary.json", json.dumps(summary, indent=2) + "\n")
        read(journal)
    return summary


def _fill(
    journal: Journal, player: Player, cells: Sequence[Cell], seed: int, tournaments: int, progress: Progress
) -> None:
    """Go through the tournaments in stretches, within each of which the same cells are missing."""
    known = [min(journal.known(cell), tournaments) for cell in range(len(cells))]
    done, wanted = sum(known), tournaments * len(cells)
    progress(done, wanted)
    for first, last in pairwise(sorted({0, *known, tournaments})):
        missing = [cell for cell, count in enumerate(known) if count <= first]
        groups = _sharing_games(cells, missing)
        work = Work([[cells[cell] for cell in group] for group in groups], seed, journal.keep)
        places = range(first * len(groups), last * len(groups))
        with closing(_in_order(player(work, places), groups)) as played:
            for place in range(journal.count, last * len(cells)):
                if place // len(cells) < known[place % len(cells)]:
                    journal.append(None)
                else:
                    journal.append(next(played))
                    progress(done := done + 1, wanted)
            next(played, None)  # Workers are kept for the next stretch only if this one ran to its end.


def _sharing_games(cells: Sequence[Cell], positions: Sequence[int]) -> list[list[int]]:
    groups: dict[object, list[int]] = {}
    for position in positions:
        groups.setdefault(cells[position].games_key, []).append(position)
    return list(groups.values())


def _in_order(
    results: Generator[list[Played], None, None], groups: Sequence[Sequence[int]]
) -> Generator[Played, None, None]:
    """Yield each tournament's cells in the scenario's order, though a group's need not be neighbors."""
    order = cycle(sorted(position for group in groups for position in group))
    waiting: dict[int, Played] = {}
    position = next(order, None)
    with closing(results):
        for group, played in zip(cycle(groups), results):
            waiting.update(zip(group, played, strict=True))
            while position in waiting:
                yield waiting.pop(position)
                position = next(order)
