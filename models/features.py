"""The feature table: what a criterion may read about each player, derived from the history table.

A new feature is one line of `_FROM_HISTORY`, and one of the table in docs/rules-files.md.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Sequence
from dataclasses import fields
from enum import Enum
from fractions import Fraction
from functools import cached_property
from hashlib import blake2b
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from swissopt.models.acceleration import virtual_points
from swissopt.models.bulk import from_columns, uncollected
from swissopt.models.entries import column_values, players_to_pair
from swissopt.models.history import NOBODY, OUTCOME_CODE, WHITE, Grid, History, history_of, in_ticks
from swissopt.models.opposition import Opposition
from swissopt.models.position import DERIVED, Float, PlayerState, Position
from swissopt.models.rounds import Color, PlayerOutcome
from swissopt.models.teams.colors import team_preference
from swissopt.models.tournament import Tournament

if TYPE_CHECKING:
    import pandas as pd

__all__ = ["COLUMNS", "column_values", "features_of", "players_to_pair", "position_of", "separated"]

_FLOATS = np.array([Float.NONE, Float.DOWN, Float.UP], dtype=object)


class _Table:
    """What the features are made from. Every array and list has a row for each player, by pairing number."""

    def __init__(self, tournament: Tournament, field: Collection[str] | None) -> None:
        self.history = history = history_of(tournament)
        self.players, self.settings, self.done = tournament.seeding, tournament.settings, history.rounds
        self.rounds = tournament.rounds
        self.chosen = set(players_to_pair(tournament) if field is None else field)
        self.in_field = np.fromiter(map(self.chosen.__contains__, history.ids), dtype=bool)
        self.ticks, self.outcome = history.grid("ticks"), history.grid("outcome")
        self.opponent, self.played = history.grid("opponent"), history.grid("played").astype(bool)
        self.win = in_ticks(self.settings.points.win, history.scale)
        loss = in_ticks(self.settings.points.loss, history.scale)
        scores = _pairing_scores(tournament, history, self.ticks)
        self._had = np.zeros((len(OUTCOME_CODE), history.players), dtype=bool)
        self._had[self.outcome.T, np.arange(history.players)] = True
        self.scores, self.score = scores, scores[:, -1]  # in ticks
        self.floats = _floats(scores, self.ticks, self.outcome, self.opponent, self.played, loss)
        self.was_paired = self.had(PlayerOutcome.BYE) | (self.opponent != NOBODY).any(axis=1)
        self._columns: dict[str, list[Any]] = {}

    def __getitem__(self, name: str) -> list[Any]:
        if name not in self._columns:
            values = (_FROM_HISTORY.get(name) or _OF_TEAMS[name])(self)
            # Plain lists, because indexing an array once per player costs more than everything else here.
            self._columns[name] = values.tolist() if isinstance(values, np.ndarray) else list(values)
        return self._columns[name]

    @cached_property
    def opposition(self) -> Opposition:
        return Opposition(self.history, self.settings.points.draw)

    def by_id(self, name: str) -> dict[str, Hashable]:
        return dict(zip(self.history.ids, self[name], strict=True))

    def had(self, outcome: PlayerOutcome) -> NDArray[np.bool_]:
        return np.asarray(self._had[OUTCOME_CODE[outcome]])

    def ranked(self) -> list[int]:
        """The rows of the field, by score and then by pairing number."""
        rows = np.argsort(-self.score, kind="stable")
        return list(rows[self.in_field[rows]].tolist())


def _scores(t: _Table) -> list[Fraction]:
    ticks = t.score.tolist()
    exact = {score: Fraction(score, t.history.scale) for score in set(ticks)}
    return [exact[score] for score in ticks]


def _round_colors(t: _Table) -> list[str]:
    codes = np.where(t.played, np.where(t.history.grid("color") == WHITE, ord("W"), ord("B")), ord("x"))
    letters, width = codes.astype(np.uint8).tobytes().decode(), t.done
    return [letters[row * width : (row + 1) * width] for row in range(len(codes))]


def _opponents(t: _Table) -> list[frozenset[str]]:
    met = np.array(t.history.ids, dtype=object)[t.opponent[t.played]].tolist()  # row after row
    ends = t.played.sum(axis=1).cumsum().tolist()
    return [frozenset(met[start:end]) for start, end in pairwise([0, *ends])]


def _aro(t: _Table) -> Grid:
    """The mean of the rated opponents' present ratings in played games, with halves going up."""
    ratings = np.array([player.rating or 0 for player in t.players], dtype=np.int64)
    met = np.where(t.played, ratings[t.opponent], 0)
    games = (met > 0).sum(axis=1)
    return np.asarray((2 * met.sum(axis=1) + games) // np.maximum(2 * games, 1))


def _upfloats(t: _Table) -> Grid:
    before = t.scores[:, :-1]
    return np.asarray((t.played & (before < before[t.opponent, np.arange(t.done)])).sum(axis=1))


def _max_upfloater(t: _Table) -> list[bool]:
    """Dubov's limit (C.04.4.1, 1.8). An event of open length has at least the round being paired."""
    limit = 2 + (t.settings.rounds or t.done + 1) // 5
    return [count >= limit for count in t["upfloats"]]


def _booked_half_bye(t: _Table) -> NDArray[np.bool_]:
    booked = np.zeros(len(t.players), dtype=bool)
    for row, player in enumerate(t.players):
        for number, kind in player.byes:
            if number > t.done and kind is PlayerOutcome.HALF_BYE:
                booked[row] = True
    return booked


def _lots(t: _Table) -> NDArray[np.uint64]:
    start = f"{t.settings.seed} {t.done} "
    digests = [blake2b((start + player).encode(), digest_size=8).digest() for player in t.history.ids]
    return np.frombuffer(b"".join(digests), dtype=">u8")


_FROM_HISTORY: dict[str, Callable[[_Table], Sequence[Hashable] | NDArray[Any]]] = {
    "id": lambda t: t.history.ids,
    "name": lambda t: [player.name for player in t.players],
    "pairing_number": lambda t: range(1, len(t.players) + 1),
    "color_number": lambda t: (t.was_paired | t.in_field).cumsum(),
    "score": _scores,
    "rating": lambda t: [player.rating for player in t.players],
    "colors": lambda t: [letters.replace("x", "") for letters in t["round_colors"]],
    "opponents": _opponents,
    "last_float": lambda t: _FLOATS[t.floats[:, 1]],
    "float_before_last": lambda t: _FLOATS[t.floats[:, 0]],
    "unplayed": lambda t: (~t.played).sum(axis=1),
    "had_bye": lambda t: t.had(PlayerOutcome.BYE),
    "had_free_win": lambda t: t.had(PlayerOutcome.FORFEIT_WIN) | t.had(PlayerOutcome.FULL_BYE),
    "had_win_points_unplayed": lambda t: np.asarray((~t.played & (t.ticks >= t.win)).any(axis=1)),
    "topscorer": lambda t: (2 * t.score > t.win * t.done) & (t.settings.rounds == t.done + 1),
    "late": lambda t: ~t.was_paired if t.done else [player.late for player in t.players],
    "round_colors": _round_colors,
    "takes_half_bye": lambda t: t.had(PlayerOutcome.HALF_BYE) | _booked_half_bye(t),
    "wins_ahead": lambda t: (2 * t.ticks.sum(axis=1) - t.win * t.done) // max(t.win, 1),
    "lot": _lots,
    "round": lambda t: [t.done + 1] * len(t.players),
    "final_round": lambda t: [t.settings.rounds == t.done + 1] * len(t.players),
    "aro": _aro,
    "upfloats": _upfloats,
    "max_upfloater": _max_upfloater,
    "buchholz": lambda t: t.opposition.buchholz(),
    "sonneborn_berger": lambda t: t.opposition.sonneborn_berger(),
    "index_rank": lambda t: t.opposition.ranks(),
}


def _first_team_rank(t: _Table) -> Grid:
    """Number the teams by their real score, then any secondary score, then pairing number (C.04.6, 4.2)."""
    primary = (t.ticks.sum(axis=1) + t.history.grid("adjustments")[:, -1]).tolist()
    secondary = dict.fromkeys(t.history.ids, Fraction(0))
    for round_ in t.rounds if t.settings.teams.secondary_for_colors else ():
        for team, points in round_.secondary:
            secondary[team] += points
    scores = list(zip(primary, secondary.values(), strict=True))
    return np.argsort(sorted(range(len(scores)), key=scores.__getitem__, reverse=True)) + 1


def _team_preferences(t: _Table) -> list[Hashable]:
    color_type, is_final = t.settings.teams.color_type, t.settings.rounds == t.done + 1
    return [team_preference(colors, color_type, is_final) for colors in t["colors"]]


# Only the team rules read these, so they are no columns of an event's feature table.
_OF_TEAMS: dict[str, Callable[[_Table], Sequence[Hashable] | NDArray[Any]]] = {
    "team_preference": _team_preferences,
    "floater": lambda t: (t.floats[:, 1] != 0) & t.played[:, -1:].any(axis=1),
    "last_two_rounds": lambda t: [t.settings.rounds in (t.done + 1, t.done + 2)] * len(t.players),
    "first_team_rank": _first_team_rank,
}

COLUMNS = (*_FROM_HISTORY, *DERIVED)
_STATE_COLUMNS = [column.name for column in fields(PlayerState)]


def features_of(tournament: Tournament, field: Collection[str] | None = None) -> "pd.DataFrame":
    """Return the feature table before the next round, with a row for each player to pair, in rank order.

    Its cells are plain numbers, texts, lists and dicts, where a criterion gets exact and hashable values.
    """
    import pandas as pd  # A position is made without it, so pairing need not wait for it.

    table = _Table(tournament, field)
    rows, states = table.ranked(), _states(table)
    columns = {name: [table[name][row] for row in rows] for name in _FROM_HISTORY}
    columns |= {name: list(map(derive, states)) for name, derive in DERIVED.items()}
    plain = {name: list(map(_plain, values)) for name, values in columns.items()}
    # Left to itself, pandas would turn a missing rating or color into NaN, which JSON does not have.
    return pd.DataFrame({n: pd.Series(v, dtype=object if None in v else None) for n, v in plain.items()})


@uncollected()
def position_of(tournament: Tournament, field: Collection[str] | None = None) -> Position:
    """Return the position before the next round, for `field` or else for everyone who takes part.

    It has the rows of `features_of`. Every game must have its result. A first color that has not been drawn
    is taken as White.
    """
    table = _Table(tournament, field)
    number = table.done + 1
    return Position(
        round=number,
        players=_states(table),
        first_color=tournament.settings.first_color or Color.WHITE,
        keep_apart=separated(tournament, number, table.chosen, strict=True),
        prefer_apart=separated(tournament, number, table.chosen, strict=False),
        column=table.by_id,
    )


def _states(table: _Table) -> tuple[PlayerState, ...]:
    states = from_columns(PlayerState, len(table.players), **{name: table[name] for name in _STATE_COLUMNS})
    return tuple([states[row] for row in table.ranked()])


def _plain(value: Any) -> object:
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, Fraction):
        return float(value)
    if isinstance(value, frozenset):
        return sorted(value)
    return (
        {name: _plain(part) for name, part in value._asdict().items()} if hasattr(value, "_asdict") else value
    )


