"""How a comparison's figures are named and written, in its sentence, its tables and its plots alike."""

import math
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from swissopt.research.measuring.metrics import METRICS

Json = Mapping[str, Any]  # a summary, one of its `variants`, or an estimate with `mean`, `low` and `high`

GAMES = "games_played"
BY_VARIANT, BY_POINT = "differences", "sweep_differences"
SAME = "same"
SAME_MEANS = "The two were equal in every tournament. More tournaments may still show a rare difference."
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
    definition = summary["definitions"].get(name) or "The scenario's own metric."
    return Described(name, name, summary["better"].get(name), definition)


def estimate_of(row: Json, metric: str, kind: str = "metrics") -> Json:
    found: Json = row[kind].get(metric, _NO_ESTIMATE)
    return found


def compared(summary: Json, metric: str, kind: str) -> list[Json]:
    """The rows that have a difference of this kind, even if no tournament gave it a value."""
    return [row for row in summary["variants"] if metric in row[kind]]


def is_same(difference: Json) -> bool:
    """Whether no tournament differed. An interval of no width would claim a certainty that the data lack."""
    return bool(difference["low"] == difference["high"] == 0)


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


def at_equal_effort(summary: Json) -> list[Json]:
    """The rows that play within a tenth of the reference variant's games, at their point of the sweep."""
    rows, reference = summary["variants"], summary["against"]["variant"]
    games = {
        point_text(row["sweep"]): estimate_of(row, GAMES)["mean"] for row in rows if row["name"] == reference
    }

    def is_equal(row: Json) -> bool:
        own, other = estimate_of(row, GAMES)["mean"], games[point_text(row["sweep"])]
        return own is None or other is None or math.isclose(own, other, rel_tol=0.1)

    return list(filter(is_equal, rows))


def is_unequal_effort(summary: Json) -> bool:
    """Whether the answer must allow for the number of games, which it need not if that is the question."""
    return summary["metric"] != GAMES and len(at_equal_effort(summary)) < len(summary["variants"])
