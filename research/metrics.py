"""What is measured in a finished tournament. docs/scenarios.md has the definitions."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from swissopt.models.history import BLACK, WHITE
from swissopt.models.sections import Section
from swissopt.models.tournament import Tournament
from swissopt.scoring.sheet import Sheet
from swissopt.systems.event.ranking import score_section
from swissopt.systems.event.tiebreaks import tiebreaks_of


class Metric(NamedTuple):
    label: str
    better: Literal["higher", "lower"] | None


METRICS = {
    "kendall_tau": Metric("Kendall's tau", "higher"),
    "spearman_rho": Metric("Spearman's rho", "higher"),
    "ndcg": Metric("NDCG", "higher"),
    "ranking_differences": Metric("Sum of ranking differences", "lower"),
    "winner_true_rank": Metric("True rank of the winner", "lower"),
    "strongest_wins": Metric("The strongest wins", "higher"),
    "strongest_in_top_three": Metric("The strongest is in the top three", "higher"),
    "sole_winner": Metric("Sole winner", "higher"),
    "live_last_round": Metric("Live last round", "higher"),
    "float_pairs": Metric("Float pairs", "lower"),
    "color_difference": Metric("Color difference after the last even round", "lower"),
    "final_color_difference": Metric("Color difference at the end", "lower"),
    "color_repeats": Metric("Same color twice running", "lower"),
    "color_streaks": Metric("Same color three times running", "lower"),
    "extra_white_gain": Metric("Points gained with an extra White", None),
    "solve_seconds": Metric("Solve time in seconds", "lower"),
}


def measure(tournament: Tournament, strongest_first: Sequence[str]) -> dict[str, float]:
    """Return every metric but the solve time, given the ids in their true order."""
    true_rank = {player: rank for rank, player in enumerate(strongest_first, start=1)}
    everyone = Section("", frozenset(true_rank), tournament)
    scored = score_section(everyone, tiebreaks_of(tournament.settings))
    sheet = scored.sheet
    finish = [true_rank[sheet.ids[row]] for row in np.argsort(scored.places[-1], kind="stable").tolist()]
    return ranking_metrics(finish) | _score_metrics(sheet) | _color_metrics(sheet)


def ranking_metrics(finish: Sequence[int]) -> dict[str, float]:
    """`finish` holds the true rank, from 1, of the player in each final place."""
    true, size = np.array(finish), len(finish)
    place = np.arange(1, size + 1)
    inversions = np.triu(true[:, None] > true).sum()
    discount = 1 / np.log2(place + 1)
    return {
        "kendall_tau": float(1 - 4 * inversions / (size * (size - 1))),
        "spearman_rho": float(1 - 6 * ((true - place) ** 2).sum() / (size * (size**2 - 1))),
        "ndcg": float(((size - true) * discount).sum() / ((size - place) * discount).sum()),
        "ranking_differences": float(abs(true - place).sum() / (size**2 // 2)),
        "winner_true_rank": float(finish[0]),
        "strongest_wins": float(finish[0] == 1),
        "strongest_in_top_three": float(1 in finish[:3]),
    }


def _score_metrics(sheet: Sheet) -> dict[str, float]:
    after = sheet.earned.cumsum(axis=1)
    before = after - sheet.earned
    floated = sheet.paired & (before != sheet.facing(before))
    return {
        "sole_winner": float(_lead(after[:, -1]) > 0),
        "live_last_round": float(_lead(before[:, -1]) <= sheet.win),
        "float_pairs": float(floated.sum() // 2),
    }


def _lead(scores: NDArray[np.int64]) -> int:
    second, first = np.sort(scores)[-2:]
    return int(first - second)


def _color_metrics(sheet: Sheet) -> dict[str, float]:
    color = sheet.color
    sides = sheet.played * ((color == WHITE).astype(int) - (color == BLACK))
    # Each player's games in a row, then a 0 that keeps a run from going on into the next player's.
    parted = np.column_stack([sides, np.zeros(len(sides), dtype=int)])
    games = parted[np.column_stack([sides != 0, np.ones(len(sides), dtype=bool)])]
    repeats = games[1:] * games[:-1] > 0
    difference = sides.sum(axis=1)
    scores = sheet.scores.astype(np.int64) / sheet.scale
    more, fewer = scores[difference > 0], scores[difference < 0]
    return {
        "color_difference": float(abs(sides[:, : sheet.rounds // 2 * 2].sum(axis=1)).sum()),
        "final_color_difference": float(abs(difference).sum()),
        "color_repeats": float(repeats.sum()),
        "color_streaks": float((repeats[1:] & repeats[:-1]).sum()),
        "extra_white_gain": float(more.mean() - fewer.mean()) if len(more) else 0.0,
    }
