"""Each US Chess rule and variation on a position small enough to pair by hand."""

from dataclasses import replace
from fractions import Fraction

import pytest

from swissopt.models.position import PlayerState, Position
from swissopt.models.rounds import Color
from swissopt.models.settings import UsChess
from swissopt.solver.pairing import pair_position
from swissopt.solver.rules.rule_sets import us_chess


def player(rating, colors="", score=1, **facts):
    played = colors.replace("x", "")
    return PlayerState("", "", 0, 0, Fraction(score), rating, played, round_colors=colors, **facts)


def paired(*players, number=3, lot=Color.WHITE, teams=(), variation=None, **limits):
    """Players are A, B, C... in rank order. "AC DB E" gives White to A and D, and the bye to E."""
    states = tuple(
        replace(state, id=letter, name=letter, pairing_number=n, color_number=n)
        for n, (letter, state) in enumerate(zip("ABCDEFGH", players, strict=False), start=1)
    )
    position = Position(number, states, lot, prefer_apart=tuple(map(frozenset, teams)))
    pairing = pair_position(position, us_chess(UsChess(variations=(variation,) * bool(variation), **limits)))
    return " ".join([*map("".join, pairing.boards), *filter(None, [pairing.bye])])


def two_conflicts(gap, one, other):
    """A meets C and B meets D, unless C and D, who are `gap` apart, change places."""
    return player(2400, one), player(1900, other), player(1400, one), player(1400 - gap, other)


@pytest.mark.parametrize(("lot", "boards"), [(Color.WHITE, "AD EB CF G"), (Color.BLACK, "DA BE FC G")])
def test_first_round_colors_alternate_down_the_boards(lot, boards):
    assert paired(*(player(2000 - n, score=0) for n in range(7)), number=1, lot=lot) == boards


@pytest.mark.parametrize(
    ("histories", "options", "limit"),
    [
        (("WB", "BW"), {}, 80),
        (("WB", "BW"), {"alternation_limit": 30}, 30),
        (("BWB", "WBW"), {}, 200),
        (("BWB", "WBW"), {"equalization_limit": 120}, 120),
        (("WWBB", "BBWW"), {}, 200),
        (("BWB", "BWx"), {"variation": "29E5b1"}, 200),
        (("WBx", "WBW"), {"variation": "29E5b1"}, 80),
    ],
)
def test_a_switch_is_made_up_to_its_limit(histories, options, limit):
    assert paired(*two_conflicts(limit, *histories), **options) == "AD CB"
    assert paired(*two_conflicts(limit + 1, *histories), **options) == "AC DB"


@pytest.mark.parametrize("histories", [("WB", "BW"), ("BWB", "WBW")])
def test_29e5h_lifts_both_limits(histories):
    assert paired(*two_conflicts(450, *histories), variation="29E5h") == "AD CB"


def test_no_limit_holds_a_switch_with_an_unrated_player():
    assert paired(*two_conflicts(0, "WB", "BW")[:3], player(None, "BW")) == "AD CB"


def test_color_does_not_make_an_unrated_player_the_odd_one():
    field = player(2400, "WB"), player(1400, "BW"), player(None, "WB"), player(1000, "BW", 0)
    assert paired(*field) == "AC DB"


def test_28l2a_moves_the_bye_within_the_limit():
    field = player(1500, "WB"), player(1300, "WB")
    assert paired(*field, player(1220, "BW")) == "AB C"
    assert paired(*field, player(1220, "BW"), variation="28L2a") == "AC B"
    assert paired(*field, player(1219, "BW"), variation="28L2a") == "AB C"


@pytest.mark.parametrize(("ahead", "boards"), [(1, "AB"), (0, "AB"), (-1, "BA")])
def test_29e4a_favors_the_lower_player_on_a_minus_score(ahead, boards):
    field = player(1500, "WB", wins_ahead=ahead), player(1400, "WB", wins_ahead=ahead)
    assert paired(*field) == "AB"
    assert paired(*field, variation="29E4a") == boards


def test_29e4d_looks_back_two_rounds_only():
    field = player(1500, "BWWB"), player(1400, "WBWB")
    assert paired(*field) == "BA"
    assert paired(*field, variation="29E4d") == "AB"


def test_29e6b_takes_the_first_switch_that_fits_and_not_the_cheapest():
    # Interchanging C and D costs 5 points, and the transposition on the top boards 150.
    upper = player(2000, "WBW"), player(1850, "BWB"), player(1505, "BWB")
    lower = player(1500, "WBW"), player(1300, "BWB"), player(1100, "BWB")
    assert paired(*upper, *lower) == "CA BE FD"
    assert paired(*upper, *lower, variation="29E6b") == "EA BD CF"


def test_a_third_color_in_a_row_outranks_the_ladder():
    assert paired(player(1500, "WBWx"), player(1400, "BBWW")) == "AB"


def test_a_third_color_in_a_row_is_given_if_it_equalizes():
    assert paired(player(1500, "WBWBxx"), player(1400, "xWWWBB")) == "AB"


@pytest.mark.parametrize(
    ("second", "last", "number", "bye"),
    [
        ({}, {}, 3, "E"),
        ({}, {"rating": None}, 3, "D"),
        ({}, {"late": True}, 1, "D"),
        ({}, {"late": True}, 3, "E"),
        ({}, {"had_bye": True}, 3, "D"),
        ({}, {"had_free_win": True}, 3, "D"),
        ({}, {"takes_half_bye": True}, 3, "D"),
        ({"takes_half_bye": True}, {"rating": None}, 3, "E"),
        ({"had_bye": True}, {"rating": None}, 3, "E"),
        ({"takes_half_bye": True}, {"had_free_win": True}, 3, "D"),
        ({"had_bye": True}, {"takes_half_bye": True}, 3, "E"),
        ({"had_bye": True}, {"had_free_win": True}, 3, "C"),
    ],
)
def test_the_order_of_the_bye(second, last, number, bye):
    lowest = replace(player(1200, score=0), **second), replace(player(1100, score=0), **last)
    assert paired(player(1500), player(1400), player(1300), *lowest, number=number)[-1] == bye


@pytest.mark.parametrize(("ahead", "meet"), [(1, False), (2, True)])
def test_team_mates_leave_their_group_only_below_plus_two(ahead, meet):
    top = player(1500, score=2, wins_ahead=ahead), player(1400, score=2, wins_ahead=ahead)
    assert ("AB" in paired(*top, player(1300), player(1200), teams=["AB"])) is meet


@pytest.mark.parametrize("ahead", [0, 2])
def test_team_mates_are_kept_apart_inside_a_group_even_at_the_cost_of_colors(ahead):
    field = [replace(p, wins_ahead=ahead) for p in two_conflicts(10, "WB", "BW")]
    assert paired(*field, teams=["AD"]) == "AC DB"
    field = [replace(p, wins_ahead=ahead) for p in two_conflicts(900, "", "")]
    assert paired(*field, teams=["AC"]) == "AD CB"
