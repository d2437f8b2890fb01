"""The oracles for the club rules, against the rules' examples, each other and the validator."""

import random
from dataclasses import replace

import pytest
from support.blossom_club import blossom_club
from support.brute_club import ClubField, brute_club
from support.events import random_event
from support.plain_state import MILD, STRONG, Plain, plain_field
from support.validating import validate_round

from swissopt.models.players import Player
from swissopt.models.rounds import Bye, Color, Game, Result, Round
from swissopt.models.settings import Settings
from swissopt.models.tournament import Tournament

oracles = pytest.mark.parametrize("oracle", [brute_club, blossom_club])


def event(size, *rounds, unrated=()):
    """Players 1 to `size` after rounds of drawn games. Higher numbers are opponents who have left."""
    most = max([size, *(n for games in rounds for game in games for n in game)])
    players = tuple(
        Player(
            str(n), f"P{n}", None if n in unrated else 2500 - n, last_round=len(rounds) if n > size else None
        )
        for n in range(1, most + 1)
    )
    past = tuple(
        Round(number, tuple(Game(n, str(w), str(b), Result.DRAW) for n, (w, b) in enumerate(games, start=1)))
        for number, games in enumerate(rounds, start=1)
    )
    return Tournament(Settings(first_color=Color.WHITE), players, past)


def text(pairing):
    return " ".join(f"{white}-{black}" for white, black in pairing.boards)


def as_round(tournament, pairing):
    games = tuple(Game(n, *board) for n, board in enumerate(pairing.boards, start=1))
    return Round(len(tournament.rounds) + 1, games, (Bye(pairing.bye),) if pairing.bye else ())


def test_first_round_is_top_half_against_bottom_half():
    assert text(brute_club(event(12))) == "1-7 8-2 3-9 10-4 5-11 12-6"
    assert text(blossom_club(event(16))) == "1-9 10-2 3-11 12-4 5-13 14-6 7-15 16-8"


@oracles
def test_the_bye_passes_over_protected_players(oracle):
    late = event(7)
    late = replace(late, players=(*late.players[:6], replace(late.players[6], late=True)))
    for tournament in (event(7, unrated=[7]), late):
        pairing = oracle(tournament)
        assert (text(pairing), pairing.bye) == ("1-4 5-2 3-7", "6")
    assert oracle(event(7, unrated=range(1, 8))).bye == "7"


@oracles
def test_a_transposition_grants_all_four_colors(oracle):
    assert text(oracle(event(4, [(5, 1), (2, 6), (7, 3), (4, 8)]))) == "1-4 3-2"


@oracles
def test_an_exchange_when_no_transposition_is_legal(oracle):
    tournament = event(
        4, [(3, 1), (2, 5), (4, 6)], [(1, 4), (6, 2), (5, 3)], [(7, 1), (2, 8), (3, 6), (4, 5)]
    )
    assert text(oracle(tournament)) == "1-2 4-3"


@oracles
def test_a_dead_end_has_no_pairing(oracle):
    assert oracle(event(2, [(1, 2)])) is None


def test_equalizing_outranks_alternating():
    assert Plain("1", 1, None, colors="WWB").preference == ("B", STRONG)
    assert Plain("1", 1, None, colors="BWBW").preference == ("B", MILD)


def test_brute_force_and_blossom_agree_on_legal_rounds():
    dead_ends = 0
    for seed in range(500):
        tournament = random_event(seed, (2, 12))
        pairing = brute_club(tournament)
        assert blossom_club(tournament) == pairing, seed
        if pairing is None:
            dead_ends += 1
        else:
            round_ = as_round(tournament, pairing)
            assert validate_round(tournament, round_, plain_field(tournament)) == [], seed
    assert 25 < dead_ends < 200


def test_the_validator_rejects_exactly_the_illegal_rounds():
    verdicts = []
    for seed in range(600):
        tournament = random_event(seed, (2, 10))
        field = ClubField(tournament)
        order = random.Random(seed).sample(field.ranks, len(field.ranks))
        bye = order.pop() if len(order) % 2 else None
        pairs = [tuple(sorted(order[n : n + 2])) for n in range(0, len(order), 2)]
        legal = field.legal.issuperset(pairs) and bye in (None, *field.may_have_bye)
        round_ = as_round(tournament, field.pairing(pairs, bye))
        assert (validate_round(tournament, round_, plain_field(tournament)) == []) == legal, seed
        verdicts.append(legal)
    assert 100 < sum(verdicts) < 500
