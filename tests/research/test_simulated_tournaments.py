from collections import Counter
from dataclasses import replace
from statistics import mean, stdev

import pytest
from scipy import stats

from swissopt.models.rounds import PlayerOutcome, Result
from swissopt.research.measuring.metrics import METRICS
from swissopt.research.playing.event import simulate
from swissopt.research.playing.population import Dice, Population, Rates, with_absences
from swissopt.research.playing.simulation import play
from swissopt.research.reading.scenario import load_scenario
from swissopt.systems.features import Feature
from swissopt.systems.registry import SYSTEMS


@pytest.fixture
def cells(tmp_path):
    def cells(text):
        (tmp_path / "mine.toml").write_text(text)
        return load_scenario(str(tmp_path / "mine.toml"), pytest.fail).cells

    return cells


def test_every_rule_set_meets_the_same_field_and_repeats_itself(cells):
    rates = "rates = {forfeits = 0.1, half_byes = 0.1, absences = 0.1, withdrawals = 0.1}"
    swiss = [s.name for s in SYSTEMS if Feature.CRITERIA in s.supports and Feature.TEAMS not in s.supports]
    every = cells(f"rounds = 3\nvariants = {swiss}\nfield.players = 15\n{rates}")
    events = [simulate(cell, 3, 5) for cell in every]
    assert len({(e.tournament.players, e.tournament.settings.seed, *e.strongest_first) for e in events}) == 1
    assert len({simulate(every[0], *key).tournament.players for key in ((3, 5), (5, 3), (3, 6))}) == 3
    for cell in every:
        first, again = (play([cell], 3, 5)[0].values | {"solve_seconds": 0} for _ in range(2))
        assert first == again
        assert first.keys() == {*METRICS, "failed", "failed_round"}
        assert all((first[name] is None) == name.startswith("followed_") for name in METRICS)


def test_a_longer_event_starts_as_a_shorter_one(cells):
    short, long = cells('variants = ["matching-random"]\nrates.half_byes = 0.1\nsweep.rounds = [2, 4]')
    assert simulate(short, 1, 0).tournament.rounds == simulate(long, 1, 0).tournament.rounds[:2]


def test_an_unpairable_event_is_reported(cells):
    (cell,) = cells('variants = ["club"]\nrounds = 3\nfield.players = 4\nrates.withdrawals = 0.5')
    rows = [play([cell], 1, index)[0].values for index in range(40)]
    failed = [row for row in rows if row["failed"]]
    assert 0 < len(failed) < len(rows)
    assert all(row["failed_round"] in (2, 3) and set(map(row.get, METRICS)) == {None} for row in failed)


def test_results_follow_the_outcome_model(cells):
    field = "field = {players = 600, lowest = 2000, highest = 2000}"
    (cell,) = cells(f'variants = ["club"]\nrounds = 1\n{field}\noutcomes.model = "logistic"')
    cell = replace(cell, rates=Rates(forfeits=0.1))
    seen = Counter(g.result for n in range(12) for g in simulate(cell, 1, n).tournament.rounds[0].games)
    shares = {
        Result.WHITE_WINS: 0.81 * 0.355,
        Result.DRAW: 0.81 * 0.363,
        Result.BLACK_WINS: 0.81 * 0.282,
        Result.WHITE_WINS_BY_FORFEIT: 0.09,
        Result.BLACK_WINS_BY_FORFEIT: 0.09,
        Result.DOUBLE_FORFEIT: 0.01,
    }
    assert stats.chisquare([seen[r] for r in shares], [3600 * s for s in shares.values()]).pvalue > 0.01


def test_strengths_ratings_and_absences_follow_their_distributions():
    players, strengths = Population(4000).draw(Dice(1, 0))
    assert stats.kstest(strengths, stats.uniform(1400, 800).cdf).pvalue > 0.01
    errors = [(p.rating - s) * 20 / (3000 - s) for p, s in zip(players, strengths, strict=True)]
    assert (mean(errors), stdev(errors)) == pytest.approx((0, 1), abs=0.05)
    _, bell = Population(4000, distribution="normal", mean=1600, deviation=100).draw(Dice(1, 0))
    assert stats.kstest(bell, stats.truncnorm(-2, 6, 1600, 100).cdf).pvalue > 0.01
    players = with_absences(players, Rates(half_byes=0.2, absences=0.1, withdrawals=0.3), 2, Dice(1, 0))
    first = Counter(player.requested_bye(1) for player in players)
    counts = (
        first[PlayerOutcome.HALF_BYE],
        first[PlayerOutcome.ABSENT],
        sum(p.last_round == 1 for p in players),
    )
    assert counts == pytest.approx((800, 400, 1200), abs=80)


def test_an_entry_list_without_noise_is_its_own_truth(cells, tmp_path):
    (tmp_path / "list.csv").write_text("id,name,rating\na,A,900\nb,B,\nc,C,2900\nd,D,1800\n")
    (cell,) = cells('variants = ["club"]\nrounds = 2\nfield = {entries = "list.csv", rating_noise = 0}')
    assert simulate(cell, 1, 0).strongest_first == list("cdba")
    assert play([cell], 1, 0)[0].values["strongest_wins"] == 1
