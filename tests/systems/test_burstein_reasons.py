"""What `explain` says of a Burstein round, held to a literal reading of the rules."""

from collections import Counter
from dataclasses import replace
from itertools import combinations

from support.brute_burstein import BursteinField, brute_burstein, plain_index
from support.events import random_event
from support.explaining import explainer_for, round_in
from support.plain_state import plain_field
from support.solving import quick_and_long

from swissopt.solver.explain.reasons import Kind, Verdict
from swissopt.systems.event.rule_sets import checked_pairing
from swissopt.systems.swiss.rounds import round_of


def explained(seeds):
    """Yield events after their seeding rounds, each with its next round and that round's explainer."""
    for seed in seeds:
        event = random_event(seed, (7, 11), played=(4, 4), rules="fide-burstein", prefer_apart=False)
        if pairing := brute_burstein(event):
            yield event, pairing, explainer_for(event, round_of(event, [pairing]))


def profile(field, pairing):
    """A legal round's value on each article in turn, where smaller is better."""
    number = {player.id: n for n, player in enumerate(field.players)}
    partner = {number[a]: number[b] for board in pairing.boards for a, b in (board, board[::-1])}
    if pairing.bye:
        holder = field.players[number[pairing.bye]]
        yield from (("3.1.3", holder.score), ("3.1.4", -len(holder.colors)), ("3.1.5", -number[pairing.bye]))
    scores = sorted({field.players[n].score for n in partner}, reverse=True)
    brackets, floaters = [], set()
    for score in scores:
        bracket = floaters | {n for n in partner if field.players[n].score == score}
        floaters = {n for n in bracket if partner[n] not in bracket}
        brackets.append((bracket, floaters))
    for (bracket, floaters), (_, next_floaters) in zip(brackets, [*brackets[1:], ((), ())], strict=True):
        due = {n: field.players[n].preference[0] for n in bracket - floaters}
        games = {n: partner[n] for n in due}
        yield "games", games
        yield from zip(("C5", "C6"), field.floating(floaters), strict=True)
        yield "C7", field.floating(next_floaters)
        yield "C8", sum(due[n] is not None and due[n] == due[partner[n]] for n in due)
        yield "4.3", [-games.get(n, -1) for n in sorted(bracket)]


def deciding_article(field, best, other):
    """A bracket that has the same games in both rounds decides nothing."""
    is_same = False
    for (article, ours), (_, theirs) in zip(profile(field, best), profile(field, other), strict=True):
        if article == "games":
            is_same = ours == theirs
        elif ours != theirs and not is_same:
            assert ours < theirs
            return article
    return None


def is_possible(field, a, b):
    number = {player.id: n for n, player in enumerate(field.players)}
    rest = frozenset(number.values()) - {number[a], number.get(b)}
    if b is None:
        return field.may_have_bye(number[a]) and field.can_be_paired(rest)
    byes = [{n} for n in rest if field.may_have_bye(n)] if len(rest) % 2 else [set()]
    return field.may_meet(number[a], number[b]) and any(field.can_be_paired(rest - bye) for bye in byes)


@quick_and_long(6, 80)
def test_why_not_cites_the_article_that_decides(seeds):
    seen = Counter()
    for event, pairing, explainer in explained(seeds):
        field = BursteinField(event)
        ids = [player.id for player in field.players] + [None] * bool(pairing.bye)
        for a, b in combinations(ids, 2):
            answer = explainer.why_not(a, b)
            assert (answer.verdict is not Verdict.ILLEGAL) == is_possible(field, a, b)
            if answer.verdict in (Verdict.WORSE, Verdict.LATER):
                assert answer.reason.article == deciding_article(field, pairing, round_in(answer))
                seen[answer.reason.article] += 1
    print(dict(seen))
    assert {"3.1.3", "C5", "C8", "4.3"} <= seen.keys()


@quick_and_long(6, 80)
def test_a_players_reasons_have_their_index_and_lead_to_their_game(seeds):
    for event, pairing, explainer in explained(seeds):
        index = plain_index(event)
        assert explainer.overview().by_the_rules
        for player in (one for board in pairing.boards for one in board):
            why = explainer.why(player)
            steps = {reason.kind: reason for reason in why.reasons}
            place = steps[Kind.PLACE_IN_GROUP].facts
            assert (place["buchholz"], place["sonneborn_berger"]) == index[player]
            assert steps[Kind.MEETS].facts["opponent"] == why.opponent
            assert not {Kind.NOT_BY_THE_RULES, Kind.HALVES} & steps.keys()
        if pairing.bye:
            first, *ahead = (
                r for r in explainer.why(pairing.bye).reasons if r.kind is not Kind.VIRTUAL_POINTS
            )
            assert "chosen before any game" in first.text
            assert (
                sum(reason.text.startswith("The bye cannot go") for reason in ahead)
                >= first.facts["from_last"] - 1
            )


def test_a_seeding_round_is_explained_by_the_dutch_rules_and_says_so():
    event = random_event(3, (10, 10), played=(0, 0), rules="fide-burstein", virtual_points=False)
    event = replace(event, settings=replace(event.settings, rounds=5))
    pairing = checked_pairing(event, plain_field(event))
    reasons = explainer_for(event, round_of(event, [pairing])).why(pairing.boards[0][0]).reasons
    assert reasons[0].text == "The Burstein system pairs its first 2 rounds by the Dutch rules."
    assert Kind.HALVES in {reason.kind for reason in reasons}
