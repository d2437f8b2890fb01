"""Direct encounter (C.07, 6): order tied players by their games against each other."""

from collections import defaultdict
from fractions import Fraction
from itertools import groupby

import numpy as np

from swissopt.scoring.sheet import Grid, Sheet, Values, terms_of

Results = dict[int, dict[int, Fraction]]  # a player's average ticks against each tied opponent


def direct_encounter(sheet: Sheet, ties: Grid) -> Values:
    """Return each player's place within the tie, or 0 where the games settle nothing."""
    mutual = sheet.played & (ties[sheet.opponent] == ties[:, None])
    games: dict[tuple[int, int], list[int]] = defaultdict(list)
    rows = np.nonzero(mutual)[0].tolist()
    for row, other, ticks in zip(
        rows, sheet.opponent[mutual].tolist(), sheet.earned[mutual].tolist(), strict=True
    ):
        games[row, other].append(ticks)
    results: Results = defaultdict(dict)
    for (row, other), earned in games.items():
        results[row][other] = Fraction(sum(earned), len(earned))

    tied = defaultdict(list)
    for row in np.flatnonzero(np.isin(ties, ties[rows])).tolist():
        tied[ties[row]].append(row)
    places = np.zeros(len(ties), dtype=np.int64)
    for players in tied.values():
        parts, place = _split(players, results, sheet), 1
        if len(parts) > 1:
            for part in parts:
                places[part] = place
                place += len(part)
    return Values(places, 1, terms_of(sheet, sheet.earned, sheet.scale, mutual))


def _split(players: list[int], results: Results, sheet: Sheet) -> list[list[int]]:
    """Return the players, best first, in groups that stay tied."""
    members = set(players)
    scored = {p: [ticks for other, ticks in results[p].items() if other in members] for p in players}
    total = {p: sum(scored[p]) for p in players}
    missing = {p: len(players) - 1 - len(scored[p]) for p in players}
    order = sorted(players, key=lambda p: -total[p])
    if not any(missing.values()):  # 6.2
        parts = [list(part) for _, part in groupby(order, total.get)]
    elif sheet.all_play_all:
        parts = [order]
    else:  # 6.3
        parts = []
        while len(order) > 1 and all(total[order[0]] > total[p] + missing[p] * sheet.win for p in order[1:]):
            parts.append([order.pop(0)])
        parts.append(order)
    return parts if len(parts) == 1 else [group for part in parts for group in _split(part, results, sheet)]
