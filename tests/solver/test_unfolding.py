"""A supposed round that is solved bracket by bracket gives the answers of one that is solved in full."""

import random
from dataclasses import replace

import pytest
from support.events import random_event

from swissopt.models.errors import NoLegalPairingError
from swissopt.models.features import position_of
from swissopt.solver.bitsets import members
from swissopt.solver.explain import inquiry as inquiries
from swissopt.solver.explain.switched import causes_of, opponents_of
from swissopt.solver.explain.unfolding import UnfoldingRound
from swissopt.solver.rules.dutch.brackets import BracketByBracket
from swissopt.systems.event.rule_sets import rule_set

DUTCH = rule_set("fide-dutch")


def reasons_of(event, wording_only=False):
    """Every player's reasons, and the whole rounds of a few why-nots."""
    inquiry = inquiries.Inquiry(position_of(event), DUTCH)
    inquiry.wording_only = wording_only
    causes, players = causes_of(inquiry, event), range(len(inquiry.field.players))
    opponents, dice = opponents_of(causes), random.Random(0)
    reasons = [reason for player in players for reason in opponents.reasons(player)]
    rounds = []
    for _ in range(4):
        game = tuple(sorted(dice.sample(sorted(inquiry.legal), 2)))
        answer = inquiry.why_not(*game)
        if answer.difference or answer.conflict:
            cause = causes.of(answer, game)
            reasons.append(cause.told(opponents.against(answer, cause, game)))
        rounds.append(dict(answer.round or {}))
    return reasons, rounds


def solve_in_full(patch):
    patch.setattr(inquiries, "unfolds", lambda rules: False)
    patch.setattr(inquiries, "Memory", lambda: None)


def wording(reasons):
    return [(reason.rule, reason.article, str(reason.message), reason.detail) for reason in reasons]


@pytest.mark.parametrize(
    "seeds", [range(14), pytest.param(range(14, 400), marks=pytest.mark.long)], ids=["quick", "long"]
)
def test_reasons_and_rounds_are_those_of_full_solves(seeds, monkeypatch):
    compared = 0
    for seed in seeds:
        event = random_event(seed, (8, 40))
        try:
            reasons, rounds = reasons_of(event)
        except NoLegalPairingError:
            continue
        worded, _ = reasons_of(event, wording_only=True)
        with monkeypatch.context() as patch:
            solve_in_full(patch)
            expected, expected_rounds = reasons_of(event)
        assert (reasons, rounds) == (expected, expected_rounds), seed
        assert wording(worded) == wording(expected), seed
        compared += 1
    assert compared > len(seeds) // 2


def test_a_supposition_solves_only_the_brackets_near_it(monkeypatch):
    inquiry = inquiries.Inquiry(position_of(random_event(1, (200, 200), played=(6, 6))), DUTCH)
    best, groups, solved = inquiry.best, inquiry.field.score_groups, []
    group = groups[len(groups) // 2]
    within = [player for player in members(group) if group >> best[player] & 1]
    other = next(p for p in within if inquiry.legal[within[0]] >> p & 1 and p != best[within[0]])
    pairer = BracketByBracket.pairer

    def counting(*given):
        pair = pairer(*given)
        return lambda bracket: solved.append(pair(bracket))

    monkeypatch.setattr(BracketByBracket, "pairer", counting)
    assert inquiry.why_not(within[0], other).difference
    assert 0 < len(solved) <= 3 < len(groups) // 2


def crowded_inquiry(seed):
    """A round in which most of the top players belong to one school, and so must move down."""
    position = position_of(random_event(seed, (26, 36), played=(2, 4), keep_apart=False))
    dice, players = random.Random(seed), position.players
    leaders = sorted(players, key=lambda player: -player.score)[: len(players) // 2]
    school = frozenset(player.id for player in leaders if dice.random() < 0.8)
    return inquiries.Inquiry(replace(position, keep_apart=(school,)), DUTCH)


def rounds_with_a_downfloater_staying(inquiry):
    best, rounds = inquiry.best, []
    for group in inquiry.field.score_groups[1:]:
        for player in [p for p in members(group) if best[p] >= group.bit_length()][:2]:
            answer = inquiry.what_if(player, group ^ 1 << player)
            rounds.append((answer.verdict, dict(answer.round or {})))
    return rounds


@pytest.mark.parametrize(
    "seeds", [range(6), pytest.param(range(6, 150), marks=pytest.mark.long)], ids=["quick", "long"]
)
def test_a_crowded_bracket_is_kept_only_where_a_full_solve_keeps_it(seeds, monkeypatch):
    keeps, kept = UnfoldingRound._keeps, []
    monkeypatch.setattr(UnfoldingRound, "_keeps", lambda *given: kept.append(keeps(*given)) or kept[-1])
    for seed in seeds:
        try:
            rounds = rounds_with_a_downfloater_staying(crowded_inquiry(seed))
        except NoLegalPairingError:
            continue
        with monkeypatch.context() as patch:
            solve_in_full(patch)
            assert rounds == rounds_with_a_downfloater_staying(crowded_inquiry(seed)), seed
    assert any(kept)
