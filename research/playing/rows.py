"""The raw rows of one simulated tournament. docs/scenarios.md describes the columns."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from swissopt.models.rounds import PlayerOutcome, Result
from swissopt.research.playing.event import Simulated

Row = dict[str, Any]

PLAYER_COLUMNS = (
    *("id", "strength", "rating", "true_rank", "place", "score"),
    *("seed", "pairing_number", "club", "followed", "games", "whites", "blacks", "byes"),
)
GAME_COLUMNS = (
    *("round", "board", "white", "black", "result"),
    *("white_strength", "black_strength", "white_score_before", "black_score_before", "advances", "replays"),
)

TEXT_COLUMNS = ("id", "club", "white", "black", "result", "advances")


def player_rows(event: Simulated, finish: Sequence[str], scores: Sequence[float]) -> list[Row]:
    """Return a row for each player, by seed. A tournament that failed has no `finish` and no `scores`."""
    tournament = event.tournament
    games = [game for round_ in tournament.rounds for game in round_.games if game.result.outcomes[0].played]
    whites, blacks = Counter(game.white for game in games), Counter(game.black for game in games)
    byes = Counter(
        b.player for round_ in tournament.rounds for b in round_.byes if b.kind is PlayerOutcome.BYE
    )
    true_rank, place = _numbered(event.strongest_first), _numbered(finish)
    number, score = _numbered([p.id for p in tournament.seeding]), dict(zip(finish, scores, strict=True))
    rows = []
    for seed, id_ in enumerate(event.by_seed, start=1):
        player = tournament.by_id[id_]
        values = (
            *(id_, event.strength[id_], player.rating, true_rank[id_], place.get(id_), score.get(id_)),
            *(seed, number[id_], player.club, int(id_ == event.followed)),
            *(whites[id_] + blacks[id_], whites[id_], blacks[id_], byes[id_]),
        )
        rows.append(dict(zip(PLAYER_COLUMNS, values, strict=True)))
    return rows


def game_rows(event: Simulated) -> list[Row]:
    """Return a row for each board, forfeits included."""
    points, rows = event.tournament.settings.points, []
    earned = {result: [points.of(outcome) for outcome in result.outcomes] for result in Result}
    score = dict.fromkeys(event.strength, Fraction(0))
    for round_ in event.tournament.rounds:
        idle = dict.fromkeys(score, PlayerOutcome.ABSENT) | {bye.player: bye.kind for bye in round_.byes}
        for game in round_.games:
            white, black = game.white, game.black
            values = (
                *(round_.number, game.board, white, black, game.result.value),
                *(event.strength[white], event.strength[black], float(score[white]), float(score[black])),
                *(game.advances, event.replays.get((round_.number, game.board), 0)),
            )
            rows.append(dict(zip(GAME_COLUMNS, values, strict=True)))
            for player, gain in zip((white, black), earned[game.result], strict=True):
                score[player] += gain
                del idle[player]
        for player, outcome in idle.items():
            score[player] += points.of(outcome)
    return rows


def _numbered(ids: Sequence[str]) -> dict[str, int]:
    return {player: place for place, player in enumerate(ids, start=1)}
