"""Estimated ratings as JSON. Scripts depend on these keys, so keys are only ever added."""

from collections.abc import Iterable, Mapping
from fractions import Fraction

from swissopt.scoring.ratings.changes import Estimate, Line


def figures(estimate: Estimate) -> dict[str, object]:
    """Return the exact figures of an estimate, under the names that JSON and DataFrames share."""
    k, performance, withheld = estimate.k, estimate.performance, estimate.withheld
    return {
        "rating": estimate.player.rating or None,
        "k": k.value if k else None,
        "k_assumed": k.is_assumed if k else None,
        "games": estimate.games,
        "score": estimate.score,
        "expected": estimate.expected,
        "exact_change": estimate.exact_change,
        "change": estimate.change,
        "new_rating": estimate.new_rating,
        "performance": performance.rating if performance else None,
        "withheld": withheld.value if withheld else None,
    }


def player_row(estimate: Estimate) -> dict[str, object]:
    player, speed = estimate.player, estimate.pace.speed
    own = {"section": estimate.section, "speed": speed.value if speed else None}
    return {"id": player.id, "name": player.name, **figures(estimate), **own}


def estimate_json(estimate: Estimate) -> dict[str, object]:
    return _plain(figures(estimate))


def estimates_json(estimates: Iterable[Estimate]) -> dict[str, object]:
    return {"estimate": True, "players": [_plain(player_row(each)) for each in estimates]}


def rating_working_json(estimate: Estimate) -> dict[str, object]:
    first = estimate.first
    return {
        "estimate": True,
        **_plain(player_row(estimate)),
        "k_source": estimate.k.source.value if estimate.k else None,
        "first_rating": first
        and _plain({**first._asdict(), "difference": first.difference, "rating": first.rating}),
        "working": [_line(line) for line in estimate.lines],
    }


def _line(line: Line) -> dict[str, object]:
    row = {
        "round": line.round,
        "opponent": line.opponent.id if line.opponent else None,
        "opponent_rating": line.opponent.rating if line.opponent else None,
        "outcome": line.outcome.value,
        "difference": line.difference,
        "capped": line.is_capped,
        "expected": line.expected,
        "score": line.score,
        "left_out": line.left_out.value if line.left_out else None,
    }
    return _plain(row)


def _plain(row: Mapping[str, object]) -> dict[str, object]:
    return {key: float(value) if isinstance(value, Fraction) else value for key, value in row.items()}
