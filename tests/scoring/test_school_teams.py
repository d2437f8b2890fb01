"""School teams against a plain recomputation from the games, and the warnings about their names."""

import random
from dataclasses import replace
from fractions import Fraction

import pytest
from support.events import random_event

from swissopt.models.school_teams import SchoolTeams
from swissopt.scoring.team_names import lookalikes
from swissopt.systems.event.ranking import standings_of
from swissopt.systems.event.school_teams import school_teams_of

HALF = Fraction(1, 2)


def plain_values(event):
    """Return each player's score, median, Solkoff, Sonneborn-Berger and cumulative."""
    games = {player.id: [] for player in event.players}
    for round_ in event.rounds:
        for game in round_.games:
            white = {"1-0": 1, "0-1": 0}.get(game.result.value, HALF)
            games[game.white].append((game.black, white))
            games[game.black].append((game.white, 1 - white))
        for rows in games.values():
            rows += [(None, 0)] * (round_.number - len(rows))
        for bye in round_.byes:
            games[bye.player][-1] = (None, 1)
    score = {player: sum(points for _, points in rows) for player, rows in games.items()}
    adjusted = {player: sum(p if met else HALF for met, p in rows) for player, rows in games.items()}
    values = {}
    for player, rows in games.items():
        faced = sorted(adjusted[met] if met else 0 for met, _ in rows)
        berger = sum(score[met] * points for met, points in rows if met)
        running = sum(points * (len(rows) - n - (not met)) for n, (met, points) in enumerate(rows))
        values[player] = (score[player], sum(faced[1:-1]), sum(faced), berger, running)
    return values


@pytest.mark.parametrize("seed", range(60))
def test_random_events_agree_with_a_plain_recomputation(seed):
    event = random_event(
        seed, (6, 40), played=(1, 5), forfeits=False, penalties=False, byes=False, point_systems=False
    )
    rng = random.Random(seed)
    terms = SchoolTeams("club", top=rng.randint(1, 4), min_players=rng.randint(1, 3))
    values, rosters = plain_values(event), {}
    for player in map(event.by_id.get, standings_of(event).table["id"]):
        if player.club and not player.house:
            rosters.setdefault(player.club.lower(), []).append(player.id)
    sums = {
        name: tuple(map(sum, zip(*(values[i] for i in ids[: terms.top]), strict=True)))
        for name, ids in rosters.items()
    }
    expected = {
        name: (1 + sum(other > own for other in sums.values()), own, len(rosters[name]) >= terms.min_players)
        for name, own in sums.items()
    }
    teams = school_teams_of(event, terms).teams
    assert {
        t.name.lower(): (t.rank, (t.score, *t.tiebreaks.values()), t.is_eligible) for t in teams
    } == expected
    assert [team.rank for team in teams] == sorted(team.rank for team in teams)
    for team in teams:
        own = sums[team.name.lower()]
        rivals = [other for other in sums.values() if other[0] == own[0] and other != own]
        steps = [next(n for n in range(5) if other[n] != own[n]) for other in rivals]
        assert team.decided_by == (terms.tiebreaks[max(steps) - 1] if steps else None)


def test_a_player_counts_once_for_each_tag():
    event = random_event(1, (6, 6), played=(2, 2), house=False)
    tagged = replace(
        event, players=tuple(replace(p, tags=("North", "north", "Girls")) for p in event.players)
    )
    assert {t.name: t.size for t in school_teams_of(tagged, SchoolTeams("tags")).teams} == {
        "North": 6,
        "Girls": 6,
    }


@pytest.mark.parametrize(
    "names",
    [
        ("St. Mary's", "St Marys"),
        ("Lincoln", "Linclon"),
        ("Lincoln", "Lincon"),
        ("Lincoln Elem", "Lincoln Elementary"),
        ("P.S. 11", "PS11"),
        ("Γυμνάσιο Χανίων", "Γυμνάσιο Χανήων"),
    ],
)
def test_nearly_equal_names_get_a_warning(names):
    assert len(lookalikes(names)) == 1


@pytest.mark.parametrize(
    "names",
    [
        ("Lincoln A", "Lincoln B", "Lincoln"),
        ("Lincoln II", "Lincoln III"),
        ("School 11", "School 116", "School 12"),
        ("1ο Γυμνάσιο", "2ο Γυμνάσιο"),
        ("Oak Elementary School", "Elm Elementary School"),
        ("GRE", "GER", "GEO"),
    ],
)
def test_names_that_differ_on_purpose_get_none(names):
    assert lookalikes(names) == []
