"""`fide-team` against enumeration and the plain model, on small seeded events."""

from collections import Counter
from dataclasses import replace

import pytest
from support.brute_teams import BruteTeams
from support.team_events import team_event, team_players
from support.team_positions import SYSTEM, positions, solved

from swissopt.models.acceleration import added_points
from swissopt.models.errors import InputError
from swissopt.models.rounds import Result
from swissopt.models.sections import sections_of
from swissopt.models.settings import KeepApart
from swissopt.models.teams.entrants import team_section
from swissopt.models.teams.settings import ColorType, Score

CRITERIA = ("C6", "C7", "C8", "C9", "C10")


def numbered(pairing):
    return pairing and ({(int(w), int(b)) for w, b in pairing.boards}, pairing.bye and int(pairing.bye))


def deciders(found):
    """Check each round by enumeration, and count those that change when one criterion is left out."""
    decided = Counter()
    for section, pairing in found:
        brute = BruteTeams(section)
        expected = brute.round()
        assert numbered(pairing) == expected
        decided["rounds"] += 1
        for name in CRITERIA:
            brute.without = (name,)
            decided[name] += brute.round() != expected
    return decided


def test_enumeration_agrees_on_rounds_that_each_criterion_decides():
    decided = deciders(positions(range(12))) + deciders(positions([414, 425], ColorType.B))
    assert all(decided[name] for name in CRITERIA)


@pytest.mark.long
def test_enumeration_agrees_on_many_rounds():
    decided = deciders(positions(range(100, 400))) + deciders(positions(range(400, 600), ColorType.B))
    assert all(decided[name] for name in CRITERIA)
    print(dict(decided))


def test_the_plain_model_gives_the_same_rounds():
    for section, pairing in positions([425], ColorType.B):
        assert solved(section, "plain") == pairing


@pytest.mark.long
def test_the_plain_model_gives_the_same_rounds_in_many_events():
    for section, pairing in positions(range(400, 420), ColorType.B):
        assert solved(section, "plain") == pairing


@pytest.mark.parametrize(
    ("size", "seeds"), [(18, [0]), pytest.param(30, range(4), marks=pytest.mark.long)], ids=["quick", "long"]
)
def test_the_plain_model_agrees_where_a_large_ban_needs_many_upfloaters(size, seeds):
    strongest = tuple(player.id for player in team_players(size // 2 - 2, 1, 0))
    for seed in seeds:
        event = team_event(
            size, 1, 0, played=4, seed=seed, rules="fide-team", rounds=7, keep_apart=(KeepApart(strongest),)
        )
        (section,) = sections_of(event)
        for done in (2, 3, 4):
            before = section.with_rounds(section.rounds[:done])
            assert solved(before) == solved(before, "plain") is not None


def test_baku_accelerates_the_top_half_of_the_teams_and_not_of_the_players():
    event = team_event(10, 2, 1, played=1, rules="fide-team", rounds=5, acceleration="baku")
    view = team_section(sections_of(event)[0])
    assert event.settings.last_of_group_a == ("F1",)
    assert added_points(view.tournament, 2) == dict.fromkeys("123456", 2)
    assert added_points(view.tournament, 3) == dict.fromkeys("123456", 1)
    pairs = {frozenset((game.white, game.black)) for game in view.rounds[0].games}
    assert pairs == set(map(frozenset, [("1", "4"), ("2", "5"), ("3", "6"), ("7", "9"), ("8", "10")]))


def test_baku_is_refused_with_game_points_as_the_primary_score():
    with pytest.raises(InputError, match="needs match points as the primary score"):
        team_event(
            8, paired=True, rules="fide-team", rounds=5, acceleration="baku", primary=Score.GAME_POINTS
        )


def test_the_validator_finds_a_rematch_of_teams_whose_players_have_not_met():
    event = team_event(6, 1, 1, played=1, rules="fide-team", rounds=3)
    games = (
        replace(game, white=game.white[0] + "2", black=game.black[0] + "2", result=Result.PENDING)
        for game in event.rounds[0].games
    )
    breaches = SYSTEM.breaches(sections_of(event)[0], replace(event.rounds[0], number=2, games=tuple(games)))
    assert len(breaches) == 3 and all("already played, in round 1" in str(one) for one in breaches)


def test_an_event_of_open_length_is_told_that_the_last_two_rounds_differ():
    event = team_event(6, 1, 0, played=1, rules="fide-team")
    assert "one of the last two" in str(*SYSTEM.coming_notes(sections_of(event)[0]))
