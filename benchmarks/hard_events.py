"""Random tournaments that are harder to pair than real ones."""

from dataclasses import replace
from fractions import Fraction
from math import exp, log
from random import Random

from swissopt.commands.trf_engine.generator import entries_for, play_out
from swissopt.commands.trf_engine.recipe import Odds, Recipe
from swissopt.models.players import Player
from swissopt.models.rounds import Color, PlayerOutcome
from swissopt.models.settings import KeepApart, Points, Settings, VirtualPoints
from swissopt.models.tournament import Tournament

_ONE, _TWO, _THREE = map(Fraction, (1, 2, 3))
_POINT_SYSTEMS = (
    *[Points()] * 8,
    Points(_THREE, _ONE),
    Points(_THREE, _ONE, bye=_ONE),
    Points(_TWO, _ONE),
    Points(_THREE, _TWO, _ONE),
    Points(bye=_ONE / 2),
    Points(bye=Fraction(0)),
)


def hard_event(rng: Random, rules: str) -> Tournament:
    """Return a tournament played to its end, or up to a round without a legal pairing."""
    # Log-uniform, because the time that bbpPairings takes grows with the cube of the field.
    size = int(exp(rng.uniform(log(6), log(151))))
    exhausting = size <= 18 and rng.random() < 0.5
    rounds = min(15, rng.randint(size - 3, size) if exhausting else rng.randint(3, size - 2))
    if not exhausting and size > 17:
        rounds = rng.randint(3, 15)
    ids = [str(rank) for rank in range(1, size + 1)]
    points = rng.choice(_POINT_SYSTEMS)
    settings = Settings(
        name="Conformance",
        rounds=rounds,
        rules=rules,
        first_color=rng.choice(list(Color)),
        points=points,
        keep_apart=_bans(rng, ids, rounds) if rng.random() < 0.35 else (),
    )
    if rng.random() < 0.12 and points.win == 2 * points.draw and not points.loss:
        settings = replace(settings, acceleration="baku")
    elif rng.random() < 0.12:
        top = tuple(ids[: rng.randint(1, size - 1)])
        step = VirtualPoints(top, rng.choice([points.win, points.draw]), 1, rng.randint(1, rounds))
        settings = replace(settings, virtual_points=(step,))
    ratings = sorted((rng.randint(1400, rng.choice([1500, 2700])) for _ in ids), reverse=True)
    odds = Odds(rng.choice([0, 0.03, 0.1, 0.3]), rng.choice([0, 0.2, 0.4, 0.8]), rng.choice([0, 0.05]))
    kinds = (PlayerOutcome.ABSENT, PlayerOutcome.HALF_BYE, PlayerOutcome.FULL_BYE)
    byes = {kind: rng.choice([0, 0, 0.02, 0.1]) for kind in kinds}
    players = entries_for(Recipe(settings, dict(zip(ids, ratings, strict=True)), odds, byes), rng)
    return play_out(Tournament(settings, _coming_and_going(rng, players, rounds)), odds, rng)


def _bans(rng: Random, ids: list[str], rounds: int) -> tuple[KeepApart, ...]:
    bans = []
    for _ in range(rng.randint(1, len(ids) // 3)):
        group = tuple(rng.sample(ids, rng.randint(2, max(2, min(len(ids) // 3, 12)))))
        first, last = sorted(rng.randint(1, rounds) for _ in range(2)) if rng.random() < 0.5 else (1, rounds)
        bans.append(KeepApart(group, first_round=first, last_round=last))
    return tuple(bans)


def _coming_and_going(rng: Random, players: tuple[Player, ...], rounds: int) -> tuple[Player, ...]:
    """Add late entries and withdrawals, but none that would leave a round with fewer than two players."""
    late, leaving = rng.choice([0, 0.1, 0.25]), rng.choice([0, 0.1, 0.3])
    entries = list(players)
    for place, player in enumerate(players):
        first = rng.randint(2, min(rounds, 5)) if rng.random() < late else 1
        last = rng.randint(first, rounds) if rng.random() < leaving else None
        entries[place] = replace(player, first_round=first, last_round=last)
        if (first, last) != (1, None) and any(
            sum(p.is_entered(number) and not p.requested_bye(number) for p in entries) < 2
            for number in range(1, rounds + 1)
        ):
            entries[place] = player
    return tuple(entries)
