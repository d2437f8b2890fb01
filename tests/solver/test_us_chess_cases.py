"""The published US Chess examples, by the general rules."""

import json
from fractions import Fraction

import pytest
from support.shared import SHARED, needs_shared

from swissopt.models.features import position_of
from swissopt.models.players import Player
from swissopt.models.position import PlayerState, Position
from swissopt.models.rounds import Color
from swissopt.models.settings import US_VARIATIONS, Settings, UsChess
from swissopt.models.tournament import Tournament
from swissopt.solver.pairing import pair_position
from swissopt.solver.rules.rule_sets import US_CHESS, us_chess


def cases(kind):
    if not SHARED.is_dir():
        return [pytest.param(None, marks=needs_shared, id="absent")]
    found = json.loads((SHARED / "cases" / "us-chess.json").read_text())["cases"]
    return [pytest.param(case, id=case["id"]) for case in found if case["kind"] == kind]


def state(number, player_id, score, rating, colors, met=()):
    colors = colors or ""
    opponents = frozenset(other for pair in met if player_id in pair for other in pair if other != player_id)
    played = colors.replace("x", "")
    return PlayerState(
        player_id, player_id, number, number, Fraction(score), rating, played, opponents, round_colors=colors
    )


def position_for(case):
    given, options = case["input"], case["input"]["options"]
    if "28R1" in options.get("variations", ()):
        entries = tuple(Player(p["id"], p["id"], p["rating"]) for p in given["players"])
        return position_of(Tournament(Settings(acceleration="added-score"), entries))
    players = [
        state(n, p["id"], p["score"], p["rating"], p["colors"], given["met"])
        for n, p in enumerate(given["players"], start=1)
    ]
    # A case is a fragment of a field, so those whom it drops need somebody to meet.
    for n, _ in enumerate(case["expected"].get("drops", ()), start=len(players) + 1):
        players.append(state(n, f"below {n}", -1, 1000, ""))
    lot = Color.BLACK if options.get("top_board_higher_rated") == "B" else Color.WHITE
    return Position(given["round"], tuple(players), lot)


@pytest.mark.parametrize("case", cases("pairing"))
def test_pairing_case(case):
    variations = tuple(v for v in case["input"]["options"].get("variations", ()) if v in US_VARIATIONS)
    pairing = pair_position(position_for(case), us_chess(UsChess(variations=variations)))

    expected, pairs = case["expected"], {frozenset(board) for board in pairing.boards}
    assert {tuple(game) for game in expected.get("games", ())} <= set(pairing.boards)
    assert {frozenset(pair) for pair in expected.get("pairs", ())} <= pairs
    assert pairing.bye == expected.get("bye")
    dropped = {player for pair in pairs if any(p.startswith("below") for p in pair) for player in pair}
    assert set(expected.get("drops", ())) <= dropped


@pytest.mark.parametrize("case", cases("color"))
def test_color_case(case):
    higher, lower = (
        state(1, rank, 1, 1500, case["input"][rank]) for rank in ("higher_ranked", "lower_ranked")
    )
    has_white = US_CHESS.colors(higher, lower, Color.WHITE).color is Color.WHITE
    assert ("higher_ranked" if has_white else "lower_ranked") == case["expected"]["white"]
