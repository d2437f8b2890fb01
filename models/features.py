"""Derive each player's state before a round from the history table."""

from collections import defaultdict
from collections.abc import Collection
from fractions import Fraction
from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray

from swissopt.models.acceleration import virtual_points
from swissopt.models.entries import column_values, players_to_pair
from swissopt.models.history import NOBODY, OUTCOME_CODE, History, history_of
from swissopt.models.position import Float, PlayerState, Position
from swissopt.models.rounds import Color, Outcome
from swissopt.models.tournament import Tournament

__all__ = ["column_values", "players_to_pair", "position_of"]

Grid = NDArray[np.int64]


def position_of(tournament: Tournament, field: Collection[str] | None = None) -> Position:
    """Return the position before the next round, for `field` or else for everyone who takes part.

    Every game must have its result. A first color that has not been drawn is taken as White.
    """
    chosen = set(players_to_pair(tournament) if field is None else field)
    number = len(tournament.rounds) + 1
    return Position(
        round=number,
        players=_states(tournament, history_of(tournament), chosen),
        first_color=tournament.settings.first_color or Color.WHITE,
        keep_apart=separated(tournament, number, chosen, strict=True),
        prefer_apart=separated(tournament, number, chosen, strict=False),
    )


def _states(tournament: Tournament, history: History, chosen: set[str]) -> tuple[PlayerState, ...]:
    seeding, settings, done = tournament.seeding, tournament.settings, history.rounds
    ticks, outcome, opponent = history.grid("ticks"), history.grid("outcome"), history.grid("opponent")
    played = history.grid("played").astype(bool)
    win = int(settings.points.win * history.scale)
    scores = _pairing_scores(tournament, history, ticks)
    floats = _floats(scores, ticks, outcome, opponent, played, int(settings.points.loss * history.scale))

    had_bye = (outcome == OUTCOME_CODE[Outcome.BYE]).any(axis=1)
    free = (outcome == OUTCOME_CODE[Outcome.FORFEIT_WIN]) | (outcome == OUTCOME_CODE[Outcome.FULL_BYE])
    was_paired = had_bye | (opponent != NOBODY).any(axis=1)
    in_field = np.array([player.id in chosen for player in seeding], dtype=bool)
    # Plain lists, because indexing an array once per player costs more than everything else here.
    facts = zip(
        (was_paired | in_field).cumsum().tolist(),
        scores[:, done].tolist(),
        np.where(played, np.where(history.grid("color") == 0, "W", "B"), "x").tolist(),
        np.where(played, opponent, NOBODY).tolist(),
        floats.tolist(),
        had_bye.tolist(),
        free.any(axis=1).tolist(),
        (~played & (ticks >= win)).any(axis=1).tolist(),
        was_paired.tolist(),
        (outcome == OUTCOME_CODE[Outcome.HALF_BYE]).any(axis=1).tolist(),
        ((2 * ticks.sum(axis=1) - win * done) // max(win, 1)).tolist(),
        strict=True,
    )
    ids = [player.id for player in seeding]
    exact = {score: Fraction(score, history.scale) for score in set(scores[:, done].tolist())}
    float_of = (Float.NONE, Float.DOWN, Float.UP)
    final = settings.rounds == done + 1
    ranked = []
    for place, (player, fact) in enumerate(zip(seeding, facts, strict=True), start=1):
        if player.id not in chosen:
            continue
        (
            color_number,
            score,
            letters,
            met,
            (before_last, last),
            bye,
            free_win,
            win_points,
            seen,
            half,
            ahead,
        ) = fact
        round_colors = "".join(letters)
        colors = round_colors.replace("x", "")
        state = PlayerState(
            id=player.id,
            name=player.name,
            pairing_number=place,
            color_number=color_number,
            score=exact[score],
            rating=player.rating,
            colors=colors,
            opponents=frozenset([ids[row] for row in met if row != NOBODY]),
            last_float=float_of[last],
            float_before_last=float_of[before_last],
            unplayed=done - len(colors),
            had_bye=bye,
            had_free_win=free_win,
            had_win_points_unplayed=win_points,
            topscorer=final and 2 * score > win * done,
            late=not seen if done else player.late,
            round_colors=round_colors,
            takes_half_bye=half or any(n > done and kind is Outcome.HALF_BYE for n, kind in player.byes),
            wins_ahead=ahead,
            lot=int.from_bytes(
                blake2b(f"{settings.seed} {done} {player.id}".encode(), digest_size=8).digest()
            ),
        )
        ranked.append((-score, place, state))
    return tuple(state for _, _, state in sorted(ranked))


def _pairing_scores(tournament: Tournament, history: History, ticks: Grid) -> Grid:
    """Each player's score with virtual points before each round, the coming one included."""
    scores = np.zeros((history.players, history.rounds + 1), dtype=np.int64)
    scores[:, 1:] = ticks.cumsum(axis=1)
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
    for back in range(1, min(rounds, 2) + 1):
        column = rounds - back
        lead = scores[:, column] - scores[opponent[:, column], column]
        gift = (outcome[:, column] == OUTCOME_CODE[Outcome.BYE]) | (ticks[:, column] > loss)
        floats[:, -back] = np.where(played[:, column], (lead > 0) + 2 * (lead < 0), gift)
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
