"""The matching rule sets and rules files, against blossom matching, brute force and the plain model."""

import random
from dataclasses import replace
from fractions import Fraction
from itertools import combinations

import networkx as nx
import pytest
from support.brute_club import ClubField
from support.events import random_event
from support.solving import quick_and_long

from swissopt.models.errors import InputError, NoLegalPairingError
from swissopt.models.features import position_of
from swissopt.models.players import Player
from swissopt.models.settings import Settings
from swissopt.models.tournament import Tournament
from swissopt.models.variant import Variant
from swissopt.solver.pairing import pair_position
from swissopt.systems.event.rule_sets import rule_set, varied

MATCHINGS = [f"matching-{name}" for name in ("dutch", "burstein", "monrad", "random", "random2")]


def attempt(event, rules, solver="fast"):
    try:
        return pair_position(position_of(event), rules, solver=solver)
    except NoLegalPairingError:
        return None


def opening(rules, seed=0):
    players = tuple(Player(str(n), f"P{n}", 2100 - n) for n in range(1, 9))
    boards = attempt(Tournament(Settings(seed=seed), players), rules).boards
    return " ".join(sorted("-".join(sorted(board)) for board in boards))


@pytest.mark.parametrize(
    ("name", "pattern", "expected"),
    [
        ("dutch", "slide", "1-5 2-6 3-7 4-8"),
        ("burstein", "fold", "1-8 2-7 3-6 4-5"),
        ("monrad", "adjacent", "1-2 3-4 5-6 7-8"),
    ],
)
def test_eight_players_on_one_score(name, pattern, expected):
    assert opening(rule_set(f"matching-{name}")) == expected
    assert opening(varied(Variant("v", pattern=pattern))) == expected
    assert opening(varied(Variant("v", "matching-random", pattern=pattern))) == expected


def test_the_lots_follow_the_seed_and_random2_keeps_the_halves():
    free, halves = ({opening(rule_set(name), seed) for seed in range(30)} for name in MATCHINGS[3:])
    assert len(free) > 15
    assert len(halves) > 10
    assert all(game[0] < "5" <= game[2] for round_ in halves for game in round_.split())
    assert any(game[2] < "5" for round_ in free for game in round_.split())


@pytest.mark.parametrize("name", ["dutch", "burstein", "monrad"])
def test_a_matching_has_the_weight_that_blossom_finds(name):
    compared = 0
    for seed in range(40):
        event = random_event(
            seed, players=(14, 32), prefer_apart=False, keep_apart=False, point_systems=False
        )
        players = position_of(event).players
        if len(players) % 2:
            continue
        graph, rank = nx.Graph(), {player.id: n for n, player in enumerate(players)}
        for a, b in combinations(players, 2):
            colors = a.colors + b.colors
            both, apart = abs(colors.count("W") - colors.count("B")), rank[b.id] - rank[a.id]
            size = sum(p.score == a.score for p in players) if a.score == b.score else 0
            pattern = {"dutch": -(abs(size / 2 - apart) ** 1.01), "burstein": apart**1.01, "monrad": -apart}[
                name
            ]
            if b.id not in a.opponents and both < 4:
                gap = int(20 * (a.score - b.score))
                graph.add_edge(a.id, b.id, weight=-gap * 10**14 - both * 10**10 + round(10_000 * pattern))
        best, ours = (
            nx.max_weight_matching(graph, maxcardinality=True),
            attempt(event, rule_set(f"matching-{name}")),
        )
        assert (ours is None) == (2 * len(best) < len(players)), seed
        if ours:
            assert (
                len({sum(graph.edges[game]["weight"] for game in games) for games in (best, ours.boards)})
                == 1
            ), seed
            compared += 1
    assert compared > 10


@quick_and_long(25, 400)
def test_matchings_equal_the_plain_model(seeds):
    for seed in seeds:
        event, rules = random_event(seed, players=(11, 22)), rule_set(MATCHINGS[seed % 5])
        assert attempt(event, rules) == attempt(event, rules, "plain"), seed


