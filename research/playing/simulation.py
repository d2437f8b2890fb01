"""Play one simulated tournament, and measure it under each variant that shares its games."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from swissopt.research.measuring.metrics import METRICS, Finish, finish_of, followed_metrics, measure
from swissopt.research.playing.cell import Cell
from swissopt.research.playing.event import Simulated, simulate
from swissopt.research.playing.rows import Row, game_rows, player_rows


class Played(NamedTuple):
    values: dict[str, float | None]  # the metrics, with `failed` and `failed_round`
    players: list[Row]  # empty unless they were asked for, as are the games
    games: list[Row]


def play(cells: Sequence[Cell], seed: int, index: int, keep: Collection[str] = ()) -> list[Played]:
    """Return what one tournament gives under each cell. `keep` may hold "players" and "games".

    The cells must have one `games_key`, since the games are played once, and then ranked by each.
    """
    event = simulate(cells[0], seed, index)
    games = game_rows(event) if "games" in keep else []
    played = []
    for cell in cells:
        finish = None if event.failed else finish_of(event.tournament, cell.settings.tiebreaks, event.by_lot)
        players = _players(event, finish) if "players" in keep else []
        played.append(Played(_values(event, finish) | _own_values(cell, event, finish), players, games))
    return played


def _players(event: Simulated, finish: Finish | None) -> list[Row]:
    return player_rows(event, finish.ids, finish.scores) if finish else player_rows(event, (), ())


def _own_values(cell: Cell, event: Simulated, finish: Finish | None) -> dict[str, float | None]:
    if finish is None or not cell.metrics:
        return dict.fromkeys(metric.name for metric in cell.metrics)
    from pandas import DataFrame  # slow to load, and only a researcher's own metric needs it

    players, games = DataFrame(_players(event, finish)), DataFrame(game_rows(event))
    return {metric.name: metric.measure(players, games) for metric in cell.metrics}


def _values(event: Simulated, finish: Finish | None) -> dict[str, float | None]:
    if finish is None:
        return {"failed": 1, "failed_round": len(event.tournament.rounds) + 1, **dict.fromkeys(METRICS)}
    values = measure(finish, event.strongest_first) | {"solve_seconds": event.solve_seconds}
    values["games_played"] += sum(event.replays.values())
    if event.followed is not None:
        values |= followed_metrics(finish, event.followed)
    return {"failed": 0, "failed_round": None, **{name: values.get(name) for name in METRICS}}
