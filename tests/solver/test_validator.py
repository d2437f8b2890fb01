"""The validator, on one breach at a time."""

from fractions import Fraction

import pytest
from support.validating import validate_round

from swissopt.models.players import Player
from swissopt.models.rounds import Bye, Game, PlayerOutcome, Result, Round
from swissopt.models.settings import KeepApart, Points, Settings, VirtualPoints
from swissopt.models.tournament import Tournament

PLAYERS = (
    Player("a", "Ann", club="Pátra", tags=("x", "y"), other=(("School", "North"),)),
    Player("b", "Bob", club=" patra", tags=("y",), other=(("School", "north"),)),
    Player("c", "Cy"),
    Player("d", "Di"),
    Player("e", "Ed"),
    Player("f", "Flo"),
)
MARKS = {">": Result.WHITE_WINS, "+": Result.WHITE_WINS_BY_FORFEIT, "=": Result.DRAW, "-": Result.PENDING}
BYES = {"": PlayerOutcome.BYE, "F": PlayerOutcome.FULL_BYE, "H": PlayerOutcome.HALF_BYE}


def round_of(number, text):
    """Read "a>b c+d e fH": a win, a win by forfeit, the bye and a half-point bye."""
    words = text.split()
    games = [Game(n, w[0], w[2], MARKS[w[1]]) for n, w in enumerate(words, start=1) if len(w) == 3]
    return Round(number, tuple(games), tuple(Bye(w[0], BYES[w[1:]]) for w in words if len(w) < 3))


def check(coming, field, past=(), rules="club", **settings):
    rounds = tuple(round_of(n, text) for n, text in enumerate(past, start=1))
    tournament = Tournament(Settings(rules=rules, **settings), PLAYERS, rounds)
    return [
        str(breach) for breach in validate_round(tournament, round_of(len(past) + 1, coming), list(field))
    ]


@pytest.mark.parametrize("rules", ["club", "fide-dutch"])
@pytest.mark.parametrize(
    ("coming", "field", "past", "breach"),
    [
        ("a-b c dH", "abc", [], None),
        ("a-b", "abc", [], "Cy is not paired."),
        ("a-b cH", "abc", [], "Cy is not paired."),
        ("a-b c", "ab", [], "Cy is paired but does not take part in this round."),
        ("a-z", "a", [], "The unknown id 'z' is paired but does not take part in this round."),
        ("a-b c-a", "abc", [], "Ann appears 2 times in the round."),
        ("a-a", "a", [], "Ann appears 2 times in the round."),
        ("a-b aH", "ab", [], "Ann appears 2 times in the round."),
        ("a b", "ab", [], "Only one player may get the bye, but these do: Ann; Bob."),
        ("a", "a", ["a"], "Ann gets the bye but has already had it."),
        ("a", "a", ["aH", "b+a", "a>c"], None),
        ("b-a", "ab", ["a=b"], "Bob and Ann (board 1) have already played, in round 1."),
        ("a-b", "ab", ["", "a>b"], "Ann and Bob (board 1) have already played, in round 2."),
        ("a-b", "ab", ["a+b", "a+b"], None),
        ("a-b", "ab", ["a=c b=d", "aH", "a=d b=c"], "Ann and Bob (board 1) must both have Black."),
        ("a-b", "ab", ["a=c", "a=d"], "Ann must have Black but has White on board 1."),
        ("b-a", "ab", ["c=a", "d=a"], "Ann must have White but has Black on board 1."),
        ("a-b", "ab", ["a=c", "a=d", "e=a", "a=f"], "Ann must have Black but has White on board 1."),
        ("a-b", "ab", ["a=c", "d=a", "a=e"], None),
    ],
)
def test_breach(rules, coming, field, past, breach):
    assert check(coming, field, past, rules) == ([breach] if breach else [])


@pytest.mark.parametrize(
    ("past", "points", "club", "fide"),
    [
        ("a+b", Points(), 1, 1),
        ("aF", Points(), 1, 1),
        ("a", Points(bye=Fraction(0)), 1, 1),
        ("a+b", Points(forfeit_win=Fraction(1, 2)), 1, 0),
        ("aH", Points(half_bye=Fraction(1)), 0, 1),
    ],
)
def test_club_bars_the_bye_by_kind_and_fide_by_points(past, points, club, fide):
    assert len(check("a", "a", [past], "club", points=points)) == club
    assert len(check("a", "a", [past], "fide-dutch", points=points)) == fide


def test_only_a_topscorer_in_the_final_round_lifts_the_color_bar():
    level, ahead = ["a=c b=d", "a=d b=c"], ["a>c b=d", "a=d b=c"]
    breach = ["Ann and Bob (board 1) must both have Black."]
    assert check("a-b", "ab", ahead, rounds=3) == []
    assert check("a-b", "ab", ahead, rounds=4) == breach
    assert check("a-b", "ab", level, rounds=3) == breach
    for last_round, expected in ((3, []), (2, breach)):
        virtual = (VirtualPoints(("b",), Fraction(1), 1, last_round),)
        assert check("a-b", "ab", level, rounds=3, virtual_points=virtual) == expected


@pytest.mark.parametrize(
    ("rule", "breaches"),
    [
        (KeepApart(("a", "b", "e")), 1),
        (KeepApart(("a", "c")), 0),
        (KeepApart(("a", "b"), strict=False), 0),
        (KeepApart(("a", "b"), first_round=2), 0),
        (KeepApart(column="Club"), 1),
        (KeepApart(column="tags"), 1),
        (KeepApart(column="school"), 1),
        (KeepApart(column="federation"), 0),
    ],
)
def test_keep_apart(rule, breaches):
    found = check("a-b c-d", "abcd", keep_apart=(rule,))
    assert len(found) == breaches
    assert all(text.startswith("Ann and Bob (board 1) must be kept apart") for text in found)


def test_dubov_is_held_to_fides_basic_rules():
    assert check("a-b", "ab", ["a=c", "a=d"], "fide-dubov") == [
        "Ann must have Black but has White on board 1."
    ]
