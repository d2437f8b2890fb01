"""The `fide-dutch` rules against brute force, worked examples and a round decided by each criterion."""

import random
import re
from dataclasses import replace
from itertools import combinations, permutations

import pytest
from support.brute_dutch import CRITERIA, DutchField, brute_dutch, dutch_profile
from support.events import random_event
from support.solving import quick_and_long, solve

from swissopt.models.players import Player
from swissopt.models.position import Pairing, PlayerState, Position
from swissopt.models.rounds import Bye, Color, Game, PlayerOutcome, Result, Round
from swissopt.models.settings import KeepApart, Settings
from swissopt.models.tournament import Tournament
from swissopt.solver.pairing import pair_position
from swissopt.solver.search import counting
from swissopt.systems.event.rule_sets import rule_set

RULES = "fide-dutch"
RESULTS = {">": Result.WHITE_WINS, "<": Result.BLACK_WINS, "=": Result.DRAW}
BYES = {"U": PlayerOutcome.BYE, "H": PlayerOutcome.HALF_BYE}


def event(size, history=(), final=False, **settings):
    """Players 1 to `size` after rounds such as "1>2 3=4 5<6 7U 8H": White first, byes as in a TRF."""
    rounds = []
    for number, text in enumerate(history, start=1):
        boards = enumerate(re.findall(r"(\d+)([<=>])(\d+)", text), start=1)
        games = tuple(Game(board, white, black, RESULTS[sign]) for board, (white, sign, black) in boards)
        byes = tuple(Bye(player, BYES[kind]) for player, kind in re.findall(r"(\d+)([UH])", text))
        rounds.append(Round(number, games, byes))
    length = len(rounds) + (1 if final else 5)
    return Tournament(
        Settings(rounds=length, rules=RULES, first_color=Color.WHITE, **settings),
        tuple(Player(str(n), f"P{n}", 2000 - n) for n in range(1, size + 1)),
        tuple(rounds),
    )


def round_of(text):
    """The pairing written as "1-2 4-3 5U"."""
    bye = re.search(r"(\d+)U", text)
    return Pairing(tuple(re.findall(r"(\d+)-(\d+)", text)), bye[1] if bye else None)


def games_of(pairing):
    return {frozenset(map(int, board)) for board in pairing.boards}


def dutch_event(seed, players, **options):
    return random_event(seed, players, rules=RULES, prefer_apart=False, **options)


@quick_and_long(250, 5000)
def test_small_fields_equal_brute_force(seeds):
    dead_ends = 0
    for seed in seeds:
        tournament = dutch_event(seed, (2, 12))
        expected = brute_dutch(tournament)
        assert solve(tournament, RULES) == expected, seed
        dead_ends += expected is None
    assert 0 < dead_ends < len(seeds) / 2


@quick_and_long(120, 3000)
def test_counting_classes_equals_brute_force_even_in_tiny_groups(seeds, monkeypatch):
    monkeypatch.setattr(counting, "SMALL", 0)
    for seed in seeds:
        tournament = dutch_event(seed, (6, 12))
        assert solve(tournament, RULES) == brute_dutch(tournament), seed


@quick_and_long(100, 3000)
def test_final_rounds_equal_brute_force(seeds):
    """Only a final round has topscorers, who may be denied an absolute preference."""
    for seed in seeds:
        tournament = dutch_event(seed, (7, 12), played=(3, 6), virtual_points=False)
        settings = replace(tournament.settings, rounds=len(tournament.rounds) + 1)
        tournament = replace(tournament, settings=settings)
        assert solve(tournament, RULES) == brute_dutch(tournament), seed


