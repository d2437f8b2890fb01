"""A comparison of variants as plots and one page that needs nothing outside itself."""

from base64 import b64encode
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from swissopt.formats.single_file import replacing, write_file
from swissopt.models.errors import StorageError
from swissopt.models.messages import ENGLISH
from swissopt.reports.comparison.answer import answer
from swissopt.reports.comparison.figures import (
    BY_POINT,
    BY_VARIANT,
    GAMES,
    SAME,
    SAME_MEANS,
    Described,
    Json,
    compared,
    described,
    estimate_of,
    games_text,
    interval_text,
    is_same,
    is_unequal_effort,
    mean_text,
    places_for,
    point_text,
)
from swissopt.reports.comparison.plots import effort_png, plot_png
from swissopt.reports.pages.templating import render

_OPENING_PLOT = "the-answer"


class _Figure(NamedTuple):
    mean: str
    interval: str
    survives: bool


class _Line(NamedTuple):
    row: Json
    games: str
    figures: list[_Figure | None]  # under the part's headings; the reference has no difference


class _Part(NamedTuple):
    metric: Described
    headings: list[str]
    lines: list[_Line]
    survivors: int


def write_comparison(summary: Json, scenario_text: str, out: Path) -> Path:
    """Write `plots/` and `report.html` into `out`, and return the page's path."""
    rows, question = summary["variants"], described(summary, summary["metric"])
    metrics = [described(summary, name) for name in dict.fromkeys(m for row in rows for m in row["metrics"])]
    measured = [m for m in metrics if any(estimate_of(row, m.name)["mean"] is not None for row in rows)]
    make_folder(out)
    try:
        plots, can_plot = _plots(summary, question, measured), True
    except ImportError:
        plots, can_plot = {}, False
    for name, png in plots.items():
        make_folder(out / "plots")
        with replacing(out / "plots" / f"{quote(name, safe='')}.png") as file:
            file.write(png)
    times = [estimate_of(row, "solve_seconds", "timing") for row in rows]
    page = render(
        "comparison.html",
        ENGLISH,
        summary=summary,
        answer=answer(summary),
        question=_part(summary, question),
        games=described(summary, GAMES),
        others=[_part(summary, metric) for metric in measured if metric != question],
        plots={name: b64encode(png).decode() for name, png in plots.items()},
        opening_plot=_OPENING_PLOT,
        can_plot=can_plot,
        same=SAME,
        same_means=SAME_MEANS,
        swept=list(rows[0]["sweep"]),
        runs=[(row, _figure(time, places_for(times))) for row, time in zip(rows, times, strict=True)],
        failed=sum(row["failed"] for row in rows),
        scenario_text=scenario_text,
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


def _plots(summary: Json, question: Described, measured: list[Described]) -> dict[str, bytes]:
    plots = {metric.name: plot_png(summary["variants"], metric.name, metric.title) for metric in measured}
    if question in measured:
        plots[_OPENING_PLOT] = _answer_png(summary, question) or plots[question.name]
    return plots


def _answer_png(summary: Json, question: Described) -> bytes | None:
    """The plot that sets the variants against each other, if there are any to compare."""
    if is_unequal_effort(summary):
        return effort_png(summary["variants"], question.name, question.title)
    rivals = compared(summary, question.name, BY_VARIANT)
    if all(row[BY_VARIANT][question.name]["mean"] is None for row in rivals):
        return None
    title = f"{question.title}: difference from {summary['against']['variant']}"
    return plot_png(rivals, question.name, title, BY_VARIANT)


def _part(summary: Json, metric: Described) -> _Part:
    rows, name, against = summary["variants"], metric.name, summary["against"]
    references = {BY_VARIANT: against["variant"], BY_POINT: point_text(against["sweep"])}
    kinds = [kind for kind in references if compared(summary, name, kind)]
    places = places_for(estimate_of(row, name, kind) for row in rows for kind in ("metrics", *kinds))
    lines = []
    for row in rows:
        differences = [_figure(row[kind][name], places, "+") if name in row[kind] else None for kind in kinds]
        lines.append(_Line(row, games_text(row), [_figure(estimate_of(row, name), places), *differences]))
    survivors = sum(figure.survives for line in lines for figure in line.figures if figure)
    return _Part(
        metric, ["Mean", *(f"Difference from {references[kind]}" for kind in kinds)], lines, survivors
    )


def _figure(estimate: Json, places: int, sign: str = "") -> _Figure:
    if sign and is_same(estimate):
        return _Figure(SAME, "", survives=False)
    texts = mean_text(estimate, places, sign), interval_text(estimate, places, sign)
    return _Figure(*texts, estimate.get("survives", False))
