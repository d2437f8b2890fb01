"""Explanations under `us-chess`, for every player of random tournaments, against the plain check."""

import random
import re
from collections import Counter

from support.explaining import explainer_for, round_in
from support.plain_us_chess import Director, played_through
from support.solving import quick_and_long

from swissopt.solver.explain.overview import departures

COLOR_RULES = ("three-in-a-row", "color-equalization", "color-alternation")
SIZE = re.compile(r"differ by (\d+), (inside|beyond) the (\d+)-point limit")


def boards_in(pairing):
    return {frozenset(board) for board in (*pairing.boards, *[(pairing.bye, None)] * bool(pairing.bye))}


def confirm(director, published, game, answer):
    assert (answer.verdict == "paired") == (game in published)
    if answer.verdict == "illegal":
        return
    boards = boards_in(round_in(answer))
    assert game in boards
    assert all(map(director.is_legal, boards))
    ours, theirs = director.harms(published), director.harms(boards)
    if answer.reason.rule in COLOR_RULES:
        kind = COLOR_RULES.index(answer.reason.rule)
        assert theirs[:kind] == ours[:kind]
        assert theirs[kind] > ours[kind]
    if answer.reason.rule == "switch-limit":
        assert theirs < ours
    if "be no better" in answer.reason.text or "are no better" in answer.reason.text:
        assert theirs == ours


def confirm_switches(director, why):
    """Return how many switches a player is told of, having checked the facts of each."""
    switches = [reason for reason in why.reasons if reason.kind == "switch"]
    for switch in switches:
        one, other = (director.event.by_id[player] for player in switch.facts["swapped"])
        assert director.score(one.id) == director.score(other.id)
        if one.rating is None or other.rating is None:
            assert "unrated" in switch.text
        else:
            assert f"({one.rating}) and {other.name} ({other.rating})" in switch.text
            assert f"differ by {abs(one.rating - other.rating)}," in switch.text
        assert switch.facts["clashes"]
        for a, b in switch.facts["clashes"]:
            assert director.due(a) == director.due(b)
            names = " and ".join(director.event.by_id[player].name for player in (a, b))
            color = {"W": "White", "B": "Black"}[director.due(a)]
            assert f"{names} would meet, but are both due {color}." in switch.text
    assert not switches or switches[-1].facts["opponent"] == why.opponent
    return len(switches)


@quick_and_long(14, 80)
def test_every_player_gets_a_true_answer(seeds):
    cited = Counter()
    for seed in seeds:
        dice = random.Random(seed)
        for event, round_ in played_through(seed, (5, 13)):
            print(seed, round_.number)  # shown on a failure
            director, explainer = Director(event), explainer_for(event, round_)
            published = boards_in(explainer.published)
            assert {caveat.rule for caveat in explainer.caveats} <= {"acceleration"}
            assert all(found.cause.text for found in departures(explainer.opponents, None))
            for player in director.players:
                other = dice.choice([p for p in director.rank if p != player])
                answer = explainer.why_not(player, other)
                confirm(director, published, frozenset((player, other)), answer)
                why = explainer.why(player)
                cited["confirmed switches"] += confirm_switches(director, why)
                for reason in (*why.reasons, answer.reason):
                    cited[reason.rule] += 1
                    for value, side, limit in SIZE.findall(reason.text):
                        assert (int(value) <= int(limit)) == (side == "inside")
    assert cited["confirmed switches"]
    assert cited.keys() >= {"color-switch", "switch-limit", "odd-player", "bye-choice", "team-mates"}
