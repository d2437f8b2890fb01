"""Every verdict, deciding rule, alternative round, conflict and way out, against brute force."""

import random
from collections import Counter
from itertools import combinations, count, islice

import pytest
from support.brute_verdicts import CHEAPEST_FIRST, BruteJudge
from support.events import random_event
from support.explaining import explainer_for, round_in
from support.solving import quick_and_long

from swissopt.models.features import position_of
from swissopt.solver import ways_out as ways_out_module
from swissopt.solver.bitsets import members
from swissopt.solver.explain.inquiry import Inquiry
from swissopt.solver.ways_out import ways_out
from swissopt.systems.event.rule_sets import round_of, rule_set

pytestmark = pytest.mark.parametrize("rules", ["club", "fide-dutch"])

COLOR_RULES = ("first-color", "color-alternation", "color-equalization", "absolute-color")  # by strength


def positions(rules, seeds, pairable=True, **options):
    """One position for each seed, passing over those of the other kind."""
    judges = (BruteJudge(random_event(seed, (4, 10), rules=rules, **options)) for seed in count())
    for brute in islice((b for b in judges if bool(b.rounds) == pairable), len(seeds)):
        name = brute.tournament.settings.name
        print(name)  # shown on a failure
        yield brute, random.Random(name)


def explainer_of(brute, round_):
    return explainer_for(brute.tournament, round_of(brute.tournament, [brute.pairing(round_)]))


def confirm_conflict(brute, conflict, games=None):
    """Return the rules in a conflict, having checked that it is true, enough and minimal."""
    facts = [(f.constraint.name, members(f.players), f.pool and f.pool[0].upper()) for f in conflict.facts]
    assert all(brute.is_true(*fact) for fact in facts)
    assert not brute.leave_a_round(facts, games)
    for n in range(len(facts)):
        assert brute.leave_a_round(facts[:n] + facts[n + 1 :], games)
    if shortage := conflict.shortage:
        # Odd sets that outnumber their only outside opponents cannot all be paired.
        assert len(shortage.odd_sets) > shortage.scarce.bit_count()
        asked = set(*games) if games and len(games) == 1 else set()
        for odd in shortage.odd_sets:
            assert odd.bit_count() % 2
            outside = set(brute.seats) - set(members(odd | shortage.scarce)) - asked
            escapes = {(min(a, b), max(a, b)) for a in members(odd) for b in outside} & brute.legal
            if games and len(games) > 1:
                (player,) = set.intersection(*map(set, games))
                escapes = {game for game in escapes if player not in game or game in games}
            assert not escapes
    return {rule for rule, _, _ in facts}


def confirm_answer(brute, answer, games):
    """Return the rules that may be cited for the answer to "why none of these games?"."""
    verdict, rule, other = brute.what_if(games)
    assert answer.verdict == verdict, games
    if other is None:
        return confirm_conflict(brute, answer.conflict, games)
    assert {(a, b) for a, b in answer.round.items() if a < b} == other, games
    assert (answer.difference and answer.difference.criterion.name) == rule, games
    return {rule}


@quick_and_long(30, 1000)
def test_why_not_a_game_or_the_bye(rules, seeds):
    verdicts = Counter()
    for brute, rng in positions(rules, seeds):
        explainer = explainer_of(brute, brute.best)
        games = list(combinations(brute.field.ranks, 2))
        # Most games are plainly illegal or plainly worse, so the close ones are sought out.
        close = [
            g for g in games if g in brute.legal and brute.field.group[g[1]] - brute.field.group[g[0]] < 2
        ]
        asked = rng.sample(games, min(2, len(games))) + rng.sample(close, min(3, len(close)))
        if None in brute.ids:
            asked += [(a, brute.bye) for a in rng.sample(brute.field.ranks, 2)]
        else:
            assert explainer.why_not(rng.choice(brute.ids), None).verdict == "illegal"
        for a, b in asked:
            verdict, _, other = brute.what_if({(a, b)})
            one, two = (b, a) if b != brute.bye and rng.random() < 0.5 else (a, b)
            answer = explainer.why_not(brute.ids[one], brute.ids[two])
            assert answer.verdict == verdict
            assert (answer.reason.rule or None) in confirm_answer(
                brute, explainer.inquiry.why_not(a, b), {(a, b)}
            )
            assert round_in(answer) == (other and brute.pairing(other))
            assert {brute.game(*board) for board in answer.moved} == {
                game for game in (other or brute.best) - brute.best if brute.bye not in game
            }
            assert bool(answer.facts) == (verdict == "illegal")
            verdicts[verdict] += 1
    assert verdicts.keys() == {"paired", "illegal", "worse", "later"}


