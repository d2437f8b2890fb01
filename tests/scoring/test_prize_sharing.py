"""Prizes against published cases, a search of every subset, and the bounds that must always hold."""

import json
import random
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, permutations

import pytest
from support.shared import SHARED, needs_shared

from swissopt.models.players import Player
from swissopt.models.prizes import Prize, PrizeFund, Sharing, Unrated
from swissopt.models.rounds import Bye, PlayerOutcome, Round
from swissopt.models.settings import Settings
from swissopt.models.tournament import Tournament
from swissopt.scoring.prizes.lists import Finisher, Ledger, share_cash
from swissopt.scoring.prizes.pools import Tie
from swissopt.systems.event.prizes import prizes_of

ROUNDS = 9


def prize(name, amount=0, **terms):
    return Prize(name, Fraction(amount), **terms)


def entry(id_, score, rating=1500, **more):
    return Player(id_, id_, rating, **more), score


def awards(entries, prizes, **fund):
    """Byes give each player the score, and the order of the entries stands in for the tiebreaks."""

    def kind(rest):
        return (
            PlayerOutcome.FULL_BYE
            if rest >= 1
            else PlayerOutcome.HALF_BYE
            if rest > 0
            else PlayerOutcome.ABSENT
        )

    players = tuple(replace(player, seed=seed) for seed, (player, _) in enumerate(entries, 1))
    rounds = tuple(
        Round(n + 1, (), tuple(Bye(p.id, kind(score - n)) for p, score in entries)) for n in range(ROUNDS)
    )
    settings = Settings(rounds=ROUNDS, tiebreaks=(), prizes=tuple(prizes), prize_fund=PrizeFund(**fund))
    return prizes_of(Tournament(settings, players, rounds))


def cash(result):
    return {row.id: row.cash for row in result.rows if row.cash}


def cases(kind):
    if not SHARED.is_dir():
        return [pytest.param(None, marks=needs_shared)]
    every = json.loads((SHARED / "cases/us-chess.json").read_text(encoding="utf-8"))["cases"]
    found = [pytest.param(case, id=case["id"]) for case in every if case["kind"] == kind]
    assert found
    return found


@pytest.mark.parametrize("case", cases("prizes"))
def test_published_prizes(case):
    given, expected = case["input"], case["expected"]
    entries = [
        entry(p["id"], p["score"], p["rating"], tags=tuple(p.get("tags", ()))) for p in given["players"]
    ]
    prizes = [prize(p["id"], **{k: v for k, v in p.items() if k != "id"}) for p in given["prizes"]]
    result = awards(entries, prizes, unrated_limit=given.get("unrated_limit"))
    assert cash(result) == {i: Fraction(str(amount)) for i, amount in expected["cash"].items() if amount}
    assert {row.id: str(row.trophy) for row in result.rows if row.trophy} == expected.get("trophies", {})


@pytest.mark.parametrize("case", cases("based_on"))
def test_published_based_on_funds(case):
    given = case["input"]
    entries = [entry(str(i), 1 + (i == 0)) for i in range(given["entries"])]
    result = awards(entries, [prize("First", given["fund"])], based_on=given["based_on"])
    assert cash(result) == {"0": given["fund"] * Fraction(case["expected"]["fraction"])}


def shared_out(ranks, amounts, sharing):
    ledger = Ledger()
    ranking = [Finisher(Player(str(i), str(i)), Fraction(5), rank) for i, rank in enumerate(ranks)]
    share_cash(ranking, [prize(str(a), a) for a in amounts], PrizeFund(sharing=sharing), ledger)
    return [ledger.cash.get(str(i), 0) for i in range(len(ranks))]


@pytest.mark.parametrize(
    ("sharing", "ranks", "amounts", "expected"),
    [
        (Sharing.EQUAL, [1, 2, 3, 4], [10000, 8000, 6000, 4000], [7000] * 4),
        (Sharing.TIEBREAK, [1, 2, 3, 4], [10000, 8000, 6000, 4000], [10000, 8000, 6000, 4000]),
        (Sharing.HORT, [1, 2, 3, 4], [10000, 8000, 6000, 4000], [8500, 7500, 6500, 5500]),
        (Sharing.HORT, [1, 2, 3], [200, 100], [150, 100, 50]),
        (Sharing.HORT, [1, 2, 2], [200, 100], [150, 75, 75]),
        (Sharing.TIEBREAK, [1, 2, 2], [200, 100], [200, 50, 50]),
    ],
)
def test_ways_of_sharing(sharing, ranks, amounts, expected):
    assert shared_out(ranks, amounts, sharing) == expected


def random_prizes(rng, most):
    terms = [{}, {}, {"max_rating": 1799}, {"max_rating": 1399}, {"min_rating": 1400, "max_rating": 1999}]
    terms += [{"tag": "a"}, {"tag": "b"}, {"unrated": Unrated.ONLY}]
    amounts = sorted(rng.sample(range(100, 50000), rng.randint(1, most)), reverse=True)
    return [prize(f"p{i}", Fraction(a, 100), **rng.choice(terms)) for i, a in enumerate(amounts)]


def random_players(rng, count):
    ratings = [None, 1200, 1500, 1900, 2200]
    return [
        Player(str(i), str(i), rng.choice(ratings), tags=tuple(t for t in "ab" if rng.random() < 0.3))
        for i in range(count)
    ]


