"""Reduce a comparison's rows to means and paired differences, in one pass."""

import platform
from collections.abc import Iterable
from itertools import islice
from typing import Any

from swissopt.research.intervals import Sample
from swissopt.research.journal import MEASURED, TIMED, Values, deciding_versions
from swissopt.research.scenario import Cell, Scenario


class _Tally:
    """One cell's samples. Its baseline is the first variant at the same sweep point."""

    def __init__(self, cell: Cell, baseline: Cell) -> None:
        self._cell = cell
        self._baseline = baseline
        self._played = self._failed = 0
        self._time = Sample()
        self._metrics = {name: Sample() for name in MEASURED}
        self._differences = {name: Sample() for name in MEASURED if baseline is not cell}

    def add(self, row: Values, baseline: Values) -> None:
        self._played += 1
        self._failed += bool(row["failed"])
        self._time.add(row[TIMED])
        for name, sample in self._metrics.items():
            sample.add(row[name])
        for name, sample in self._differences.items():
            own, other = row[name], baseline[name]
            if own is not None and other is not None:
                sample.add(own - other)

    def json(self) -> dict[str, Any]:
        against = {"against": self._baseline.variant}
        return {
            "name": self._cell.variant,
            "sweep": dict(self._cell.sweep),
            "tournaments": self._played,
            "failed": self._failed,
            "metrics": {name: sample.estimate() for name, sample in self._metrics.items()},
            "differences": {name: against | sample.estimate() for name, sample in self._differences.items()},
            "timing": {TIMED: self._time.estimate()},
        }


def summarize(scenario: Scenario, seed: int, tournaments: int, rows: Iterable[Values]) -> dict[str, Any]:
    """Summarize the first so many tournaments, from rows in the journal's order."""
    cells = scenario.cells
    sweeps = [cell.sweep for cell in cells]
    baselines = [sweeps.index(sweep) for sweep in sweeps]
    tallies = [_Tally(cell, cells[first]) for cell, first in zip(cells, baselines, strict=True)]
    remaining = iter(rows)
    for _ in range(tournaments):
        played = list(islice(remaining, len(cells)))
        for tally, row, first in zip(tallies, played, baselines, strict=True):
            tally.add(row, played[first])
    return {
        "scenario": scenario.name,
        "description": scenario.description,
        "seed": seed,
        "tournaments": tournaments,
        "versions": deciding_versions() | {"python": platform.python_version()},
        "variants": [tally.json() for tally in tallies],
    }
