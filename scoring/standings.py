"""Rank the players by score and then by tiebreaks."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
import pandas as pd

from swissopt.models.history import history_of
from swissopt.models.tournament import Tournament
from swissopt.scoring.codes import DEFAULT_ORDER, Tiebreak, parse_tiebreaks
from swissopt.scoring.tiebreaks import Grid, opposition_of, tiebreak_values


@dataclass(frozen=True)
class Standings:
    """`table` has rank, id, name, score and a column for each tiebreak's code, best first."""

    round: int
    tiebreaks: tuple[Tiebreak, ...]
    table: pd.DataFrame


def standings_of(tournament: Tournament, codes: Sequence[str] | None = None) -> Standings:
    """Rank by these tiebreaks, or else by the tournament's.

    Players who are level on everything share a rank, and are listed by pairing number.
    """
    if codes is None:
        codes = DEFAULT_ORDER if tournament.settings.tiebreaks is None else tournament.settings.tiebreaks
    tiebreaks = parse_tiebreaks(codes)
    history = history_of(tournament)
    opposition = opposition_of(history, tournament.settings.points.draw)
    columns = {"score": (opposition.earned.sum(axis=1), history.scale)}
    columns |= {tiebreak.code: tiebreak_values(tiebreak, opposition) for tiebreak in tiebreaks}

    keys = np.array([values for values, _ in columns.values()])
    order = np.lexsort(-keys[::-1])
    players = [tournament.seeding[row] for row in order.tolist()]
    table = pd.DataFrame(
        {
            "rank": _ranks(keys[:, order]),
            "id": [player.id for player in players],
            "name": [player.name for player in players],
            **{name: _exact(values[order], denominator) for name, (values, denominator) in columns.items()},
        }
    )
    return Standings(history.rounds, tiebreaks, table)


def _ranks(sorted_keys: Grid) -> Grid:
    """Number the columns 1, 2, 2, 4, where the second and third are equal."""
    places = np.arange(1, sorted_keys.shape[1] + 1)
    places[1:] *= (sorted_keys[:, 1:] != sorted_keys[:, :-1]).any(axis=0)
    return np.maximum.accumulate(places)


def _exact(numerators: Grid, denominator: int) -> list[Fraction]:
    values = numerators.tolist()
    exact = {value: Fraction(value, denominator) for value in set(values)}
    return [exact[value] for value in values]
