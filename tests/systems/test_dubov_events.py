"""Dubov in use: its reasons are true, and it works in an event, a TRF and the engine."""

import re
from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest
from support.brute_dubov import brute_dubov
from support.events import random_event
from support.solving import quick_and_long, solve
from support.validating import validate_board

from swissopt.formats.trf import format_trf, parse_trf
from swissopt.models.features import position_of
from swissopt.models.players import Player
from swissopt.models.rounds import Color, Game, Result, Round
from swissopt.models.sections import sections_of
from swissopt.models.settings import Settings
from swissopt.models.tournament import Tournament
from swissopt.solver.explain.reasons import Kind, Verdict
from swissopt.systems.event.rule_sets import round_of
from swissopt.systems.explainer import Background
from swissopt.systems.registry import system_named

NAMES = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]


def event(size, *rounds, **settings):
    """Each round lists its games by initials with White first, as in "A>E F=B"."""
    results = {">": Result.WHITE_WINS, "=": Result.DRAW, "<": Result.BLACK_WINS}
    players = tuple(Player(name[0], name, 2200 - 100 * n) for n, name in enumerate(NAMES[:size]))
    played = tuple(
        Round(number, tuple(Game(n, w, b, results[r]) for n, (w, r, b) in enumerate(games.split(), start=1)))
        for number, games in enumerate(rounds, start=1)
    )
    settings = {"rules": "fide-dubov", "rounds": 5, "first_color": Color.WHITE} | settings
    return Tournament(Settings(**settings), players, played)


def explainer(before):
    (section,) = sections_of(before)
    round_ = round_of(before, [solve(before, "fide-dubov")])
    return system_named("fide-dubov").explainer(section, round_, Background())


def test_an_upfloater_is_told_why_a_higher_seed_was_not_pulled_up():
    """Ann, Bob and Cy lead, and two of them are due Black. Di has met Ann, and is due White."""
    why = explainer(event(6, "A>D E<B C>F")).why("D")
    told = " ".join(reason.text for reason in why.reasons)
    assert "where 3 players with that score" in told and "odd number, so Di" in told
    assert "is next in line" in told and "(ARO)" in told


def test_a_later_opponent_is_told_by_the_order_of_averages():
    """Bob's opponent was rated higher than Di's, so Di chooses first and gets the top seed."""
    answer = explainer(event(8, "A>E F<B C>G H<D")).why_not("A", "B")
    assert (answer.verdict, answer.reason.article) == (Verdict.LATER, "4.4")
    assert answer.reason.facts == {"player": "D", "got": "A", "instead": "C"}


def _outcome(before, games):
    """The counts behind C5 and C7 for each bracket's score, from the boards alone."""
    state = {player.id: player for player in position_of(before).players}
    counts = {"C5": Counter(), "C7": Counter()}
    for game in games:
        a, b = state[game.white], state[game.black]
        seeks = {one.preference.color or Color.BLACK for one in (a, b)}
        counts["C5"][max(a.score, b.score)] += a.score != b.score
        counts["C7"][max(a.score, b.score)] += len(seeks) == 1
    return state, counts


@quick_and_long(5, 150)
def test_every_answer_agrees_with_the_boards(seeds):
    """Each step names what the round shows, and each cost can be counted on the supposed boards."""
    seen = Counter()
    for seed in seeds:
        before = random_event(seed, (7, 10), played=(0, 5), rules="fide-dubov", unrated=False)
        if (pairing := brute_dubov(before)) is None:
            continue
        asked = explainer(before)
        state, real = _outcome(before, asked.round.games)
        partner = dict(pairing.boards) | {black: white for white, black in pairing.boards}
        for player in state:
            for step in asked.why(player).reasons:
                seen[step.kind] += 1
                assert "{" not in step.text
                if step.kind is Kind.MEETS:
                    assert step.facts["opponent"] == partner[player], seed
                for one in step.facts.get("upfloaters", ()):
                    assert state[one].score < state[partner[one]].score, seed
                for one, taker in step.facts.get("games", ()):
                    assert partner[one] == taker, seed
        for a, b in combinations(state, 2):
            answer = asked.why_not(a, b)
            seen[answer.verdict] += 1
            assert (answer.verdict is Verdict.PAIRED) == (partner.get(a) == b), seed
            if answer.reason.article in real and answer.verdict is Verdict.WORSE:
                facts, rule = answer.reason.facts, answer.reason.article
                score = max(state[one].score for one in facts["game"])
                supposed = _outcome(before, answer.games)[1]
                assert facts["cost"] == supposed[rule][score] > real[rule][score] == facts["least_cost"], seed
        assert asked.overview().by_the_rules
    assert all(seen[key] for key in (*Verdict, Kind.PULLED_UP, Kind.TURN))


def test_the_final_round_has_no_exception_for_topscorers():
    past = ("A>C B>D", "A>D B>C")
    assert validate_board(event(4, *past, rounds=3, rules="fide-dutch"), "A", "B") == []
    assert list(map(str, validate_board(event(4, *past, rounds=3), "A", "B"))) == [
        "Ann and Bob must both have Black."
    ]


@pytest.mark.parametrize("record", ["192 FIDE_DUBOV", "092 Individual: Swiss (Dubov)"])
def test_a_trf_names_the_system_both_ways(record):
    text = format_trf(event(6, "A>D E<B C>F"))
    assert "192 FIDE_DUBOV" in text
    text = re.sub(r"(?m)^092.*\n", "", text).replace("192 FIDE_DUBOV", record)
    assert parse_trf(text, "event.trf", lambda _: None).settings.rules == "fide-dubov"


def test_an_open_length_is_warned_of():
    system, open_ended = system_named("fide-dubov"), event(6, "A>D E<B C>F", rounds=None)
    assert "limit for 2 rounds" in str(system.coming_notes(sections_of(open_ended)[0])[0])
    assert system.coming_notes(sections_of(replace(open_ended, rounds=()))[0]) == []
