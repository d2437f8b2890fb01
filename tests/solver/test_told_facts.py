"""What an answer says of colors and of bans, against the games and the entry list themselves."""

import re
from collections import Counter

import pytest
from support.events import random_event
from support.explaining import explainer_for
from support.solving import quick_and_long

from swissopt.models.errors import NoLegalPairingError
from swissopt.models.players import Player
from swissopt.models.settings import KeepApart, Settings
from swissopt.models.tournament import Tournament
from swissopt.systems.event.planning import plan_round


def played_colors(event, player):
    return {
        round_.number: "White" if game.white == player else "Black"
        for round_ in event.rounds
        for game in round_.games
        if player in (game.white, game.black) and game.result.outcomes[0].played
    }


def confirm_color(event, why, text):
    """Yield the kind of each claim to a color that two were due, having checked it."""
    due = re.search(r"is due (\w+) too", text)[1].lower()
    winner, loser = (why.player, why.opponent)[:: 1 if why.color == due else -1]
    own, theirs = played_colors(event, winner), played_colors(event, loser)
    name = event.by_id[winner].name
    if found := re.search(rf"last differed in round (\d+), when {name} had (\w+)\.", text):
        number = int(found[1])
        assert own[number] == found[2] != theirs.get(number)
        later = [[color for n, color in colors.items() if n > number] for colors in (own, theirs)]
        assert later[0] == later[1]
        yield "round"
    if found := re.search(r"in round (\d+), when .* had (\w+) and .* did not play", text):
        assert (own.get(int(found[1])), theirs[int(found[1])]) == (None, found[2])
        yield "gap"
    if found := re.search(r"where .* had (\w+) in round (\d+) and .* had (\w+) in round (\d+)", text):
        assert (own[int(found[2])], theirs[int(found[4])]) == (found[1], found[3])
        yield "games"
    if found := re.search(r"with (\d+) Whites? and (\d+) Blacks? against (\d+) Whites? and (\d+) B", text):
        counts = [list(colors.values()).count(c) for colors in (own, theirs) for c in ("White", "Black")]
        assert list(map(int, found.groups())) == counts
        assert abs(counts[0] - counts[1]) > abs(counts[2] - counts[3])
        yield "balance"
    if found := re.search(rf"{name} has the stronger claim, after (\w+) twice running", text):
        assert list(own.values())[-2:] == [found[1]] * 2
        yield "run"
    if f"{name} is seeded higher" in text:
        seeding = [player.id for player in event.seeding]
        assert seeding.index(winner) < seeding.index(loser)
        yield "seed"
    if f"{name} has more points" in text:
        yield "points"


@pytest.mark.parametrize("rules", ["club", "fide-dutch", "us-chess"])
@quick_and_long(40, 1000)
def test_a_color_that_both_were_due_is_decided_by_a_true_fact(rules, seeds):
    seen = Counter()
    for seed in seeds:
        event = random_event(seed, (6, 10), rules=rules)
        try:
            explainer = explainer_for(event, plan_round(event).round)
        except NoLegalPairingError:
            continue
        for why in map(explainer.why, event.by_id):
            for text in (r.text for r in why.reasons if r.kind == "color" and " too." in r.text):
                (kind,) = confirm_color(event, why, text)
                seen[kind] += 1
    assert seen.keys() >= {"round", "balance", "seed"}


@pytest.mark.parametrize(
    ("bans", "said"),
    [
        ([KeepApart(column="club")], "Ida and Tom are both from Oak Hill."),
        ([KeepApart(column="tags")], "Ida and Tom have the same entry under tags: twins."),
        ([KeepApart(players=("1", "3"))], "The director keeps Ida and Tom apart."),
        (
            [KeepApart(column="club", first_round=2), KeepApart(players=("1", "3"))],
            "The director keeps Ida and Tom apart.",
        ),
    ],
)
def test_a_ban_names_only_the_column_that_it_reads_in_this_round(bans, said):
    players = (
        Player("1", "Ida", 1800, club="Oak Hill", tags=("girls", "twins")),
        Player("2", "Max", 1700),
        Player("3", "Tom", 1600, club="oak hill", tags=("twins",)),
        Player("4", "Uma", 1500),
    )
    event = Tournament(settings=Settings(keep_apart=tuple(bans)), players=players)
    text = explainer_for(event, plan_round(event).round).why_not("1", "3").reason.text
    assert said in text
    assert ("Oak Hill" in text, "twins" in text) == ("Oak Hill" in said, "twins" in said)


@pytest.mark.parametrize("rules", ["club", "us-chess"])
def test_both_team_mates_are_told_of_their_school(rules):
    schools = ["Oak Hill", "Elm Park", "Oak Hill", "Ash Lane"]
    players = tuple(Player(str(n), f"P{n}", 1800 - n, club=club) for n, club in enumerate(schools, start=1))
    settings = Settings(rules=rules, keep_apart=(KeepApart(column="club", strict=False),))
    event = Tournament(settings=settings, players=players)
    explainer = explainer_for(event, plan_round(event).round)
    for player in ("1", "3"):
        aloud = " ".join(reason.text for reason in explainer.why(player).reasons if not reason.detail)
        assert "P1 and P3 are both from Oak Hill." in aloud