# The event, its next round, and the round that the rules would give without the criterion.
# bbpPairings 6.0.0 and gacrux 1.11.65 both give each next round, with these colors and this board order.
DECIDED_BY = {
    "C5": (event(5, ["2<1 4>3 5U", "3>1 2=5 4U"]), "1-4 5-3 2U", "5-4 3-2 1U"),
    "C6": (
        event(8, ["1<6 2>3 4=7 8<5", "4<1 7<2 3=5 8=6", "7=1 2>8 6>3 5=4", "1=8 2>6 3=4 5<7"], final=True),
        "4-2 6-7 1-5 8-3",
        "5-2 6-4 1-3 8-7",
    ),
    "C7": (event(5, ["2<4 3>5 1U", "2>1 3<4 5H"]), "4-1 5-2 3U", "4-5 1-3 2U"),
    "C8": (event(6, ["1=6 2>4 3<5", "5<1 2>3 4<6"]), "1-2 6-5 3-4", "6-2 1-3 4-5"),
    "C9": (event(5, ["5>1 2>3 4U", "1=2 5=4 3H"]), "2-5 4-3 1U", "2-5 4-1 3U"),
    "C10": (
        event(8, ["7<1 4<2 3<8 6>5", "5>1 7<2 4<3 6>8", "1>3 2>6 5<4 8<7", "8<1 3>2 6>4 7>5"], final=True),
        "1-2 3-6 4-7 5-8",
        "1-2 7-6 5-3 4-8",
    ),
    "C11": (
        event(7, ["1>2 6>4 7<5 3U", "6>1 2>4 3>5 7U", "5>1 2>6 3>7 4U"], final=True),
        "6-3 5-2 4-7 1U",
        "2-3 5-6 4-7 1U",
    ),
    "C12": (event(5, ["3>1 2>5 4U", "1>2 3<4 5U"]), "4-1 5-3 2U", "4-2 5-1 3U"),
    "C13": (event(5, ["5<1 3=4 2U", "1=2 5<3 4U"]), "4-1 2-3 5U", "3-1 2-4 5U"),
    "C14": (event(5, ["2=3 5=4 1U", "3>1 4>2 5U"]), "3-5 1-4 2U", "4-3 1-5 2U"),
    "C15": (
        event(7, ["1=6 2<7 4>5 3U", "3=1 2<6 4<7 5U", "5=1 7>3 6<4 2U"]),
        "7-5 1-4 3-2 6U",
        "7-5 3-4 1-2 6U",
    ),
    "C16": (event(5, ["1>4 3<2 5U", "1>3 4<5 2U"]), "5-1 2-4 3U", "2-1 5-3 4U"),
    "C17": (
        event(8, ["1>6 2>7 4<3 5<8", "1<3 2<6 4>8 5>7", "8<1 3>5 7>4 6H 2U"]),
        "3-2 7-1 6-8 5-4",
        "3-2 4-1 6-5 7-8",
    ),
    "C18": (event(7, ["3<1 7<2 6>5 4U", "6<1 5<2 4=3 7U"]), "2-4 1-7 3-6 5U", "1-4 2-6 3-7 5U"),
    "C19": (event(6, ["3<1 2<5 6<4", "4<1 2<6 5<3", "1>5 4<2 6<3"]), "1-6 3-2 5-4", "1-2 3-4 5-6"),
    "C20": (
        event(7, ["6<2 5<3 7=4 1U", "5>1 2<4 3=6 7U", "3<1 2<5 6<7 4U"]),
        "7-5 4-3 1-2 6U",
        "4-5 7-3 1-2 6U",
    ),
    "C21": (event(6, ["1>2 3=4 6<5", "1=6 4=2 3<5", "5=1 2=3 6>4"]), "4-5 3-1 2-6", "5-2 4-1 3-6"),
}


@pytest.mark.parametrize("criterion", CRITERIA)
def test_the_stored_round_depends_on_its_criterion(criterion):
    tournament, expected, otherwise = DECIDED_BY[criterion]
    assert brute_dutch(tournament) == round_of(expected)
    assert brute_dutch(tournament, without=[criterion]) == round_of(otherwise) != round_of(expected)
    right, wrong = (dutch_profile(tournament, round_of(text)) for text in (expected, otherwise))
    better, worse = next((a, b) for a, b in zip(right, wrong, strict=True) if a != b)
    assert next(name for name in CRITERIA if better[name] != worse[name]) == criterion
    assert better[criterion] < worse[criterion]


@pytest.mark.parametrize("small", [counting.SMALL, 0], ids=["players", "classes"])
@pytest.mark.parametrize("criterion", CRITERIA)
def test_each_criterion_decides_a_round(criterion, small, monkeypatch):
    monkeypatch.setattr(counting, "SMALL", small)
    tournament, expected, _ = DECIDED_BY[criterion]
    assert solve(tournament, RULES) == round_of(expected)


def test_the_oracle_obeys_a_forced_game_or_bye():
    changed = 0
    for seed in range(40):
        tournament = dutch_event(seed, (4, 8))
        field, free = DutchField(tournament), brute_dutch(tournament)
        legal = [field.pairing(*round_) for round_ in field.rounds]
        for game in combinations([*(player.id for player in field.players), None], 2):
            fitting = [p for p in legal if {game, game[::-1]} & {*p.boards, (p.bye, None)}]
            forced = brute_dutch(tournament, forced=game)
            assert forced in (fitting or [None]), (seed, game)
            assert (forced == free) == (free in fitting) or not legal, (seed, game)
            changed += forced not in (None, free)
    assert changed


def paired(histories, met=(), scores=None):
    """Pair players numbered from 1, with these color histories, earlier games and scores."""
    players = []
    for number, colors in enumerate(histories, start=1):
        opponents = frozenset(str(a + b - number) for a, b in met if number in (a, b))
        score = scores[number - 1] if scores else 1
        players.append(PlayerState(str(number), f"P{number}", number, number, score, 2000, colors, opponents))
    return pair_position(Position(5, tuple(players)), rule_set(RULES))