@quick_and_long(30, 1000)
def test_a_proposed_round(rules, seeds):
    verdicts = Counter()
    for brute, rng in positions(rules, seeds):
        explainer = explainer_of(brute, brute.best)
        near = [round_ for round_ in brute.rounds if len(round_ - brute.best) == 2]
        seats = rng.sample(brute.seats, len(brute.seats))
        any_at_all = frozenset(tuple(sorted(seats[n : n + 2])) for n in range(0, len(seats), 2))
        for other in [brute.best, any_at_all, rng.choice(brute.rounds), *rng.sample(near, min(3, len(near)))]:
            answer = explainer.judge(round_of(brute.tournament, [brute.pairing(other)]))
            if other <= brute.legal:
                assert (answer.verdict, answer.reason.rule or None) == brute.judge(other), other
                assert round_in(answer) == brute.pairing(other)
            else:
                assert answer.verdict == "illegal"
                assert answer.facts
            verdicts[answer.verdict] += 1
    assert verdicts.keys() == {"paired", "illegal", "worse", "later"}


def rules_of_standing(brute, player, opponent):
    """The rules that describe where a player stands, for the reasons that need no solve."""
    field = brute.field
    if opponent == brute.bye:
        barred = any(below not in field.may_have_bye for below in field.ranks[player + 1 :])
        return {"bye-score" if brute.dutch else "bye-choice"} | ({"one-bye"} if barred else set())
    strength = max(field.preference[player][1], field.preference[opponent][1])
    return {COLOR_RULES[strength]}


@quick_and_long(20, 1000)
def test_every_cause_given_to_a_player_is_confirmed(rules, seeds, monkeypatch):
    questions, what_if, causes = [], Inquiry.what_if, 0

    def noted(inquiry, player, opponents):
        games = frozenset((min(player, b), max(player, b)) for b in members(opponents))
        questions.append((games, what_if(inquiry, player, opponents)))
        return questions[-1][1]

    monkeypatch.setattr(Inquiry, "what_if", noted)
    for brute, rng in positions(rules, seeds):
        # One round in four is not the rules' own, as after an import.
        published = rng.choice(brute.rounds) if rng.random() < 0.25 else brute.best
        explainer, confirmed = explainer_of(brute, published), {}
        whites = {white for white, _ in brute.pairing(published).boards}
        for player_id in brute.tournament.by_id:
            questions.clear()
            why = explainer.why(player_id)
            cited = [reason.rule for reason in why.reasons]
            assert all(reason.text for reason in why.reasons)
            if player_id not in brute.ids:
                assert (why.opponent, why.color, cited) == (None, None, ["not-in-round"])
                continue
            player = brute.ids.index(player_id)
            (opponent,) = (sum(game) - player for game in published if player in game)
            assert why.opponent == brute.ids[opponent]
            assert why.color == (why.opponent and ("white" if player_id in whites else "black"))
            assert ("not-by-the-rules" in cited) == (published != brute.best)
            proven = set()
            for games, answer in questions:
                if games not in confirmed:
                    confirmed[games] = confirm_answer(brute, answer, games)
                proven |= confirmed[games]
            # The steps toward an opponent are checked one by one in test_opponent_steps.py.
            told = explainer.opponents.reasons(player) if opponent != brute.bye else []
            rest = {reason.rule for reason in why.reasons if reason not in told}
            circumstances = {"not-by-the-rules", "withdrawal", "acceleration"}
            assert rest - circumstances <= proven | rules_of_standing(brute, player, opponent)
            causes += bool(proven & set(cited))
    assert causes > len(seeds)


@quick_and_long(40, 1000)
def test_a_dead_end_has_a_minimal_conflict_and_the_fewest_breaches(rules, seeds, monkeypatch):
    offered = set()
    for brute, _ in positions(rules, seeds, pairable=False):
        position = position_of(brute.tournament)
        confirm_conflict(brute, Inquiry(position, rule_set(rules)).dead_end())
        expected = brute.ways_out()
        ranked = sorted(expected, key=lambda way: sorted(map(CHEAPEST_FIRST.index, way), reverse=True))
        for most in (60, 0):  # large fields take another path
            monkeypatch.setattr(ways_out_module, "_MOST_PLAYERS", most)
            ways = ways_out(position, rule_set(rules))
            assert [{constraint.name for constraint in way.constraints} for way in ways] == ranked
            for waived, way in zip(ranked, ways, strict=True):
                assert {brute.game(*board) for board in way.boards} in expected[waived], (most, waived)
        offered.update(*ranked)
    assert offered == set(CHEAPEST_FIRST)