def levels(*names):
    return tuple(((name, 1),) if isinstance(name, str) else tuple(name.items()) for name in names)


@quick_and_long(60, 1000)
def test_any_order_of_the_club_criteria_equals_the_plain_model(seeds):
    names = [level.name for level in rule_set("club").levels]
    for seed in seeds:
        rng = random.Random(seed)
        order = levels(*rng.sample(names, rng.randint(2, len(names))))
        rules = varied(Variant("v", levels=order, pattern=rng.choice(("slide", "fold", "adjacent"))))
        event = random_event(seed, players=(8, 20))
        assert attempt(event, rules) == attempt(event, rules, "plain"), seed


def all_rounds(waiting, legal):
    if not waiting:
        yield ()
    for other in waiting[1:]:
        if (waiting[0], other) in legal:
            for rest in all_rounds([p for p in waiting[1:] if p != other], legal):
                yield ((waiting[0], other), *rest)


def test_weights_and_hardening_against_brute_force():
    weights = {"color-equalization": 2, "color-alternation": 3}
    weighed = varied(Variant("v", levels=levels(weights, "score-groups")))
    hard = varied(Variant("v", harden=("color-equalization",)))
    impossible = 0
    for seed in range(150):
        event = random_event(seed, players=(4, 10))
        plain = ClubField(event)
        rounds = list(all_rounds(list(plain.ranks), plain.legal))
        if not rounds:
            continue
        rank = {player.id: n for n, player in enumerate(plain.players)}

        def denied(games, plain=plain):
            claims = [(plain.preference[a], plain.preference[b]) for a, b in games]
            strengths = [min(a[1], b[1]) for a, b in claims if a[0] and a[0] == b[0]]
            return sum(strength > 1 for strength in strengths), strengths.count(1)

        def cost(games):
            return 2 * denied(games)[0] + 3 * denied(games)[1]

        assert cost([(rank[a], rank[b]) for a, b in attempt(event, weighed).boards]) == min(
            map(cost, rounds)
        ), seed
        strict = attempt(event, hard)
        assert (strict is None) == all(denied(games)[0] for games in rounds), seed
        assert strict is None or not denied([(rank[a], rank[b]) for a, b in strict.boards])[0]
        impossible += strict is None
    assert impossible > 3


def test_a_tight_color_bound_pairs_only_opposite_differences():
    rules, paired = varied(Variant("v", "matching-dutch", color_bound=Fraction(1, 10))), 0
    for seed in range(60):
        event = random_event(seed, players=(8, 16), played=(1, 2), forfeits=False, byes=False, late=False)
        colors = {player.id: player.colors for player in position_of(event).players}
        for white, black in getattr(attempt(event, rules), "boards", ()):
            assert (colors[white] + colors[black]).count("W") == (colors[white] + colors[black]).count("B")
            paired += 1
    assert paired > 50


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"drop": ("half-splitt",)}, "Did you mean half-split"),
        ({"base": "fide-duch"}, "Did you mean fide-dutch"),
        ({"harden": ("score-groups",)}, "cannot be hardened"),
        ({"drop": ("no-rematch",)}, "no level or color constraint"),
        ({"levels": levels({"score-groups": 1, "half-split": 2})}, "cannot be weighted"),
        ({"levels": levels("half-split", "half-split")}, "twice"),
        ({"base": "fide-dutch", "drop": ("downfloaters",)}, "define the brackets"),
        ({"base": "us-chess", "pattern": "fold"}, "rulebook"),
        ({"levels": levels("no_such_module:X")}, "PYTHONPATH"),
        ({"levels": levels("math:pi")}, "not a swissopt.Criterion"),
    ],
)
def test_an_impossible_variant_is_refused(changes, message):
    with pytest.raises(InputError, match=message):
        varied(replace(Variant("v"), **changes))
