"""One small plot for a metric of a comparison: error bars by variant, or lines over a sweep."""

import math
import warnings
from collections.abc import Callable, Iterable, Sequence
from io import BytesIO
from textwrap import fill
from typing import TYPE_CHECKING, Any, NamedTuple

from swissopt.reports.comparison.figures import GAMES, Json, estimate_of
from swissopt.reports.text import printable

if TYPE_CHECKING:
    from matplotlib.axes import Axes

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
_WIDTH, _DPI, _LONGEST_LABEL = 6.0, 130, 60
_SOFT = "#566170"
_HOLLOW = (
    "Bars are 95% intervals. A filled point survives Holm's correction; at a hollow one the data cannot tell."
)


class _Mark(NamedTuple):
    name: str
    point: tuple[tuple[str, str], ...]  # of the sweep
    games: Any  # their mean, or None if no tournament was finished
    estimate: Json


def plot_png(rows: Sequence[Json], metric: str, title: str, kind: str = "metrics") -> bytes:
    """Draw a metric's means, or its differences of a `kind`. Raises ImportError without matplotlib."""
    marks = _marks(rows, metric, kind)
    is_swept = len({mark.point for mark in marks}) > 1

    def draw(axes: "Axes") -> None:
        (_over_sweep if is_swept else _by_variant)(axes, marks)
        if kind != "metrics":
            (axes.axhline if is_swept else axes.axvline)(0, color=_SOFT, linewidth=1, zorder=1)
            axes.figure.supxlabel(_HOLLOW, x=0.015, ha="left", fontsize=8, color=_SOFT)

    return _png(draw, title, _height_with_legend(marks) if is_swept else 1.2 + 0.32 * len(rows))


def effort_png(rows: Sequence[Json], metric: str, title: str) -> bytes:
    """Draw a metric's means over the games played, so that equal efforts stand above each other."""
    marks = [mark for mark in _marks(rows, metric, "metrics") if mark.games is not None]

    def draw(axes: "Axes") -> None:
        _lines(axes, marks, lambda mark: mark.games)
        axes.set_xlabel("Games played")

    return _png(draw, title, _height_with_legend(marks))


def _marks(rows: Sequence[Json], metric: str, kind: str) -> list[_Mark]:
    return [
        _Mark(
            row["name"],
            tuple(row["sweep"].items()),
            estimate_of(row, GAMES)["mean"],
            estimate_of(row, metric, kind),
        )
        for row in rows
    ]


def _height_with_legend(marks: Sequence[_Mark]) -> float:
    return max(3.3, 0.8 + 0.3 * len({mark.name for mark in marks}))


def _png(draw: Callable[["Axes"], None], title: str, height: float) -> bytes:
    from matplotlib import style
    from matplotlib.figure import Figure  # unlike pyplot, it needs no display and keeps no state

    with style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # the tables have every name in full
        figure = Figure(figsize=(_WIDTH, height), layout="constrained")
        draw(figure.add_subplot())
        figure.suptitle(fill(printable(title), 70), x=0.015, ha="left", fontsize=10, fontweight="bold")
        png = BytesIO()
        figure.savefig(png, format="png", dpi=_DPI, metadata={"Software": None})
    return png.getvalue()


def _by_variant(axes: "Axes", marks: Sequence[_Mark]) -> None:
    means, errors = _estimates(marks)
    axes.errorbar(means, range(len(marks)), xerr=errors, fmt="o", color=_COLORS[0], capsize=3)
    _hollow_out(axes, marks, zip(means, range(len(marks)), strict=True), "o")
    labels = [_label(mark.name) + " (no value)" * (mark.estimate["mean"] is None) for mark in marks]
    axes.set_yticks(range(len(marks)), labels)
    axes.set_ylim(len(marks) - 0.5, -0.5)
    axes.locator_params(axis="x", nbins=6)
    axes.grid()


def _over_sweep(axes: "Axes", marks: Sequence[_Mark]) -> None:
    points = list(dict.fromkeys(mark.point for mark in marks))
    labels = [", ".join(str(value) for _, value in point) for point in points]
    place = dict(zip(points, _numbers(labels) or range(len(points)), strict=True))
    _lines(
        axes,
        marks,
        lambda mark: place[mark.point],
        (max(place.values()) - min(place.values())) / len(points) / 5,
    )
    slanted = {"rotation": 35, "ha": "right"} if sum(len(label) + 2 for label in labels) > 50 else {}
    axes.set_xticks(list(place.values()), map(_label, labels), minor=False, **slanted)
    axes.set_xlabel(printable(", ".join(key for key, _ in points[0])))


def _lines(axes: "Axes", marks: Sequence[_Mark], place: Callable[[_Mark], float], spread: float = 0) -> None:
    """Draw a line for each variant. They stand apart within `spread`, so that no error bar hides another."""
    names = list(dict.fromkeys(mark.name for mark in marks))
    lines = []
    for n, name in enumerate(names):
        own = sorted((mark for mark in marks if mark.name == name), key=place)
        places = [place(mark) + spread * ((n + 0.5) / len(names) - 0.5) for mark in own]
        means, errors = _estimates(own)
        color, marker = _COLORS[n % len(_COLORS)], _MARKERS[n % len(_MARKERS)]
        lines.append(axes.errorbar(places, means, errors, color=color, marker=marker, lw=1.2, capsize=2))
        _hollow_out(axes, own, zip(places, means, strict=True), marker)
    axes.grid(axis="y")
    axes.legend(lines, map(_label, names), frameon=False, loc="upper left", bbox_to_anchor=(1, 1))


def _hollow_out(
    axes: "Axes", marks: Sequence[_Mark], spots: Iterable[tuple[float, float]], marker: str
) -> None:
    for mark, (x, y) in zip(marks, spots, strict=True):
        if mark.estimate.get("survives") is False:
            axes.plot(x, y, marker=marker, color="white", markersize=3.5, zorder=3)


def _estimates(marks: Sequence[_Mark]) -> tuple[list[float], list[list[float]]]:
    """The means, and how far each interval reaches below and above. A missing value leaves a gap."""
    means, lows, highs = (
        [math.nan if mark.estimate[key] is None else mark.estimate[key] for mark in marks]
        for key in ("mean", "low", "high")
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
