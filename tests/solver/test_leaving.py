"""The bounds on the games that leave a group, against the plain model on random sparse fields."""

import random
from collections import Counter
from itertools import combinations

from swissopt.solver.bitsets import members, set_of
from swissopt.solver.plain import PlainSearch
from swissopt.solver.search.blossom import join
from swissopt.solver.search.counting import CountingSearch
from swissopt.solver.search.leaving import tightened
from swissopt.solver.terms import games_between

SIZE = 14
EVERYONE = (1 << SIZE) - 1


def sparse_field(dice):
    """Return the possible games, and a round of them."""
    order, witness = dice.sample(range(SIZE), SIZE), {}
    join(witness, zip(order[::2], order[1::2], strict=True))
    graph, density = {player: 1 << witness[player] for player in range(SIZE)}, dice.uniform(0.1, 0.5)
    for a, b in combinations(range(SIZE), 2):
        if dice.random() < density:
            graph[a] |= 1 << b
            graph[b] |= 1 << a
    return graph, witness


def test_the_floor_and_the_witness_enclose_the_plain_models_least_cost():
    seen = Counter()
    for seed in range(150):
        dice = random.Random(seed)
        graph, witness = sparse_field(dice)
        residents = set_of(range(dice.randint(0, 3)))
        group = set_of(range(dice.randint(5, 10))) ^ residents
        others = EVERYONE ^ residents ^ group
        fast, plain = CountingSearch(dict(graph), dict(witness), [EVERYONE]), PlainSearch(graph, witness)
        held = games_between(residents, group)
        pulled_up = plain.least(held)
        assert fast.least(held) == pulled_up
        odd = (group.bit_count() - pulled_up) % 2
        before = fast.cost(games_between(group, others), EVERYONE)

        term = tightened(fast, games_between(group, others, floor=odd), pulled_up)

        least, after = plain.least(games_between(group, others)), fast.cost(term, EVERYONE)
        assert term.floor <= least <= after <= before
        assert fast.cost(held, EVERYONE) == pulled_up
        assert all(fast.partner[fast.partner[p]] == p for p in range(SIZE))
        assert all(fast.partner[p] in members(fast.graph[p]) for p in range(SIZE))
        assert fast.least(term) == least
        seen.update(
            raised=term.floor > odd, improved=after < before, met=before > odd and after == term.floor
        )
    assert min(seen.values()) >= 10
