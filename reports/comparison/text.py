"""A comparison's answer and main metrics, for the terminal."""

from collections.abc import Sequence
from itertools import groupby

from swissopt.models.messages import ENGLISH
from swissopt.reports.comparison.answer import answer
from swissopt.reports.comparison.figures import (
    BY_POINT,
    BY_VARIANT,
    SAME,
    SAME_MEANS,
    Json,
    described,
    estimate_of,
    games_text,
    interval_text,
    is_same,
    mean_text,
    places_for,
    point_text,
)
from swissopt.reports.text import Column, aligned, printable

# These stand beside the question's metric, each with its heading and its decimals. The report has the rest.
_MAIN = {"kendall_tau": ("Kendall tau", 3), "float_pairs": ("Float pairs", 1)}


def comparison_text(summary: Json) -> str:
    rows = summary["variants"]
    played = "1 tournament" if summary["tournaments"] == 1 else f"{summary['tournaments']} tournaments"
    heading = [summary["description"], f"{summary['scenario']}: {played} a variant, seed {summary['seed']}"]
    parts = [printable(answer(summary)), "\n".join(map(printable, filter(None, heading)))]
    question = described(summary, summary["metric"])
    figures = [estimate_of(row, question.name, kind) for row in rows for kind in ("metrics", BY_VARIANT)]
    shown = {question.name: (question.label, places_for(figures))} | _MAIN
    for sweep, group in groupby(rows, key=lambda row: row["sweep"]):
        if sweep:
            parts.append(printable(f"With {point_text(sweep)}"))
        parts.append(_table(list(group), shown, summary["against"]))
    legend = [printable(f"{m.title}: {m.definition}") for m in (described(summary, name) for name in shown)]
    legend.append("Means with 95% intervals.")
    if any(row[BY_VARIANT] or row[BY_POINT] for row in rows):
        legend.append("Differences are paired by tournament; * marks one that survives Holm's correction.")
    kinds = (BY_VARIANT, BY_POINT)
    if any(is_same(estimate_of(row, name, kind)) for row in rows for name in shown for kind in kinds):
        legend.append(f"{SAME}: {SAME_MEANS}")
    if any(row["failed"] for row in rows):
        legend.append("An unpairable tournament reached a round with no legal pairing. Means leave it out.")
    return "\n\n".join([*parts, "\n".join(legend)])


def _table(rows: Sequence[Json], shown: dict[str, tuple[str, int]], against: Json) -> str:
    lines = [
        [row["name"], *_cells(row, "metrics", shown), games_text(row), str(row["failed"])] for row in rows
    ]
    titles = {}  # by the line that they go above; in a cell, a long one would widen the first column
    for kind, reference in ((BY_VARIANT, against["variant"]), (BY_POINT, point_text(against["sweep"]))):
        if others := [row for row in rows if row[kind]]:
            titles[len(lines)] = printable(f"Difference from {reference}")
            lines += [[row["name"], *_cells(row, kind, shown)] for row in others]
    headings = ["Variant", *(heading for heading, _ in shown.values()), "Games", "Unpairable"]
    columns = [
        Column(heading, [line[n] if n < len(line) else "" for line in lines], right=n > 0)
        for n, heading in enumerate(headings)
    ]
    heading, rule, *body = aligned(columns, ENGLISH).split("\n")
    titled = (f"\n{titles[n]}\n{line}" if n in titles else line for n, line in enumerate(body))
    return "\n".join([heading, rule, *titled])


def _cells(row: Json, kind: str, shown: dict[str, tuple[str, int]]) -> list[str]:
    sign = "" if kind == "metrics" else "+"
    return [_cell(estimate_of(row, name, kind), places, sign) for name, (_, places) in shown.items()]


def _cell(estimate: Json, places: int, sign: str) -> str:
    if sign and is_same(estimate):
        return f"{SAME} "
    text = mean_text(estimate, places, sign)
    if estimate["low"] is not None:
        below, above = (f"{abs(estimate[end] - estimate['mean']):.{places}f}" for end in ("low", "high"))
        # The interval of a chance reaches further on one side.
        text += f" ± {above}" if below == above else f" ({interval_text(estimate, places, sign)})"
    return text + ("*" if estimate.get("survives") else " ")
