"""US Chess tiebreaks on published examples, and on a crosstable worked out by hand."""

import json

import pytest
from support.shared import SHARED, needs_shared

from swissopt.models.players import Player
from swissopt.models.rounds import Bye, Game, PlayerOutcome, Result, Round
from swissopt.models.settings import Settings
from swissopt.models.tournament import Tournament
from swissopt.systems.event.ranking import standings_of

RESULTS = {"1/2": "draw", "X-F": "1F-0F", "W": "1-0", "D": "draw", "L": "0-1"}
BYES = {"B": PlayerOutcome.BYE, "H": PlayerOutcome.HALF_BYE}


def cases(kind):
    if not SHARED.is_dir():
        return [pytest.param(None, marks=needs_shared, id="absent")]
    every = json.loads((SHARED / "cases/us-chess.json").read_text(encoding="utf-8"))["cases"]
    found = [pytest.param(case, id=case["id"]) for case in every if case["kind"] == kind]
    assert found
    return found


def values(method, games, byes=(), ratings=None):
    """`games` has a list of (white, black, result) for each round, and `byes` a dictionary."""
    byes = [*byes, *[{}] * (len(games) - len(byes))]
    rounds = tuple(
        Round(
            number,
            tuple(Game(n, w, b, Result(RESULTS.get(r, r))) for n, (w, b, r) in enumerate(boards, start=1)),
            tuple(Bye(player, BYES[kind]) for player, kind in resting.items()),
        )
        for number, (boards, resting) in enumerate(zip(games, byes, strict=True), start=1)
    )
    ids = {player for boards in games for game in boards for player in game[:2]}
    players = tuple(Player(i, i, (ratings or {}).get(i)) for i in sorted(ids))
    table = standings_of(Tournament(Settings(rules="us-chess"), players, rounds), [method]).table
    return dict(zip(table["id"], table.iloc[:, -1], strict=True))


@pytest.mark.parametrize("case", cases("crosstable"))
def test_published_crosstables(case):
    rounds = case["input"]["rounds"]
    for method, expected in case["expected"].items():
        found = values(method, [r["games"] for r in rounds], [r["byes"] for r in rounds])
        assert {player: found[player] for player in expected} == expected


def against_opponents_on(score, opponent_scores):
    """The player beats the first opponents, and each opponent makes up the score against fillers."""
    games = [[] for _ in opponent_scores]
    for met, target in enumerate(opponent_scores):
        games[met].append(("me", f"o{met}", "W" if met < score else "L"))
        others = [n for n in range(len(games)) if n != met]
        for count, n in enumerate(others, start=met >= score):
            games[n].append((f"o{met}", f"f{met}-{n}", "W" if count < target else "L"))
    return games


@pytest.mark.parametrize("case", cases("tiebreak"))
def test_published_examples(case):
    given, ((measure, expected),) = case["input"], case["expected"].items()
    if "opponent_scores" in given:
        assert (
            values(measure, against_opponents_on(given["score"], given["opponent_scores"]))["me"] == expected
        )
        return
    games = [[("me", f"o{n}", r)] if r in "WDL" else [] for n, r in enumerate(given["results"])]
    byes = [{"me": r} if r in BYES else {} for r in given["results"]]
    ratings = {f"o{n}": rating for n, rating in enumerate(given.get("opponent_ratings", ()))}
    # An opponent who played nobody else has this player's figure for a tiebreak.
    seen_by_opponent = {"adjusted_score": "solkoff", "performance": "opposition-performance"}
    found = values(seen_by_opponent.get(measure, measure), games, byes, ratings)
    assert found["o0" if measure in seen_by_opponent else "me"] == expected


# a, b and c beat each other in a ring and end on 2. d is unrated and loses every game.
GAMES = [
    [("a", "b", "W"), ("c", "d", "W")],
    [("c", "a", "W"), ("d", "b", "L")],
    [("a", "d", "W"), ("b", "c", "W")],
]
RATINGS = {"a": 1800, "b": 1700, "c": 1600}


@pytest.mark.parametrize(
    ("method", "expected"),
    [
        ("median", {"a": 2, "d": 2}),
        ("head-to-head", {"a": 0, "b": 0, "c": 0, "d": 0}),
        ("opposition-cumulative", {"a": 3 + 5 + 0, "d": 4 + 3 + 5}),
        ("opposition-rating", {"a": 1650, "d": 1700}),
        # The performances are a 1650, b 1700 and c 1750. d's is 1300, and only d is outside the tie.
        ("opposition-performance", {"a": 1300, "d": 1700}),
    ],
)
def test_a_three_way_tie(method, expected):
    found = values(method, GAMES, ratings=RATINGS)
    assert {player: found[player] for player in expected} == expected


def test_head_to_head_is_wins_less_losses():
    found = values("head-to-head", [[("a", "b", "W")], [("b", "c", "W")]])
    assert found == {"a": 1, "b": -1, "c": 0}


@pytest.mark.parametrize(
    ("score", "expected"), [(6, 3 + 4 + 5 + 6 + 7 + 8 + 8), (4, 1 + 2 + 3 + 4 + 5 + 6 + 7)]
)
def test_nine_rounds_discard_two(score, expected):
    assert (
        values("modified-median", against_opponents_on(score, [1, 2, 3, 4, 5, 6, 7, 8, 8]))["me"] == expected
    )