def _pairing_scores(tournament: Tournament, history: History, ticks: Grid) -> Grid:
    """Each player's score with virtual points before each round, the coming one included."""
    scores = np.zeros((history.players, history.rounds + 1), dtype=np.int64)
    scores[:, 1:] = ticks.cumsum(axis=1)
    # Bonus and penalty points count in the coming round. Past floats are judged without them, as in gacrux.
    scores[:, -1] += history.grid("adjustments")[:, -1]
    steps = virtual_points(tournament)
    row = {player.id: number for number, player in enumerate(tournament.seeding)} if steps else {}
    for step in steps:
        rows = [row[player_id] for player_id in step.players if player_id in row]
        scores[rows, step.first_round - 1 : step.last_round] += int(step.points * history.scale)
    return scores


def _floats(
    scores: Grid, ticks: Grid, outcome: Grid, opponent: Grid, played: NDArray[np.bool_], loss: int
) -> Grid:
    """The floats of the last two rounds (1.4), oldest first: 0 none, 1 down, 2 up."""
    floats = np.zeros((len(scores), 2), dtype=np.int64)
    rounds = ticks.shape[1]
    last = slice(max(rounds - 2, 0), rounds)
    lead = scores[:, last] - scores[opponent[:, last], np.arange(rounds)[last]]
    gift = (outcome[:, last] == OUTCOME_CODE[PlayerOutcome.BYE]) | (ticks[:, last] > loss)
    floats[:, 2 - min(rounds, 2) :] = np.where(played[:, last], (lead > 0) + 2 * (lead < 0), gift)
    return floats


def separated(
    tournament: Tournament, number: int, chosen: set[str], strict: bool
) -> tuple[frozenset[str], ...]:
    """The sets of players who are kept apart in a round, strictly or where possible."""
    groups: list[Collection[str]] = []
    for rule in tournament.settings.keep_apart:
        if rule.strict != strict or not rule.holds_in(number):
            continue
        groups.append(rule.players)
        if rule.column:
            sharing = defaultdict(list)
            for player in tournament.players:
                for value in column_values(player, rule.column):
                    sharing[value].append(player.id)
            groups.extend(sharing.values())
    present = (frozenset(chosen.intersection(group)) for group in groups)
    return tuple(group for group in present if len(group) > 1)
