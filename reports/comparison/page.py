"""A comparison of variants as plots and one page that needs nothing outside itself."""

import math
from base64 import b64encode
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from swissopt.formats.single_file import replacing, write_file
from swissopt.models.errors import StorageError
from swissopt.models.messages import ENGLISH
from swissopt.reports.comparison.plots import Row, plot_png
from swissopt.reports.pages.templating import render

Estimate = Mapping[str, Any]  # `mean`, `low` and `high`, each of which may be None

_NO_VALUE = "n/a"
_BETTER = {"higher": "higher is better", "lower": "lower is better"}


class _Line(NamedTuple):
    row: Row
    mean: str
    interval: str
    against: str
    difference: str
    difference_interval: str
    is_clear: bool  # whether the difference's interval leaves out zero


class _Part(NamedTuple):
    name: str
    title: str
    lines: list[_Line]
    plot: str  # a PNG in base 64, or nothing


def write_comparison(summary: Mapping[str, Any], scenario_text: str, out: Path) -> Path:
    """Write `plots/METRIC.png` and `report.html` into `out`, and return the page's path."""
    rows = summary["variants"]
    metrics = dict.fromkeys(metric for row in rows for metric in row["metrics"])
    titles = {metric: _title(metric) for metric in metrics}
    measured = [m for m in metrics if any(_mean(row["metrics"].get(m)) is not None for row in rows)]
    make_folder(out)
    try:
        plots, can_plot = {metric: plot_png(rows, metric, titles[metric]) for metric in measured}, True
    except ImportError:
        plots, can_plot = {}, False
    for metric, png in plots.items():
        make_folder(out / "plots")
        with replacing(out / "plots" / f"{metric}.png") as file:
            file.write(png)
    times = [(row.get("timing") or {}).get("solve_seconds") for row in rows]
    places = _places(times)
    page = render(
        "comparison.html",
        ENGLISH,
        summary=summary,
        scenario_text=scenario_text,
        swept=list(dict.fromkeys(key for row in rows for key in row["sweep"])),
        parts=[_Part(m, titles[m], _lines(rows, m), b64encode(plots.get(m, b"")).decode()) for m in measured],
        unmeasured=[titles[metric] for metric in metrics if metric not in measured],
        runs=[(row, *_written(time, places)) for row, time in zip(rows, times, strict=True)],
        failed=sum(row["failed"] for row in rows),
        can_plot=can_plot,
    )
    write_file(out / "report.html", page)
    return out / "report.html"


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise StorageError(
            f"The folder {path} could not be made: {error.strerror or error}. Choose another place."
        ) from error


def _title(metric: str) -> str:
    from swissopt.research.metrics import METRICS

    if metric not in METRICS:
        return metric
    label, better = METRICS[metric].label, _BETTER.get(METRICS[metric].better or "")
    return label[:1].upper() + label[1:] + (f" ({better})" if better else "")


def _lines(rows: Sequence[Row], metric: str) -> list[_Line]:
    means = [row["metrics"].get(metric) for row in rows]
    differences = [(row.get("differences") or {}).get(metric) or {} for row in rows]
    places = _places([*means, *differences])
    return [
        _Line(
            row,
            *_written(mean, places),
            difference.get("against") or "",
            *(_written(difference, places, "+") if difference else ("", "")),
            _has_interval(difference) and (difference["low"] > 0 or difference["high"] < 0),
        )
        for row, mean, difference in zip(rows, means, differences, strict=True)
    ]


def _mean(estimate: Estimate | None) -> float | None:
    return estimate.get("mean") if estimate else None


def _has_interval(estimate: Estimate) -> bool:
    return estimate.get("low") is not None and estimate.get("high") is not None


def _places(estimates: Sequence[Estimate | None]) -> int:
    """Enough decimals to give the narrowest interval's width to two digits."""
    widths = [e["high"] - e["low"] for e in estimates if e and _has_interval(e) and e["high"] > e["low"]]
    return min(max(1 - math.floor(math.log10(min(widths))), 0), 5) if widths else 3


def _written(estimate: Estimate | None, places: int, sign: str = "") -> tuple[str, str]:
    """A mean and its interval."""
    if estimate is None or _mean(estimate) is None:
        return _NO_VALUE, ""
    spec = f"{sign}z.{places}f"
    interval = f"{estimate['low']:{spec}} to {estimate['high']:{spec}}" if _has_interval(estimate) else ""
    return f"{estimate['mean']:{spec}}", interval or _NO_VALUE
