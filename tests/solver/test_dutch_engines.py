"""The Dutch system on the fast search against the plain model, on fields too large for brute force."""

import random

from support.events import random_event
from support.solving import quick_and_long, solve

from swissopt.models.position import Float, PlayerState, Position
from swissopt.solver.pairing import pair_position
from swissopt.solver.rules.rule_sets import CLUB, FIDE_DUTCH


@quick_and_long(15, 300)
def test_brackets_paired_alone_equal_the_plain_model_of_the_whole_round(seeds):
    for seed in seeds:
        event = random_event(seed, players=(16, 40))
        assert solve(event, "fide-dutch") == solve(event, "fide-dutch", solver="plain"), seed


def lopsided(seed):
    """Few score groups, with colors and clubs bunched in the ranking, so that halves must be exchanged."""
    rng = random.Random(seed)
    size = rng.randint(24, 40)
    scores = sorted((rng.choice((0, 1, 1, 1, 1, 2)) for _ in range(size)), reverse=True)
    spread = rng.choice((1, 6))
    colors = ["WW"] * (size // 5) + ["W"] * (size // 5) + ["WB", "BW", "B", "BB"] * size
    colors = [c for _, c in sorted((n + rng.gauss(0, spread), c) for n, c in enumerate(colors[:size]))]
    floats = [Float.NONE] * 4 + [Float.DOWN, Float.UP]
    players = tuple(
        PlayerState(str(n), f"P{n}", n + 1, n + 1, scores[n], 2000, colors[n], last_float=rng.choice(floats))
        for n in range(size)
    )
    club = frozenset(str(n) for n in range(size) if n < 4 or n > size * 2 // 3)
    return Position(3, players, keep_apart=(club,))


@quick_and_long(15, 300)
def test_exchanges_and_clubs_in_large_brackets_equal_the_plain_model(seeds):
    for seed in seeds:
        for rules in (FIDE_DUTCH, CLUB):
            position = lopsided(seed)
            assert pair_position(position, rules) == pair_position(position, rules, solver="plain"), seed
