"""Large simulated tournaments, among them the kinds that are hardest to pair."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from swissopt.models.players import Player
from swissopt.models.rounds import Color, PlayerOutcome, Result
from swissopt.models.settings import KeepApart, Points, Settings
from swissopt.models.tournament import Tournament
from swissopt.systems.event.planning import plan_round


@dataclass(frozen=True)
class Kind:
    name: str
    rounds: int = 20
    draws: float = 0.3
    absences: float = 0.0  # each player's chance of a requested bye, and each game's of a forfeit
    clubs: str = ""  # "mixed" through the field, "blocks" of neighbors in rating, or only the "top" block
    club_size: int = 50
    strict: bool = True
    three_one_zero: bool = False


USUAL = Kind("usual", rounds=9)
HARD = (
    Kind("20 rounds"),
    Kind("all draws", draws=1),
    Kind("no draws", draws=0),
    Kind("many absences", absences=0.25),
    Kind("clubs of 50", clubs="mixed"),
    Kind("clubs of 50 neighbors", clubs="blocks"),
    Kind("clubs of 50 neighbors, all draws", clubs="blocks", draws=1),
    Kind("clubs of 50 neighbors, where possible", clubs="blocks", strict=False),
    Kind("3-1-0", three_one_zero=True),
    Kind("3-1-0, absences and clubs", three_one_zero=True, absences=0.25, clubs="blocks"),
)


def positions(kind: Kind, size: int, rules: str, seed: int = 0) -> Iterator[Tournament]:
    """Play a tournament through, and yield it before each round."""
    dice = random.Random(seed)
    tournament = Tournament(_settings(kind, rules), _players(kind, size, dice))
    for number in range(1, kind.rounds + 1):
        yield tournament
        if number < kind.rounds:
            round_ = plan_round(tournament).round
            rating = {player.id: player.rating or 0 for player in tournament.players}
            games = (
                replace(g, result=_play(kind, rating[g.white] - rating[g.black], dice)) for g in round_.games
            )
            tournament = replace(tournament, rounds=(*tournament.rounds, replace(round_, games=tuple(games))))


def _settings(kind: Kind, rules: str) -> Settings:
    return Settings(
        name=kind.name,
        rounds=kind.rounds,
        rules=rules,
        first_color=Color.WHITE,
        points=Points(Fraction(3), Fraction(1)) if kind.three_one_zero else Points(),
        keep_apart=(KeepApart(column="club", strict=kind.strict),) if kind.clubs else (),
    )


def _players(kind: Kind, size: int, dice: random.Random) -> tuple[Player, ...]:
    ratings = sorted((dice.randint(1400, 2600) for _ in range(size)), reverse=True)
    kinds = (PlayerOutcome.ABSENT, PlayerOutcome.HALF_BYE)
    return tuple(
        Player(
            str(n + 1),
            f"Player {n + 1:04}",
            rating,
            club=_club(kind, n, size),
            byes=tuple(
                (r + 1, dice.choice(kinds)) for r in range(kind.rounds) if dice.random() < kind.absences
            ),
        )
        for n, rating in enumerate(ratings)
    )


def _club(kind: Kind, rank: int, size: int) -> str:
    if kind.clubs == "top":
        return "top" if rank < kind.club_size else ""
    return str(rank // kind.club_size if kind.clubs == "blocks" else rank % max(size // kind.club_size, 2))


def _play(kind: Kind, lead: int, dice: random.Random) -> Result:
    if dice.random() < kind.absences:
        return dice.choice((Result.WHITE_WINS_BY_FORFEIT, Result.BLACK_WINS_BY_FORFEIT))
    if dice.random() < kind.draws:
        return Result.DRAW
    return Result.WHITE_WINS if dice.random() < 1 / (1 + 10 ** (-lead / 400)) else Result.BLACK_WINS
