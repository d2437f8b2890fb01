"""One small plot for a metric of a comparison: error bars by variant, or lines over a sweep."""

import math
import warnings
from collections.abc import Mapping, Sequence
from io import BytesIO
from textwrap import fill
from typing import TYPE_CHECKING, Any

from swissopt.reports.text import printable

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Row = Mapping[str, Any]  # one of a summary's `variants`

# Okabe and Ito's colors, which color-blind readers can tell apart. The markers do the same in print.
_COLORS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#1b2430")
_MARKERS = "osD^vPX*"
_STYLE: Any = {
    "text.parse_math": False,  # a `$` in a name is a dollar sign
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.formatter.useoffset": False,
    "axes.axisbelow": True,
    "grid.color": "#e3e7eb",
}
_WIDTH, _DPI, _LONGEST_LABEL = 5.6, 110, 60


def plot_png(rows: Sequence[Row], metric: str, title: str) -> bytes:
    """Draw the means of a metric with their intervals. Raises ImportError without matplotlib."""
    from matplotlib import style
    from matplotlib.figure import Figure  # unlike pyplot, it needs no display and keeps no state

    points = list(dict.fromkeys(tuple(row["sweep"].items()) for row in rows))
    names = len({row["name"] for row in rows})
    height = max(3.3, 0.8 + 0.3 * names) if len(points) > 1 else 1.1 + 0.32 * len(rows)
    with style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # the tables have every name in full
        figure = Figure(figsize=(_WIDTH, height), layout="constrained")
        axes = figure.add_subplot()
        if len(points) > 1:
            _over_sweep(axes, rows, metric, points)
        else:
            _by_variant(axes, rows, metric)
        figure.suptitle(fill(title, 70), x=0.015, ha="left", fontsize=10, fontweight="bold")
        png = BytesIO()
        figure.savefig(png, format="png", dpi=_DPI, metadata={"Software": None})
    return png.getvalue()


def _by_variant(axes: "Axes", rows: Sequence[Row], metric: str) -> None:
    means, errors = _estimates(rows, metric)
    axes.errorbar(means, range(len(rows)), xerr=errors, fmt="o", color=_COLORS[0], capsize=3, markersize=5)
    labels = [_label(row["name"]) + " (no value)" * math.isnan(m) for row, m in zip(rows, means, strict=True)]
    axes.set_yticks(range(len(rows)), labels)
    axes.set_ylim(len(rows) - 0.5, -0.5)
    axes.locator_params(axis="x", nbins=6)
    axes.grid()


def _over_sweep(
    axes: "Axes", rows: Sequence[Row], metric: str, points: Sequence[tuple[tuple[str, str], ...]]
) -> None:
    labels = [", ".join(str(value) for _, value in point) for point in points]
    numbers = _numbers(labels)
    place = dict(zip(points, numbers or range(len(points)), strict=True))
    names = list(dict.fromkeys(row["name"] for row in rows))
    lines = []
    for n, name in enumerate(names):
        own = sorted((r for r in rows if r["name"] == name), key=lambda r: place[tuple(r["sweep"].items())])
        means, errors = _estimates(own, metric)
        lines.append(
            axes.errorbar(
                [place[tuple(row["sweep"].items())] for row in own],
                means,
                yerr=errors,
                color=_COLORS[n % len(_COLORS)],
                marker=_MARKERS[n % len(_MARKERS)],
                markersize=4,
                linewidth=1.2,
                capsize=2,
            )
        )
    slanted = {"rotation": 35, "ha": "right"} if sum(len(label) + 2 for label in labels) > 50 else {}
    axes.set_xticks(list(place.values()), map(_label, labels), minor=False, **slanted)
    axes.set_xlabel(printable(", ".join(key for key, _ in points[0])))
    axes.grid(axis="y")
    axes.legend(lines, map(_label, names), frameon=False, loc="upper left", bbox_to_anchor=(1, 1))


def _estimates(rows: Sequence[Row], metric: str) -> tuple[list[float], list[list[float]]]:
    """The means, and how far each interval reaches below and above. A missing value leaves a gap."""
    found = [row["metrics"].get(metric) or {} for row in rows]
    means, lows, highs = (
        [math.nan if one.get(key) is None else one[key] for one in found] for key in ("mean", "low", "high")
    )
    return means, [[abs(end - mean) for end, mean in zip(ends, means, strict=True)] for ends in (lows, highs)]


def _numbers(labels: Sequence[str]) -> list[float] | None:
    try:
        numbers = [float(label) for label in labels]
    except ValueError:
        return None
    return numbers if all(map(math.isfinite, numbers)) else None


def _label(text: str) -> str:
    text = printable(text)
    return fill(text if len(text) <= _LONGEST_LABEL else text[: _LONGEST_LABEL - 1] + "…", 24)
