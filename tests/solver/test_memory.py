"""Suppositions that share what they work out give the answers of those that share nothing."""

import random
from dataclasses import replace

import pytest
from support.events import random_event

from swissopt.models.errors import NoLegalPairingError
from swissopt.models.features import position_of
from swissopt.solver import memory
from swissopt.solver.bitsets import members
from swissopt.solver.explain.switched import inquiry_of
from swissopt.solver.search.model import CountModel
from swissopt.systems.event.rule_sets import rule_set


def crowded_position(seed):
    """Most of the top players belong to one school, so that many suppositions are alike."""
    position = position_of(random_event(seed, (26, 36), played=(2, 3), keep_apart=False))
    dice, players = random.Random(seed), position.players
    leaders = sorted(players, key=lambda player: -player.score)[: len(players) // 2]
    return replace(position, keep_apart=(frozenset(one.id for one in leaders if dice.random() < 0.8),))


def answers(position, rules, remembers):
    inquiry = inquiry_of(position, rule_set(rules))
    if not remembers:
        inquiry.field.memory = None
    try:
        best, found = inquiry.best, []
    except NoLegalPairingError:
        return []
    for group in inquiry.field.score_groups:
        for player in [one for one in members(group) if best[one] >= group.bit_length()][:3]:
            answer = inquiry.what_if(player, (1 << group.bit_length()) - 1 ^ 1 << player)
            difference = answer.difference and (answer.difference.criterion.name, *answer.difference[2:])
            found.append((answer.verdict, dict(answer.round or {}), difference, answer.conflict))
    return found


@pytest.mark.parametrize("rules", ["fide-dutch", "club", "us-chess", "matching-dutch"])
@pytest.mark.parametrize(
    "seeds", [range(3), pytest.param(range(3, 80), marks=pytest.mark.long)], ids=["quick", "long"]
)
def test_a_memory_spares_solves_and_changes_no_answer(rules, seeds, monkeypatch):
    solves, minimize, counts = [], CountModel.minimize, {True: 0, False: 0}
    monkeypatch.setattr(CountModel, "minimize", lambda *given: solves.append(1) or minimize(*given))
    for seed in seeds:
        found = {}
        for remembers in counts:
            solves.clear()
            found[remembers] = answers(crowded_position(seed), rules, remembers)
            counts[remembers] += len(solves)
        assert found[True] == found[False], seed
    assert counts[True] < counts[False]


def test_a_full_memory_starts_afresh(monkeypatch):
    monkeypatch.setattr(memory, "_ROOM", 10)
    kept, worked_out = memory.Memory(), []
    for question in "aabbcca":
        assert (
            kept.recall(question, 6, lambda q=question: worked_out.append(q) or q.upper()) == question.upper()
        )
    assert worked_out == list("abca")
