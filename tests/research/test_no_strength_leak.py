"""True strength must reach a metric through the games alone."""

from dataclasses import dataclass, replace
from itertools import count

import numpy as np
import pytest

from swissopt.research.playing.outcomes import Chances
from swissopt.research.playing.simulation import play
from swissopt.research.reading.scenario import load_scenario
from swissopt.systems.features import Feature
from swissopt.systems.registry import SYSTEMS, system_named

COMPARABLE = [system for system in SYSTEMS if Feature.TEAMS not in system.supports]
NAMES = [system.name for system in COMPARABLE]
BLIND = [[], ["BH/C1", "BH", "SB"], ["DE", "WIN"], ["BPG"], ["PS"], ["LOTS"]]  # they read no rating or number


@dataclass(frozen=True)
class Blind:
    """Results that ignore strength. White's advantage stays, since colors could carry the seed."""

    draws: float = 0.3

    def chances(self, white, black):
        return Chances(0.6 * (1 - self.draws), self.draws, 0.4 * (1 - self.draws))


@pytest.fixture
def cells(tmp_path):
    numbers = count()

    def cells(rules, players, tiebreaks, more="", draws=0.3):
        rounds = "" if system_named(rules).sets_length else f"rounds = {3 if players < 12 else 5}"
        path = tmp_path / f"{next(numbers)}.toml"
        text = f"variants = [{rules!r}]\nfield.players = {players}\nsweep.tiebreaks = {tiebreaks}\n"
        path.write_text(f"{text}{rounds}\n{more}", encoding="utf-8")
        return [replace(cell, outcomes=Blind(draws)) for cell in load_scenario(str(path), pytest.fail).cells]

    return cells


def samples(cells, tournaments, metric="kendall_tau"):
    rows = [[played.values[metric] for played in play(cells, 5, index)] for index in range(tournaments)]
    return np.array([row for row in rows if None not in row])


def errors_from(expected, values):
    """Each column's mean, in standard errors from the expected one."""
    return (values.mean(axis=0) - expected) / values.std(axis=0, ddof=1) * len(values) ** 0.5


@pytest.mark.parametrize(
    "rules", [pytest.param(s.name, marks=[pytest.mark.long] * s.is_for_research) for s in COMPARABLE]
)
def test_tau_is_zero_when_results_ignore_strength(cells, rules):
    """Most games are drawn, so that many ties stay open."""
    assert abs(errors_from(0, samples(cells(rules, 8, BLIND[:3], draws=0.85), 16))).max() < 3.5


@pytest.mark.long
@pytest.mark.parametrize("rules", NAMES)
def test_tau_is_zero_in_a_long_run_with_absences(cells, rules):
    """A bye is worth a draw here, since rules that read ratings may give it to the lowest rated."""
    rates = "rates = {forfeits = 0.05, half_byes = 0.05, withdrawals = 0.02}\n"
    rates += "points.bye = 0.5\nseeding = 'random'"
    assert abs(errors_from(0, samples(cells(rules, 13, BLIND, rates), 150))).max() < 3.5


def test_a_tie_for_first_goes_to_an_average_player(cells):
    ranks = samples(cells("club", 8, [[]], draws=1), 30, "winner_true_rank")
    assert abs(errors_from(4.5, ranks)) < 3.5


def test_a_tiebreak_that_reads_the_rating_does_show_strength(cells):
    assert samples(cells("club", 8, [["RTNG"], ["TPN"]], draws=1), 5).mean(axis=0).min() > 0.6


@pytest.mark.parametrize("rules", ["club", "fide-dutch", "matching-random", "round-robin", "knockout"])
def test_with_random_seeding_no_place_depends_on_the_ratings(cells, rules):
    """Noise changes the order of the ratings and nothing else, in an odd field with every kind of absence."""
    more = "seeding = 'random'\nrates = {forfeits = 0.1, half_byes = 0.1, withdrawals = 0.05}"
    runs = [
        [played.players for played in play(found, 2, 0, ["players"])]
        for noise in (0, 1000)
        if (found := cells(rules, 11, BLIND, f"{more}\nfield.rating_noise = {noise}"))
    ]
    for exact, noisy in zip(*runs, strict=True):
        assert [row["id"] for row in exact] != [row["id"] for row in noisy]
        assert {row["place"] for row in exact} == set(range(1, 12))
        assert {row["id"]: row["place"] for row in exact} == {row["id"]: row["place"] for row in noisy}


def test_a_knockouts_byes_reward_the_seed(cells):
    assert errors_from(0, samples(cells("knockout", 12, [[]]), 25)) > 3.5


@pytest.mark.long
def test_a_swiss_bye_that_scores_rewards_a_low_seed(cells):
    assert errors_from(0, samples(cells("fide-dutch", 7, [[]]), 400)) < -3.5


@pytest.mark.long
def test_buchholz_rewards_the_seed_only_where_the_pairing_reads_it(cells):
    """A high seed floats up and a low one down, so the high seed's opponents have more points."""
    rated, drawn = (
        errors_from(0, np.diff(samples(cells("club", 16, [[], ["BH"]], f"seeding = {seeding!r}"), 1000)))
        for seeding in ("rating", "random")
    )
    assert rated > 3.5 > abs(drawn)
