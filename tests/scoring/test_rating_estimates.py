"""Estimated FIDE ratings: the regulations' examples, their limits, and independent oracles."""

from dataclasses import replace
from fractions import Fraction

import pytest
from support.events import random_event

from swissopt.models.players import Player
from swissopt.models.rated import is_fide_rated
from swissopt.models.rounds import Bye, Game, Result, Round
from swissopt.models.sections import sections_of
from swissopt.models.settings import Points, Settings
from swissopt.models.tournament import Tournament
from swissopt.scoring.ratings.changes import estimates_of
from swissopt.systems.event.ranking import standings_of

WIN, DRAW, LOSS = "1-0", "draw", "0-1"


def event_of(rating, games, k="", born="", **settings):
    """The player "me" has White against each (rating, result) in turn."""
    me = Player("me", "Me", rating, birth_date=born, other=(("K", k),))
    others = [Player(str(n), f"Other {n}", other) for n, (other, _) in enumerate(games, 1)]
    rounds = [Round(n, (Game(1, "me", str(n), Result(result)),)) for n, (_, result) in enumerate(games, 1)]
    return Tournament(Settings(date="2030-03-14", **settings), (me, *others), tuple(rounds))


def everybody(tournament):
    return estimates_of(sections_of(tournament)[0])


def mine(*arguments, **options):
    return everybody(event_of(*arguments, **options))["me"]


@pytest.mark.parametrize("points", [Points(), Points(Fraction(3), Fraction(1))])
def test_the_worked_change_holds_under_any_points(points):
    found = mine(1900, [(1950, WIN), (1780, DRAW), (1420, WIN), (2050, LOSS)], points=points)
    assert [(line.difference, 100 * line.expected, line.is_capped) for line in found.lines] == [
        (-50, 43, False),
        (120, 66, False),
        (400, 92, True),
        (-150, 30, False),
    ]
    assert (found.exact_change, found.new_rating, found.performance.rating) == (Fraction("3.8"), 1904, 1895)


def test_the_worked_first_rating():
    found = mine(None, [(1900, WIN), (1900, WIN), (1900, WIN), (1900, LOSS), (1907, LOSS)])
    assert round(found.first.average, 2) == Fraction("1872.43")
    assert (found.first.percent, found.first.difference, found.new_rating) == (57, 50, 1922)
    assert found.change is None


@pytest.mark.parametrize(
    ("rating", "games", "new", "withheld"),
    [
        (None, [(1900, WIN)] * 4 + [(None, WIN)], None, "too-few-games"),
        (None, [(1900, LOSS)] * 5, None, "no-points"),
        (None, [(1400, LOSS)] * 4 + [(1400, DRAW)], None, "too-low"),
        (None, [(2300, WIN)] * 5, 2200, None),
        (1409, [(1409, LOSS)], None, "too-low"),
        (1410, [(1410, LOSS)], 1400, None),
    ],
)
def test_the_limits_of_a_published_rating(rating, games, new, withheld):
    found = mine(rating, games)
    assert (found.new_rating, found.withheld) == (new, withheld)


@pytest.mark.parametrize(
    ("rating", "control", "used"),
    [(2813, "G/90+30", 413), (2650, "", 413), (2649, "", 400), (2813, "15+10", 400)],
)
def test_only_a_standard_rating_of_2650_lifts_its_own_cap(rating, control, used):
    found = everybody(event_of(rating, [(rating - 413, WIN)], time_control=control))
    assert (found["me"].lines[0].difference, found["1"].lines[0].difference) == (used, -400)


def test_half_a_point_of_change_rounds_away_from_zero():
    found = everybody(event_of(2435, [(2400, DRAW)]))
    assert [(each.exact_change, each.change) for each in found.values()] == [(-0.5, -1), (0.5, 1)]


@pytest.mark.parametrize(
    ("rating", "k", "born", "value", "source"),
    [
        (2000, "10", "2020", 10, "listed"),
        (2000, "40.0", "", 40, "listed"),
        (2400, "", "2020", 10, "rated-2400"),
        (2300, "", "2020", 20, "usual"),
        (2299, "0", "01/01/2012", 40, "junior"),
        (2299, "", "2011-12-31", 20, "usual"),
        (2000, "yes", "3/4/12", 20, "age-unknown"),
    ],
)
def test_k_is_listed_or_else_assumed(rating, k, born, value, source):
    assert mine(rating, [(2000, WIN)], k, born).k[:2] == (value, source)


@pytest.mark.parametrize(("games", "k"), [(35, 20), (39, 17)])
def test_k_times_the_games_is_at_most_700(games, k):
    assert mine(2000, [(2000, WIN)] * games).exact_change == Fraction(k * games, 2)


def test_each_round_that_does_not_count_says_why():
    results = ["1F-0F", "0F-0F", "postponed", "", "draw-0"]
    event = event_of(2000, [(None, WIN), *((2000, result) for result in results)])
    more = (
        Round(7, (Game(1, "me", "2", Result.WHITE_WINS, rated=False),)),
        Round(8, (), (Bye("me"),)),
        Round(9),
    )
    found = everybody(replace(event, rounds=event.rounds + more))
    assert [line.left_out for line in found["me"].lines] == [
        *("unrated-opponent", "forfeit", "forfeit", "postponed", "in-play", None),
        *("unrated-game", "no-game", "no-game"),
    ]
    assert (found["me"].games, found["me"].change, found["6"].change, found["1"].games) == (1, 0, -10, 1)


@pytest.mark.parametrize(
    ("control", "ratings", "left_out"),
    [
        ("G/60", (1799, 1500), None),
        ("G/89", (1500, 1800), "too-fast"),
        ("G/60+30", (2399, 1800), None),
        ("G/60+30", (2400, 1800), "too-fast"),
        ("G/3", (1500, 1500), "too-fast"),
        ("3+2", (2001, 2601), "wide-gap"),
        ("3+2", (2002, 2601), None),
        ("15+10", (2600, 1500), None),
        ("G/90+30", (2700, 1500), None),
    ],
)
def test_the_time_control_decides_which_games_are_rated(control, ratings, left_out):
    assert mine(ratings[0], [(ratings[1], WIN)], time_control=control).lines[0].left_out == left_out


@pytest.mark.parametrize("seed", range(12))
def test_the_performance_is_the_tiebreak_where_all_are_rated(seed):
    """The tests of the tiebreaks compare that one with gacrux."""
    event = random_event(seed, (8, 16), played=(3, 6), unrated=False)
    table = standings_of(event, ["TPR"]).table
    found = {i: each.performance.rating if each.games else 0 for i, each in everybody(event).items()}
    assert found == dict(zip(table["id"], table["TPR"], strict=True))


@pytest.mark.parametrize(
    ("text", "is_rated"),
    [
        ("FIDE", True),
        ("ΕΛΟ fide", True),
        ("FIDE, not US Chess", True),
        ("US Chess; not FIDE", False),
        ("yes", False),
    ],
)
def test_an_event_is_fide_rated_if_it_says_so(text, is_rated):
    assert is_fide_rated(Settings(rated=text)) is is_rated
