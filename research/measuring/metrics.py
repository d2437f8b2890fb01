"""What is measured in a finished tournament. docs/scenarios.md has the definitions."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from swissopt.models.history import BLACK, WHITE
from swissopt.models.sections import Section
from swissopt.models.tournament import Tournament
from swissopt.scoring.codes import after_score, parse_tiebreaks
from swissopt.scoring.places import Scored
from swissopt.scoring.sheet import Sheet
from swissopt.systems.event.ranking import score_section
from swissopt.systems.registry import system_of


class Metric(NamedTuple):
    label: str
    better: Literal["higher", "lower"] | None
    definition: str = ""
    chance: bool = False  # it is 1 or 0 in each tournament, so its mean is a chance


METRICS = {
    "kendall_tau": Metric(
        "Kendall's tau",
        "higher",
        "The share of pairs of players who finish in the order of their true strength, less the share who "
        "do not.",
    ),
    "spearman_rho": Metric("Spearman's rho", "higher", "The correlation between final place and true rank."),
    "ndcg": Metric(
        "NDCG",
        "higher",
        "How well the final order matches true strength, with the top places counting most; 1 is perfect.",
    ),
    "ranking_differences": Metric(
        "Sum of ranking differences",
        "lower",
        "The total distance between final places and true ranks, scaled so that the reversed order gives 1.",
    ),
    "winner_true_rank": Metric(
        "True rank of the winner", "lower", "The rank by true strength of the player who finishes first."
    ),
    "strongest_wins": Metric(
        "The strongest wins",
        "higher",
        "The chance that the strongest player finishes first, after tiebreaks and lots.",
        chance=True,
    ),
    "strongest_in_top_three": Metric(
        "The strongest is in the top three",
        "higher",
        "The chance that the strongest player finishes in the first three places.",
        chance=True,
    ),
    "sole_winner": Metric(
        "Sole winner", "higher", "The chance that one player is first without any tiebreak.", chance=True
    ),
    "live_last_round": Metric(
        "Live last round",
        "higher",
        "The chance that the lead before the last round is at most one win. A knockout's final is always "
        "live.",
        chance=True,
    ),
    "float_pairs": Metric("Float pairs", "lower", "The number of boards whose players had different scores."),
    "color_difference": Metric(
        "Color difference after the last even round",
        "lower",
        "Each player's gap between Whites and Blacks after the last even round, summed over the field.",
    ),
    "final_color_difference": Metric(
        "Color difference at the end",
        "lower",
        "Each player's gap between Whites and Blacks after the last round, summed over the field.",
    ),
    "color_repeats": Metric(
        "Same color twice running", "lower", "How often a player has the same color in two games running."
    ),
    "color_streaks": Metric(
        "Same color three times running",
        "lower",
        "How often a player has the same color in three games running.",
    ),
    "extra_white_gain": Metric(
        "Points gained with an extra White",
        None,
        "The mean score of players with more Whites than Blacks, less that of those with fewer. It is no "
        "experiment, since rules give colors by rank and by results.",
    ),
    "games_played": Metric(
        "Games played", None, "The number of games played over the board, with a knockout's replays."
    ),
    "rounds_played": Metric("Rounds played", None, "The number of rounds."),
    "followed_place": Metric(
        "Place of the followed player",
        "lower",
        "The final place of the followed player, after tiebreaks and lots.",
    ),
    "followed_score": Metric(
        "Score of the followed player", "higher", "The final score of the followed player."
    ),
    "followed_wins": Metric(
        "The followed player wins",
        "higher",
        "The chance that the followed player finishes first, after tiebreaks and lots.",
        chance=True,
    ),
    "followed_color_difference": Metric(
        "Whites less Blacks of the followed player",
        None,
        "The followed player's games with White, less those with Black.",
    ),
    "solve_seconds": Metric(
        "Solve time in seconds", "lower", "The time spent on pairing and checking the rounds."
    ),
}


class Finish(NamedTuple):
    """The final order, in which no two players share a place."""

    scored: Scored
    rows: list[int]  # of the sheet, best first

    @property
    def ids(self) -> list[str]:
        return [self.scored.sheet.ids[row] for row in self.rows]

    @property
    def scores(self) -> list[float]:
        sheet = self.scored.sheet
        return [int(ticks) / sheet.scale for ticks in sheet.scores[self.rows]]


def finish_of(tournament: Tournament, codes: Sequence[str] | None, by_lot: Sequence[str]) -> Finish:
    """Rank by these tiebreaks, less those that the system bars, and then in the order of the lot.

    The standings list players who stay level by pairing number. That follows the rating, which is nearly
    the truth, so it would make the tiebreak that decides least look best.
    """
    system = system_of(tournament.settings)
    tiebreaks = parse_tiebreaks(system.tiebreaks if codes is None else after_score(codes))
    everyone = Section("", frozenset(by_lot), tournament)
    scored = score_section(everyone, [each for each in tiebreaks if not system.basis.bars(each)])
    lot = {player: place for place, player in enumerate(by_lot)}
    return Finish(
        scored,
        np.lexsort((np.array([lot[player] for player in scored.sheet.ids]), scored.places[-1])).tolist(),
    )


def measure(finish: Finish, strongest_first: Sequence[str]) -> dict[str, float]:
    """Return the metrics of the whole field, given the ids in their true order."""
    true_rank = {player: rank for rank, player in enumerate(strongest_first, start=1)}
    ranking = ranking_metrics([true_rank[player] for player in finish.ids])
    return ranking | _score_metrics(finish.scored) | _color_metrics(finish.scored.sheet)


def followed_metrics(finish: Finish, player: str) -> dict[str, float]:
    above = finish.ids.index(player)
    return {
        "followed_place": float(above + 1),
        "followed_score": finish.scores[above],
        "followed_wins": float(above == 0),
        "followed_color_difference": float(_sides(finish.scored.sheet)[finish.rows[above]].sum()),
    }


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


def _score_metrics(scored: Scored) -> dict[str, float]:
    sheet = scored.sheet
    after = sheet.earned.cumsum(axis=1)
    before = after - sheet.earned
    floated = sheet.paired & (before != sheet.facing(before))
    return {
        "sole_winner": float((scored.levels == 1).sum() == 1),
        "live_last_round": float(bool(scored.progress) or _lead(before[:, -1]) <= sheet.win),
        "float_pairs": float(floated.sum() // 2),
        "games_played": float(sheet.played.sum() // 2),
        "rounds_played": float(sheet.rounds),
    }


def _lead(scores: NDArray[np.int64]) -> int:
    second, first = np.sort(scores)[-2:]
    return int(first - second)


def _sides(sheet: Sheet) -> NDArray[np.int64]:
    """1 for each game played with White, and -1 for each with Black."""
    return np.asarray(sheet.played * ((sheet.color == WHITE).astype(int) - (sheet.color == BLACK)))


def _color_metrics(sheet: Sheet) -> dict[str, float]:
    sides = _sides(sheet)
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