def test_two_leaders_float_so_that_the_lowest_score_gets_the_bye():
    assert paired([""] * 5, met=[(3, 4)], scores=[2, 2, 1, 1, 0]) == round_of("1-3 4-2 5U")


def test_the_downfloater_is_one_whom_the_next_bracket_can_pair():
    """Sending down 3 would let 1 and 2 both have their colors, but 3 has played 4."""
    histories, scores = ["WB", "BW", "WB", "WB", "WB", "BW"], [2, 2, 2, 1, 0, 0]
    assert paired(histories, met=[(3, 4)], scores=scores).boards[1:] == (("1", "4"), ("5", "6"))
    assert paired(histories, met=[(3, 4), (2, 3)], scores=scores) == round_of("1-3 4-2 5-6")


def test_the_first_transposition_that_grants_every_color_is_taken():
    assert paired(["WB", "BW", "WB", "WB", "BW", "BW"], met=[(1, 5)]) == round_of("1-6 4-2 3-5")


def test_halves_are_exchanged_when_no_transposition_is_legal():
    assert paired([""] * 4, met=[(1, 3), (1, 4)]) == round_of("1-2 3-4")


EXCHANGES_OF_SIX = ["", "34", "35", "24", "36", "25", "14", "26", "15", "16", "2345", "2346", "1345"]


@pytest.mark.parametrize(
    ("size", "first_half", "exchanges"), [(5, {1, 2}, [""]), (6, {1, 2, 3}, EXCHANGES_OF_SIX)]
)
def test_the_first_legal_candidate_in_the_sequence_is_taken(size, first_half, exchanges):
    """For each candidate in turn, ban one game from every earlier one."""
    sequence, rng = [], random.Random(0)
    for exchange in exchanges:
        s1 = sorted(first_half ^ set(map(int, exchange)))
        s2 = [n for n in range(1, size + 1) if n not in s1]
        for order in permutations(s2, len(s1)):
            if (games := set(map(frozenset, zip(s1, order, strict=True)))) not in sequence:
                sequence.append(games)
    assert len(sequence) == {5: 6, 6: 15}[size]
    for place, games in enumerate(sequence):
        bans = [rng.choice(sorted(map(sorted, earlier - games))) for earlier in sequence[:place]]
        tournament = event(size, keep_apart=tuple(KeepApart(tuple(map(str, ban))) for ban in bans))
        assert games_of(solve(tournament, RULES)) == games_of(brute_dutch(tournament)) == games


@pytest.mark.parametrize(
    ("unpairable", "chosen"), [([], {1, 2}), ([2], {1, 3}), ([2, 3], {1, 4}), ([1], {2, 3})]
)
def test_moved_down_players_are_taken_in_order(unpairable, chosen):
    """Four players who have all met move down to the residents 5 and 6."""
    met = [*combinations(range(1, 5), 2), *((a, b) for a in unpairable for b in (5, 6))]
    games = games_of(paired([""] * 8, met, scores=[8, 7, 7, 7, 6, 6, 5, 5]))
    assert {min(game) for game in games if game & {5, 6}} == chosen


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("BW", "", "2-1"),  # a mild preference against none
        ("BW", "WBW", "1-2"),  # strong beats mild
        ("BWB", "WWBB", "2-1"),  # absolute beats strong
        ("WBBW", "BWBW", "1-2"),  # the latest difference
        ("BWBW", "WBBW", "2-1"),
        ("BW", "WBBW", "2-1"),  # no difference, so rank decides
        ("WBBW", "BW", "2-1"),
    ],
)
def test_colors_are_allocated_by_article_5(first, second, expected):
    assert paired([first, second]) == round_of(expected)


def test_a_topscorer_needs_more_than_half_of_the_points():
    """1 and 2 both need White. They may meet with 3.5 out of 6, but not with 3."""
    history = ["1=3 2=4", "1=4 2=3", "5=1 6=2", "1H 2H", "6=1 5=2"]
    for last, expected in (("7<1 8=2", round_of("1-2")), ("7=1 8=2", None)):
        tournament = event(8, [*history, last], final=True)
        players = tuple(p if p.id in "12" else replace(p, last_round=6) for p in tournament.players)
        assert solve(replace(tournament, players=players), RULES) == expected


def test_colors_alternate_down_the_first_round():
    assert solve(event(8), RULES) == round_of("1-5 6-2 3-7 8-4")


def test_baku_pairs_group_a_apart_in_the_first_round():
    assert solve(event(10, acceleration="baku"), RULES) == round_of("1-4 5-2 3-6 7-9 10-8")


def test_a_player_absent_from_the_first_round_has_no_number_for_colors():
    tournament = event(6)
    absent = replace(tournament.players[0], byes=((1, PlayerOutcome.ABSENT),))
    tournament = replace(tournament, players=(absent, *tournament.players[1:]))
    assert solve(tournament, RULES) == round_of("2-4 5-3 6U")
