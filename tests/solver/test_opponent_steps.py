"""The steps from a player to their opponent: each is true, they leave nobody out, and they arrive."""

from collections import Counter
from dataclasses import replace
from itertools import count, islice

import pytest
from support.brute_steps import StepChecker
from support.brute_verdicts import BruteJudge
from support.events import random_event
from support.explaining import explainer_for
from support.shared import SHARED, needs_shared
from support.solving import quick_and_long, solve

from swissopt.formats.trf import read_trf
from swissopt.models.players import Player
from swissopt.models.settings import KeepApart, Settings
from swissopt.models.tournament import Tournament
from swissopt.systems.event.rule_sets import round_of

EVENTS = (
    "rebuilt-swar-club-2026",
    "converted-austria-u18-2026",
    "rebuilt-budapest-a-2026",
    "rebuilt-aeroflot-2026",
    "rebuilt-prague-2026",
)


def accounted_for(steps):
    """The players whom the steps say to be in the way."""
    ids = set()
    for step in steps:
        ids.update(step.facts.get("others", ()), step.facts.get("supposed", {}).get("others", ()))
        ids.update(game[0] for game in step.facts.get("games", ()))
        ids.update(step.players if step.kind == "barred" else ())
    return ids


@pytest.mark.parametrize("rules", ["club", "fide-dutch"])
@quick_and_long(60, 1000)
def test_brute_force_confirms_every_step(rules, seeds):
    kinds = Counter()
    judges = (BruteJudge(random_event(seed, (4, 10), rules=rules)) for seed in count())
    for brute in islice((judge for judge in judges if judge.rounds), len(seeds)):
        print(brute.tournament.settings.name)  # shown on a failure
        explainer = explainer_for(brute.tournament, round_of(brute.tournament, [brute.pairing(brute.best)]))
        for player in (one for game in brute.best if brute.bye not in game for one in game):
            checker, steps = StepChecker(brute, player), explainer.opponents.reasons(player)
            for step in steps:
                checker.check(step)
                kinds[step.kind] += 1
            assert (steps[0].kind, steps[-1].kind) == ("place-in-group", "meets")
            if player in checker.inside:
                line = [one for one in checker.inside if (one in checker.top) != (player in checker.top)]
                passed = [one for one in line if checker.natural[player] <= one < checker.partner[player]]
                assert {brute.ids[one] for one in passed} <= accounted_for(steps)
                opponent = checker.partner[player]
                skipped = [one for one in checker.inside if checker.natural[one] in line]
                skipped = [one for one in skipped if checker.natural[opponent] < one < player]
                assert {brute.ids[one] for one in skipped} <= accounted_for(steps)
    assert kinds.keys() >= {"barred", "avoided", "worse", "moved-down", "left-over", "shifted", "still-free"}


@pytest.mark.parametrize("rules", ["club", "fide-dutch", "us-chess"])
def test_team_mates_are_named_with_their_school_to_all_whom_they_shift(rules):
    schools = {"Ann": "Lincoln", "Bo": "Adams", "Cy": "Lincoln", "Di": "Grant"}
    players = tuple(
        Player(str(n), name, rating=2000 - n, club=school)
        for n, (name, school) in enumerate(schools.items(), start=1)
    )
    ban = KeepApart(column="club", strict=False)
    event = Tournament(Settings(name="Schools", rounds=3, rules=rules, keep_apart=(ban,)), players)
    explainer = explainer_for(event, round_of(event, [solve(event, rules)]))
    for player in players:
        told = " ".join(step.text for step in explainer.why(player.id).reasons if not step.detail)
        assert "are both from Lincoln." in told


def check_round(event, number):
    """Pair a round of a real event afresh, and follow every player's steps to their end."""
    before = replace(event, rounds=event.rounds[: number - 1])
    round_ = round_of(before, [solve(before, event.settings.rules)])
    explainer = explainer_for(before, round_)
    for player in explainer.inquiry.field.players:
        why = explainer.why(player.id)
        steps = explainer.opponents.reasons(explainer.inquiry.field.number[player.id])
        last = [step for step in steps if not step.detail][-1]
        assert last in why.reasons
        assert last.facts["opponent"] == why.opponent, (number, player.id)
        assert why.opponent is None or event.by_id[why.opponent].name in last.text
        assert not any("rules try" in step.text for step in steps)


def real_event(name, rules):
    event = read_trf(SHARED / "corpus" / "real" / f"{name}.trf", lambda warning: None)
    return replace(event, settings=replace(event.settings, rules=rules))


@needs_shared
@pytest.mark.parametrize("rules", ["club", "fide-dutch", "us-chess", "matching-burstein", "matching-monrad"])
def test_the_steps_of_a_real_round_end_at_the_opponent(rules):
    check_round(real_event(EVENTS[1], rules), 5)


@needs_shared
@pytest.mark.long
@pytest.mark.parametrize("rules", ["club", "fide-dutch", "us-chess"])
@pytest.mark.parametrize("name", EVENTS)
def test_the_steps_of_every_real_round_end_at_the_opponent(name, rules):
    event = real_event(name, rules)
    for round_ in event.rounds:
        check_round(event, round_.number)
