"""The answer to a scenario's question, in a sentence. It claims only what survives Holm's correction."""

from collections.abc import Sequence
from typing import NamedTuple

from swissopt.reports.comparison.figures import (
    BY_POINT,
    BY_VARIANT,
    Described,
    Json,
    at_equal_effort,
    compared,
    described,
    estimate_of,
    interval_text,
    is_unequal_effort,
    mean_text,
    places_for,
    point_text,
)

_MOST_NAMED = 5  # in one list; a sentence with more cannot be read
_WORDS = {
    "higher": {1: "better", -1: "worse"},
    "lower": {-1: "better", 1: "worse"},
    None: {1: "higher", -1: "lower"},
}


class _Rival(NamedTuple):
    """What is set against the reference: a variant at every point of the sweep, or else one point."""

    name: str
    differences: list[tuple[str, Json]]  # each with its point

    def clear(self, sign: int) -> list[tuple[str, float]]:
        return [(point, d["mean"]) for point, d in self.differences if d["survives"] and d["mean"] * sign > 0]

    @property
    def is_open(self) -> bool:
        return not any(difference["survives"] for _, difference in self.differences)


def answer(summary: Json) -> str:
    """Say how the variants differ in the scenario's metric. With one variant, compare the sweep's points."""
    metric, rows = described(summary, summary["metric"]), summary["variants"]
    if not is_unequal_effort(summary):
        finding = _finding(summary, metric)
    elif {row["name"] for row in at_equal_effort(summary)} == {row["name"] for row in rows}:
        # A longer format is nearly always more accurate, so each is judged where the sweep makes it fair.
        fair = {**summary, "variants": at_equal_effort(summary)}
        finding = f"where they play about as many games, {_finding(fair, metric)}"
    else:
        finding = f"{_finding(summary, metric)}; but the variants play unequal numbers of games"
    return f"{metric.label}: {finding}{_left_out(rows)}."


def _left_out(rows: Sequence[Json]) -> str:
    """Name the variant that lost most tournaments, since a share of the whole run would hide it."""
    failing = [row for row in rows if row["failed"]]
    if not failing:
        return ""
    worst = max(failing, key=lambda row: row["failed"])
    point = f" with {point_text(worst['sweep'])}" if worst["sweep"] else ""
    text = f"{worst['failed']} of {worst['tournaments']} tournaments of {worst['name']}{point}"
    if others := sum(row["failed"] for row in failing) - worst["failed"]:
        text += f", and {others} elsewhere"
    return f" (left out as unpairable: {text})"


def _finding(summary: Json, metric: Described) -> str:
    means = [estimate_of(row, metric.name) for row in summary["variants"]]
    reference, rivals = _rivals(summary, metric.name)
    if all(mean["mean"] is None for mean in means):
        return "the data cannot tell, because no tournament gave it a value"
    if not rivals:
        return _alone(summary["variants"][0]["name"], means[0])
    if all(rival.is_open for rival in rivals):
        return _undecided(reference, rivals)
    return _decided(metric, reference, rivals)


def _rivals(summary: Json, metric: str) -> tuple[str, list[_Rival]]:
    rivals: dict[str, _Rival] = {}
    for row in compared(summary, metric, BY_VARIANT):
        rival = rivals.setdefault(row["name"], _Rival(row["name"], []))
        rival.differences.append((point_text(row["sweep"]), row[BY_VARIANT][metric]))
    if rivals:
        return summary["against"]["variant"], list(rivals.values())
    rows = compared(summary, metric, BY_POINT)
    points = [_Rival(point_text(row["sweep"]), [("", row[BY_POINT][metric])]) for row in rows]
    return point_text(summary["against"]["sweep"]), points


def _alone(name: str, mean: Json) -> str:
    places = places_for([mean])
    interval = interval_text(mean, places)
    surety = f"with a 95% interval of {interval}" if interval else "from too few tournaments for an interval"
    return f"the mean under {name} is {mean_text(mean, places)}, {surety}"


def _undecided(reference: str, rivals: Sequence[_Rival]) -> str:
    opening = f"the data cannot tell {_listed([rival.name for rival in rivals], 'or')} from {reference}"
    found = [d for rival in rivals for _, d in rival.differences if d["low"] is not None]
    if not found:
        return f"{opening}, because too few tournaments gave a value"
    span = {"low": min(d["low"] for d in found), "high": max(d["high"] for d in found)}
    if span["low"] == span["high"]:
        return f"{opening}, because every tournament gave them the same value"
    reach = "interval of the difference runs" if len(found) == 1 else "intervals of the differences reach"
    return f"{opening}; the 95% {reach} from {interval_text(span, places_for([span]), '+')}"


def _decided(metric: Described, reference: str, rivals: Sequence[_Rival]) -> str:
    places = places_for(d for rival in rivals for _, d in rival.differences if d["survives"])
    clauses: list[str] = []
    for sign, word in _WORDS[metric.better].items():
        clear = [rival for rival in rivals if rival.clear(sign)]
        clear.sort(key=lambda rival: -max(abs(mean) for _, mean in rival.clear(sign)))
        if clear:
            names = _listed([f"{rival.name} ({_margin(rival, sign, places)})" for rival in clear], "and")
            than = "" if clauses else f" than {reference}"
            clauses.append(f"{names} {'is' if len(clear) == 1 else 'are'} {word}{than}")
    if still_open := [rival.name for rival in rivals if rival.is_open]:
        clauses.append(f"the data cannot tell {_listed(still_open, 'or')} from {reference}")
    if any(not d["survives"] for rival in rivals if not rival.is_open for _, d in rival.differences):
        clauses.append("at the other points the data cannot tell")
    return "; ".join(clauses)


def _margin(rival: _Rival, sign: int, places: int) -> str:
    """By how much a rival differs and, in a sweep, where."""
    clear, points = rival.clear(sign), len(rival.differences)
    means = sorted((mean for _, mean in clear), key=abs)
    by = " to ".join(dict.fromkeys(f"{mean:+.{places}f}" for mean in (means[0], means[-1])))
    if len(clear) == 1:
        return f"{by}, with {clear[0][0]}" if clear[0][0] else by
    return f"{by} throughout" if len(clear) == points else f"{by}, at {len(clear)} of {points} points"


def _listed(names: Sequence[str], conjunction: str) -> str:
    if len(names) > _MOST_NAMED:
        names = [*names[: _MOST_NAMED - 1], f"{len(names) - _MOST_NAMED + 1} more"]
    return f"{', '.join(names[:-1])} {conjunction} {names[-1]}" if len(names) > 1 else names[0]
