"""Reduce a comparison's rows to means and paired differences, in one pass."""

import platform
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

from swissopt.research.measuring.intervals import ALPHA, Difference, Sample, holm
from swissopt.research.measuring.metrics import METRICS
from swissopt.research.reading.scenario import Scenario
from swissopt.research.results.layout import TIMED, Layout, Values
from swissopt.research.results.origin import Origin
from swissopt.research.results.reference import Reference

Json = dict[str, Any]

KINDS = ("differences", "sweep_differences")

_USUAL_QUESTION = "kendall_tau"


def _is_chance(metric: str) -> bool | None:
    """Only the values can tell for a researcher's own metric."""
    return METRICS[metric].chance if metric in METRICS else None


class _Tally:
    """One cell's samples, and its differences from the two cells that it is compared with."""

    def __init__(self, position: int, layout: Layout, reference: Reference) -> None:
        self._position, self._cells = position, layout.cells
        cell, names = layout.cells[position], [(each.variant, each.sweep) for each in layout.cells]
        others = names.index(reference.at_same_point(cell)), names.index(reference.of_same_variant(cell))
        self._others = {kind: other for kind, other in zip(KINDS, others, strict=True) if other != position}
        self._played = self._failed = 0
        self._time = Sample()
        self._metrics = {name: Sample(_is_chance(name)) for name in layout.metrics}
        self._differences = {
            kind: {name: Difference(_is_chance(name)) for name in layout.metrics} for kind in self._others
        }

    def add(self, tournament: Sequence[Values]) -> None:
        row = tournament[self._position]
        self._played += 1
        self._failed += bool(row["failed"])
        self._time.add(row[TIMED])
        for name, sample in self._metrics.items():
            sample.add(row[name])
        for kind, other in self._others.items():
            for name, difference in self._differences[kind].items():
                difference.add(row[name], tournament[other][name])

    def has(self, metric: str) -> bool:
        return self._metrics[metric].estimate()["mean"] is not None

    def json(self, metrics: Sequence[str]) -> Json:
        cell = self._cells[self._position]
        return {
            "name": cell.variant,
            "sweep": dict(cell.sweep),
            "tournaments": self._played,
            "failed": self._failed,
            "metrics": {name: self._metrics[name].estimate() for name in metrics},
            **{kind: self._estimates(kind, metrics) if kind in self._others else {} for kind in KINDS},
            "timing": {TIMED: self._time.estimate()},
        }

    def _estimates(self, kind: str, metrics: Sequence[str]) -> Json:
        other = self._cells[self._others[kind]]
        point = {} if kind == "differences" else {"against_sweep": dict(other.sweep)}
        against = {"against": other.variant, **point}
        return {name: {**against, **self._differences[kind][name].estimate()} for name in metrics}


def summarize(
    scenario: Scenario, origin: Origin, layout: Layout, reference: Reference, rows: Iterable[Values]
) -> Json:
    """Summarize whole tournaments, from rows in the journal's order."""
    tallies = [_Tally(position, layout, reference) for position in range(len(layout.cells))]
    remaining = iter(rows)
    while tournament := list(islice(remaining, len(tallies))):
        for tally in tallies:
            tally.add(tournament)
    question = scenario.question or _USUAL_QUESTION
    shown = [
        name
        for name in layout.metrics
        if name == question or not name.startswith("followed_") or any(tally.has(name) for tally in tallies)
    ]
    variants = [tally.json(shown) for tally in tallies]
    own = scenario.cells[0].metrics  # every cell has the same
    return {
        "scenario": scenario.name,
        "description": scenario.description,
        "seed": origin.seed,
        "tournaments": variants[0]["tournaments"],
        "versions": {**origin.versions, "python": platform.python_version()},
        "metric": question,
        "definitions": {metric.name: metric.definition for metric in own},
        "better": {metric.name: metric.better for metric in own},
        "against": reference._asdict(),
        "correction": _correct(variants, question),
        "variants": variants,
    }


def _correct(variants: Sequence[Json], question: str) -> Json:
    """Mark what survives Holm's correction, and say how large the families were.

    The question was asked before the data, so its differences do not pay for the browsing of the others.
    """
    families: dict[str, list[Json]] = {"question": [], "others": []}
    for variant in variants:
        for kind in KINDS:
            for name, difference in variant[kind].items():
                families["question" if name == question else "others"].append(difference)
    for family in families.values():
        for difference, adjusted in zip(family, holm([each["p"] for each in family]), strict=True):
            difference |= {"p_holm": adjusted, "survives": adjusted is not None and adjusted <= ALPHA}
    sizes = {name: sum(each["p"] is not None for each in family) for name, family in families.items()}
    return {"method": "holm", "level": ALPHA, "families": sizes}
