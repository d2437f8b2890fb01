"""Standings against gacrux, FIDE's tiebreak checker, and on cases worked out from the regulations."""

import subprocess
import sys
from dataclasses import replace
from fractions import Fraction

import pytest
from support.events import random_event

from swissopt.models.errors import InputError
from swissopt.models.players import Player
from swissopt.models.rounds import Bye, Game, PlayerOutcome, Result, Round
from swissopt.models.settings import Points, Settings
from swissopt.models.tournament import Tournament
from swissopt.systems.event.ranking import standings_of

CODES = ["BH/C1", "BH", "SB", "BH/C2", "SB/C1", "SB/C2"]
LETTERS = dict(zip(PlayerOutcome, "1=0+-UFHZ ", strict=True))


def gacrux_standings(path):
    """Return rank, score and tiebreaks by starting rank."""
    command = [sys.executable, "-m", "gacrux.tiebreakchecker", "-i", path, "-s", "-d", "T", "-t", "PTS"]
    lines = subprocess.check_output([*command, *CODES], text=True).splitlines()[1:]
    return {
        number: [Fraction(cell) for cell in cells] for number, *cells in map(str.split, filter(None, lines))
    }


def own_standings(tournament):
    table = standings_of(tournament, CODES).table.set_index("id")
    return {player: list(row) for player, row in table[["rank", "score", *CODES]].iterrows()}


def trf_text(tournament, number):
    lines = ["012 Test", "042 2026/06/01"]
    for player in tournament.seeding:
        cells, score = "", 0
        for round_ in tournament.rounds:
            sides = {bye.player: ("0000 -", bye.kind) for bye in round_.byes}
            for game in round_.games:
                sides[game.white] = f"{number[game.black]:>4} w", game.result.outcomes[0]
                sides[game.black] = f"{number[game.white]:>4} b", game.result.outcomes[1]
            against, outcome = sides.get(player.id, ("0000 -", PlayerOutcome.ABSENT))
            cells += f"  {against} {LETTERS[outcome]}"
            score += Points().of(outcome)
        rank = number[player.id]
        lines.append(f"001 {rank:>4}      {player.id:33} 1500{float(score):32.1f} {rank:>4}{cells}")
    return "\n".join(lines) + "\n"


@pytest.mark.parametrize("seed", range(12))
def test_random_events_rank_as_in_gacrux(seed, tmp_path):
    tournament = random_event(
        seed, (12, 30), played=(3, 8), point_systems=False, penalties=False, house=False
    )
    number = {player.id: str(n) for n, player in enumerate(tournament.seeding, start=1)}
    (tmp_path / "event.trf").write_text(trf_text(tournament, number))
    ours = {number[player]: row for player, row in own_standings(tournament).items()}
    assert ours == gacrux_standings(tmp_path / "event.trf")


def four_players(*rounds, **settings):
    players = tuple(Player(name, name, 2000 - n) for n, name in enumerate("abcd"))
    return Tournament(Settings(**settings), players, rounds)


FIRST = Round(1, (Game(1, "a", "c", Result.WHITE_WINS), Game(2, "d", "b", Result.DRAW)))


def test_players_level_on_everything_share_a_rank():
    table = standings_of(four_players(FIRST)).table
    assert list(zip(table["rank"], table["id"], strict=True)) == [(1, "a"), (2, "b"), (2, "d"), (4, "c")]


def test_before_round_one_everybody_is_first():
    assert list(standings_of(four_players()).table["rank"]) == [1, 1, 1, 1]


def test_an_empty_entry_list_has_empty_standings():
    assert standings_of(replace(four_players(), players=())).table.empty


def test_a_withdrawn_opponent_counts_as_drawing_the_remaining_rounds():
    second = Round(2, (Game(1, "b", "a", Result.DRAW),), (Bye("d"),))
    table = standings_of(four_players(FIRST, second), ["BH"]).table.set_index("id")
    assert table.loc["a", "BH"] == Fraction(1, 2) + 1


def test_a_game_in_play_counts_its_opponent_and_no_points():
    second = Round(2, (Game(1, "b", "a"), Game(2, "c", "d")))
    table = standings_of(four_players(FIRST, second), ["BH", "SB"]).table.set_index("id")
    assert list(table.loc["b", ["score", "BH", "SB"]]) == [Fraction(1, 2), Fraction(3, 2), Fraction(1, 4)]


@pytest.mark.parametrize("draw", [Fraction(1, 3), Fraction("0.333333333333")])
def test_values_are_exact_under_any_point_system(draw):
    table = standings_of(four_players(FIRST, points=Points(draw=draw)), ["SB"]).table
    assert list(table["SB"]) == [0, draw**2, draw**2, 0]


def test_the_handbooks_spelling_and_any_case_are_read():
    table = standings_of(four_players(FIRST), "bh-c1, Sb").table
    assert list(table.columns) == ["rank", "id", "name", "score", "BH/C1", "SB"]


@pytest.mark.parametrize("code", ["BHH", "BH/C3", "", "BH/C1/M1", "BH/R", "solkoff/C1", "KS/L"])
def test_an_unknown_code_is_an_error(code):
    with pytest.raises(InputError, match="no tiebreak"):
        standings_of(four_players(), [code])


@pytest.mark.parametrize(
    ("typed", "meant"), [("bucholz", "BH"), ("modifed-median", "modified-median"), ("Koja", "KS")]
)
def test_an_unknown_code_gets_the_nearest_name(typed, meant):
    with pytest.raises(InputError, match=f"Did you mean {meant} "):
        standings_of(four_players(), [typed])


@pytest.mark.parametrize(
    ("rules", "order"),
    [
        ("club", "BH/C1 BH SB"),
        ("fide-dutch", "BH/C1 BH SB"),
        ("us-chess", "modified-median solkoff cumulative opposition-cumulative"),
        ("round-robin", "SB DE WIN"),
        ("double-round-robin", "SB DE WIN"),
    ],
)
def test_each_rule_set_has_its_order(rules, order):
    assert [t.code for t in standings_of(four_players(FIRST, rules=rules)).tiebreaks] == order.split()


@pytest.mark.parametrize("code", ["BH/C1", "AOB", "FB"])
def test_a_round_robin_refuses_buchholz(code):
    with pytest.raises(InputError, match="round robin"):
        standings_of(four_players(FIRST, rules="round-robin"), [code])


def test_an_unrated_player_drops_rating_tiebreaks_unless_a_rating_is_given():
    event = four_players(FIRST)
    event = replace(event, players=(*event.players[:3], Player("d", "d")))
    ranking = standings_of(event, "ARO,TPR,ARO/U1400")
    assert [t.code for t in ranking.tiebreaks] == ["ARO/U1400"]
    assert "leave out ARO, TPR" in str(ranking.notices[0])
    assert ranking.table.set_index("id").loc["b", "ARO/U1400"] == 1400


def test_direct_encounter_averages_two_meetings():
    games = [("a", "b", "1-0"), ("b", "a", "draw"), ("b", "c", "1-0"), ("c", "a", "1-0"), ("c", "d", "draw")]
    rounds = [Round(n, (Game(1, w, b, Result(r)),)) for n, (w, b, r) in enumerate(games, start=1)]
    table = standings_of(four_players(*rounds), ["DE"]).table
    # All three have 1.5. Among them b has 0.25 + 1, c has 0 + 1 and a has 0.75 + 0.
    assert list(zip(table["id"], table["DE"], strict=True)) == [("b", 1), ("c", 2), ("a", 3), ("d", 0)]
