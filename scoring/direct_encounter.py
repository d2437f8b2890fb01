"""Direct encounter (C.07, 6): order tied players by their games against each other."""

from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

import numpy as np

from swissopt.scoring.sheet import Grid, Sheet, Terms, Values, terms_of


class Encounters(NamedTuple):
    """The games between players of the same tie."""

    sheet: Sheet
    results: dict[int, dict[int, Fraction]]  # a player's average ticks against each tied opponent
    terms: Terms

    def totals(self, players: list[int]) -> dict[int, Fraction | int]:
        return {player: sum(scored) for player, scored in self._scored(players).items()}

    def _scored(self, players: list[int]) -> dict[int, list[Fraction]]:
        members = set(players)
        return {p: [ticks for other, ticks in self.results[p].items() if other in members] for p in players}

    def parts(self, players: list[int]) -> list[list[int]]:
        """Return the players, best first, in the groups that one comparison leaves tied."""
        scored = self._scored(players)
        total = {p: sum(scored[p]) for p in players}
        missing = {p: len(players) - 1 - len(scored[p]) for p in players}
        order = sorted(players, key=lambda p: -total[p])
        if not any(missing.values()):  # 6.2
            return [list(part) for _, part in groupby(order, total.get)]
        if self.sheet.all_play_all:
            return [order]
        parts, win = [], self.sheet.win  # 6.3
        while len(order) > 1 and all(total[order[0]] > total[p] + missing[p] * win for p in order[1:]):
            parts.append([order.pop(0)])
        return [*parts, order]

    def split(self, players: list[int]) -> list[list[int]]:
        """Compare again within each smaller tie, until that settles no more."""
        parts = self.parts(players)
        return parts if len(parts) == 1 else [group for part in parts for group in self.split(part)]


def direct_encounter(sheet: Sheet, ties: Grid) -> Values:
    """Return each player's place within the tie, or 0 where the games settle nothing."""
    met = encounters_of(sheet, ties)
    return Values(places_within(ties, ties[list(met.results)], met.split), 1, met.terms)


def encounters_of(sheet: Sheet, ties: Grid) -> Encounters:
    mutual = sheet.played & (ties[sheet.opponent] == ties[:, None])
    games: dict[tuple[int, int], list[int]] = defaultdict(list)
    rows = np.nonzero(mutual)[0].tolist()
    for row, other, ticks in zip(
        rows, sheet.opponent[mutual].tolist(), sheet.earned[mutual].tolist(), strict=True
    ):
        games[row, other].append(ticks)
    results: dict[int, dict[int, Fraction]] = defaultdict(dict)
    for (row, other), earned in games.items():
        results[row][other] = Fraction(sum(earned), len(earned))
    return Encounters(sheet, results, terms_of(sheet, sheet.earned, sheet.scale, mutual))


def places_within(ties: Grid, chosen: Grid, split: Callable[[list[int]], list[list[int]]]) -> Grid:
    """Return each row's place within its tie, or 0 in a tie that is not chosen or stays whole."""
    tied = defaultdict(list)
    for row in np.flatnonzero(np.isin(ties, chosen)).tolist():
        tied[ties[row]].append(row)
    places = np.zeros(len(ties), dtype=np.int64)
    for rows in tied.values():
        parts, place = split(rows), 1
        if len(parts) > 1:
            for part in parts:
                places[part] = place
                place += len(part)
    return places