def test_prizes_never_exceed_the_fund_or_a_cap():
    rng = random.Random(5)
    for _ in range(600):
        prizes, players = random_prizes(rng, 9), random_players(rng, rng.randint(1, 14))
        limit = rng.choice([None, Fraction(0), Fraction(80)])
        places = sorted(rng.randint(0, 11) for _ in players)
        ranking = [Finisher(p, Fraction(5 - n // 4), n) for p, n in zip(players, places, strict=True)]
        ledger = Ledger()
        share_cash(ranking, prizes, PrizeFund(unrated_limit=limit, sharing=rng.choice(list(Sharing))), ledger)
        assert sum(ledger.cash.values()) <= sum(p.amount for p in prizes)
        for player in players:
            limited = limit is not None and not player.rating
            alone = [
                min(p.amount, limit) if limited and p.unrated is None else p.amount
                for p in prizes
                if p.admits(player)
            ]
            won = ledger.cash.get(player.id, Fraction(0))
            assert 0 <= won <= max(alone, default=0) and (won * 100).denominator == 1


def plain_split(players, prizes, caps):
    """The best pool by trying every assignment, split by lowering the level one capped player at a time."""
    pool = max(
        (
            chosen
            for size in range(len(players) + 1)
            for chosen in combinations(prizes, size)
            if any(all(map(Prize.admits, chosen, order)) for order in permutations(players, size))
        ),
        key=lambda chosen: sum(p.amount for p in chosen),
    )
    rest, shares, waiting = sum((p.amount for p in pool), Fraction(0)), {}, list(players)
    while low := next((p for p in waiting if caps[p] * len(waiting) < rest), None):
        shares[low], rest = caps[low], rest - caps[low]
        waiting.remove(low)
    return pool, shares | {p: rest / len(waiting) for p in waiting}


def every_subset(players, prizes):
    players = [p for p in players if any(prize.admits(p) for prize in prizes)]
    if not players:
        return {}
    caps = {p: max(prize.amount for prize in prizes if prize.admits(p)) for p in players}
    pool, joint = plain_split(players, prizes, caps)
    better = []
    for size in range(1, len(players)):
        for subset in combinations(players, size):
            own = [z for z in prizes if not any(z.admits(p) for p in players if p not in subset)]
            if all(any(z.admits(p) for z in own) for p in subset):
                taken, shares = plain_split(subset, own, caps)
                if all(shares[p] > joint[p] for p in subset):
                    better.append((taken, shares))
    pool, shares = max(better, key=lambda found: max(found[1].values()), default=(pool, joint))
    return shares | every_subset(
        [p for p in players if p not in shares], [z for z in prizes if z not in pool]
    )


def test_a_tie_is_split_as_by_trying_every_subset():
    rng, carved = random.Random(32), 0
    for _ in range(400):
        prizes, players = random_prizes(rng, 5), random_players(rng, rng.randint(2, 5))
        pools = list(Tie(players, prizes, None).pools())
        carved += any(pool.apart for pool in pools)
        found = {players[i]: share for pool in pools for i, share in pool.shares.items()}
        assert found == every_subset(players, prizes)
    assert carved > 20


def test_hundreds_tie_for_many_overlapping_prizes():
    rng, tags = random.Random(1), [f"t{i}" for i in range(25)]
    entries = [entry(str(i), 3, tags=tuple(rng.sample(tags, 2))) for i in range(400)]
    result = awards(entries, [prize("First", 4000), *(prize(tag, 40, tag=tag) for tag in tags)])
    assert set(cash(result).values()) == {Fraction(25, 2)} and result.paid == 5000


def test_odd_cents_are_shown_and_kept():
    result = awards([entry(name, 3) for name in "ABC"], [prize("First", 100)])
    assert cash(result) == dict.fromkeys("ABC", Fraction("33.33"))
    assert "Rounding down leaves 0.01." in str(result.account[0]) and "0.01 stays" in str(result.account[-1])


def test_house_and_withdrawn_players():
    entries = [entry("H", 5, house=True), entry("W", 4, last_round=4), entry("A", 3)]
    assert cash(awards(entries, [prize("First", 100)])) == {"A": 100}
    assert cash(awards(entries, [prize("First", 100)], withdrawn=True)) == {"W": 100}


def test_guarantees_in_a_based_on_fund():
    entries = [entry("A", 3), entry("B", 2), entry("H", 1, house=True)]
    prizes = [prize("First", 200, guaranteed=True), prize("Second", 100)]
    assert cash(awards(entries, prizes, based_on=10)) == {"A": 200, "B": 20}
    assert cash(awards(entries, prizes, based_on=10, guaranteed=Fraction(7, 10))) == {"A": 200, "B": 70}
    assert cash(awards(entries, prizes, based_on=1)) == {"A": 200, "B": 100}


def test_special_prizes_come_on_top():
    entries = [entry("A", 3, tags=("Local",)), entry("B", 2)]
    prizes = [prize("First", 100), prize("Local", 20, tag="local", special=True)]
    prizes += [prize("Best game", 10, special=True, winner="B"), prize("Upset", 5, special=True)]
    result = awards(entries, prizes)
    assert cash(result) == {"A": 120, "B": 10}
    assert tuple(map(str, result.warnings)) == (
        "Upset (5) is not awarded. Name its winner in tournament.toml.",
    )


def test_sections_have_their_own_prizes():
    entries = [entry("A", 3, section="Open"), entry("B", 4, 1100, section="Reserve")]
    prizes = [prize("Top", 100, section="open"), prize("U1200", 30, max_rating=1199), prize("Any", 500)]
    result = awards(entries, prizes)
    assert cash(result) == {"A": 100, "B": 30}
    assert len(result.warnings) == 1 and "Give it a section" in str(result.warnings[0])


def test_a_tie_for_a_trophy_is_reported():
    prizes = [prize("First", trophy=True)]
    assert "A and B are tied on every tiebreak" in str(
        awards([entry("A", 3), entry("B", 3)], prizes).warnings[0]
    )
    assert not awards([entry("A", 3), entry("B", 2)], prizes).warnings
