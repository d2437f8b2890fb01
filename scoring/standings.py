"""Rank the players by score and then by tiebreaks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np
import pandas as pd

from swissopt.models.history import history_of
from swissopt.models.players import Player
from swissopt.models.sections import Section, sections_of
from swissopt.models.tournament import Tournament
from swissopt.scoring.codes import DEFAULT_ORDER, Tiebreak, parse_tiebreaks
from swissopt.scoring.sections import find_section
from swissopt.scoring.tiebreaks import Grid, opposition_of, tiebreak_values


@dataclass(frozen=True)
class Standings:
    """`table` has rank, id, name, score and a column for each tiebreak's code, best first.

    Where there are sections it lists one after another, and ends with a `section` column.
    """

    round: int
    tiebreaks: tuple[Tiebreak, ...]
    table: pd.DataFrame
    marks: Mapping[str, tuple[str, ...]]  # "house" and "withdrawn", by id, for those who are either
    decided_by: Mapping[str, str]  # the tiebreak that separated a player from those on the same score


def standings_of(
    tournament: Tournament,
    codes: Sequence[str] | None = None,
    section: str | None = None,
    *,
    round: int | None = None,
    min_rating: int | None = None,
    max_rating: int | None = None,
) -> Standings:
    """Rank each section, or the one named, by these tiebreaks or else by the tournament's.

    Players who are level on everything share a rank, and are listed by pairing number. House players
    come after everybody else, so that they take nobody's rank.
    """
    if round is not None:
        tournament = replace(tournament, rounds=tournament.rounds[:round])
    if codes is None:
        codes = DEFAULT_ORDER if tournament.settings.tiebreaks is None else tournament.settings.tiebreaks
    tiebreaks = parse_tiebreaks(codes)
    sections = sections_of(tournament)
    chosen = sections if section is None else [find_section(tournament, section)]
    low, high = min_rating or 0, max_rating or 9999
    rated = {player.id for player in tournament.players if low <= (player.rating or 0) <= high}
    chosen = [s._replace(ids=s.ids & rated) for s in chosen]
    if len(sections) == 1:
        table = _ranked(chosen[0], tiebreaks)
    else:
        table = pd.concat([_ranked(s, tiebreaks).assign(section=s.name) for s in chosen], ignore_index=True)
    marks = {player.id: found for player in tournament.players if (found := _marks(tournament, player))}
    decided_by: dict[str, str] = {}
    known = ["section", "score"] if "section" in table else ["score"]
    for tiebreak in tiebreaks:
        splits = table.groupby(known)[tiebreak.code].transform("nunique") > 1
        decided_by |= dict.fromkeys(table["id"][splits], tiebreak.code)
        known.append(tiebreak.code)
    return Standings(len(tournament.rounds), tiebreaks, table, marks, decided_by)


def _ranked(section: Section, tiebreaks: Sequence[Tiebreak]) -> pd.DataFrame:
    seeding = section.tournament.seeding
    history = history_of(section.tournament)
    opposition = opposition_of(history, section.tournament.settings.points.draw)
    columns = {"score": (opposition.earned.sum(axis=1), history.scale)}
    columns |= {tiebreak.code: tiebreak_values(tiebreak, opposition) for tiebreak in tiebreaks}

    competes = np.array([not player.house for player in seeding], dtype=np.int64)
    keys = np.array([competes, *(values for values, _ in columns.values())])
    order = np.lexsort(-keys[::-1])
    order = order[np.array([player.id in section.ids for player in seeding], dtype=bool)[order]]
    players = [seeding[row] for row in order.tolist()]
    return pd.DataFrame(
        {
            "rank": _ranks(keys[:, order]),
            "id": [player.id for player in players],
            "name": [player.name for player in players],
            **{name: _exact(values[order], denominator) for name, (values, denominator) in columns.items()},
        }
    )


def _marks(tournament: Tournament, player: Player) -> tuple[str, ...]:
    last, planned = player.last_round, tournament.settings.rounds
    withdrawn = last is not None and last <= len(tournament.rounds) and (planned is None or last < planned)
    return ("house",) * player.house + ("withdrawn",) * withdrawn


def _ranks(sorted_keys: Grid) -> Grid:
    """Number the columns 1, 2, 2, 4, where the second and third are equal."""
    places = np.arange(1, sorted_keys.shape[1] + 1)
    places[1:] *= (sorted_keys[:, 1:] != sorted_keys[:, :-1]).any(axis=0)
    return np.maximum.accumulate(places)


def _exact(numerators: Grid, denominator: int) -> list[Fraction]:
    values = numerators.tolist()
    exact = {value: Fraction(value, denominator) for value in set(values)}
    return [exact[value] for value in values]
