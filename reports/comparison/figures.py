"""How a comparison's figures are named and written, in its sentence, its tables and its plots alike."""

import math
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from swissopt.research.metrics import METRICS

Json = Mapping[str, Any]  # a summary, one of its `variants`, or an estimate with `mean`, `low` and `high`

GAMES = "games_played"
BY_VARIANT, BY_POINT = "differences", "sweep_differences"
_NO_ESTIMATE: Json = {"mean": None, "low": None, "high": None}


class Described(NamedTuple):
    name: str
    label: str
    better: str | None
    definition: str

    @property
    def title(self) -> str:
        return f"{self.label} ({self.better} is better)" if self.better else self.label


def described(summary: Json, name: str) -> Described:
    if known := METRICS.get(name):
        return Described(name, known.label, known.better, known.definition)
    return Described(name, name, None, summary["definitions"].get(name) or "The scenario's own metric.")


def estimate_of(row: Json, metric: str, kind: str = "metrics") -> Json:
    found: Json = row[kind].get(metric, _NO_ESTIMATE)
    return found


def compared(summary: Json, metric: str, kind: str) -> list[Json]:
    """The rows that have a difference of this kind, even if no tournament gave it a value."""
    return [row for row in summary["variants"] if metric in row[kind]]


def point_text(sweep: Mapping[str, str]) -> str:
    return ", ".join(f"{key} = {text}" for key, text in sweep.items())


def places_for(estimates: Iterable[Json]) -> int:
    """Enough decimals to give the narrowest interval's width to two digits."""
    found = list(estimates)
    widths = [e["high"] - e["low"] for e in found if e["low"] is not None and e["high"] > e["low"]]
    if widths:
        return min(max(1 - math.floor(math.log10(min(widths))), 0), 4)
    return 0 if all(float(e["mean"] or 0).is_integer() for e in found) else 3


def mean_text(estimate: Json, places: int, sign: str = "") -> str:
    return "n/a" if estimate["mean"] is None else f"{estimate['mean']:{sign}z.{places}f}"


def interval_text(estimate: Json, places: int, sign: str = "") -> str:
    if estimate["low"] is None:
        return ""
    return " to ".join(f"{estimate[end]:{sign}z.{places}f}" for end in ("low", "high"))


def games_text(row: Json) -> str:
    games = estimate_of(row, GAMES)["mean"]
    return "n/a" if games is None else f"{games:.1f}".removesuffix(".0")


def is_unequal_effort(summary: Json) -> bool:
    """Whether some variant plays over a tenth more games than another at the same point of the sweep."""
    games: dict[str, list[float]] = {}
    for row in summary["variants"]:
        if (mean := estimate_of(row, GAMES)["mean"]) is not None:
            games.setdefault(point_text(row["sweep"]), []).append(mean)
    return any(max(counts) > 1.1 * min(counts) for counts in games.values())
