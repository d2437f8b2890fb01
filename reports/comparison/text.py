"""A comparison's main metrics, for the terminal."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any

from swissopt.models.messages import ENGLISH
from swissopt.reports.text import Column, aligned, printable

Json = Mapping[str, Any]

# Each with its heading and its decimals. The report has every metric.
_MAIN = {
    "kendall_tau": ("Kendall tau", 3),
    "float_pairs": ("Float pairs", 1),
    "color_difference": ("Color difference", 1),
    "sole_winner": ("Sole winner", 2),
}


def comparison_text(summary: Json) -> str:
    played = "1 tournament" if summary["tournaments"] == 1 else f"{summary['tournaments']} tournaments"
    parts = [printable(f"{summary['scenario']}: {played} a variant, seed {summary['seed']}")]
    if summary["description"]:
        parts[0] += "\n" + printable(summary["description"])
    for sweep, group in groupby(summary["variants"], key=lambda variant: variant["sweep"]):
        if sweep:
            parts.append(printable("With " + ", ".join(f"{key} = {text}" for key, text in sweep.items())))
        parts.append(_table(list(group)))
    legend = ["Means with 95% intervals."]
    if any(variant["differences"] for variant in summary["variants"]):
        legend.append("Differences are paired by tournament; * marks an interval that leaves out zero.")
    if any(variant["failed"] for variant in summary["variants"]):
        legend.append("An unpairable tournament reached a round with no legal pairing. Means leave it out.")
    return "\n\n".join([*parts, "\n".join(legend)])


def _table(variants: Sequence[Json]) -> str:
    first, *others = variants
    names = [variant["name"] for variant in variants]
    if others:
        names += ["", f"Difference from {first['name']}", *(variant["name"] for variant in others)]
    gap = ["", ""] if others else []
    columns = [Column("Variant", names)]
    for name, (heading, places) in _MAIN.items():
        means = [_shown(variant["metrics"][name], f".{places}f") + " " for variant in variants]
        differences = [_difference(variant["differences"][name], places) for variant in others]
        columns.append(Column(heading, [*means, *gap, *differences], right=True))
    failed = [str(variant["failed"]) for variant in variants]
    more = [f"{variant['failed'] - first['failed']:+}" for variant in others]
    return aligned([*columns, Column("Unpairable", [*failed, *gap, *more], right=True)], ENGLISH)


def _shown(estimate: Json, form: str) -> str:
    if estimate["mean"] is None:
        return "-"
    mean = format(estimate["mean"], form)
    if estimate["high"] is None:
        return mean
    return f"{mean} ± {format(estimate['high'] - estimate['mean'], form).lstrip('+')}"


def _difference(estimate: Json, places: int) -> str:
    clear = estimate["low"] is not None and not estimate["low"] <= 0 <= estimate["high"]
    return _shown(estimate, f"+z.{places}f") + ("*" if clear else " ")
