"""Means, chances and paired differences with their intervals, against SciPy."""

import random

import numpy as np
import pytest
from scipy import optimize, special, stats

from swissopt.research.measuring.intervals import Difference, Sample, holm, student_factor


def estimate_of(values, chance=False):
    sample = Sample(chance)
    for value in values:
        sample.add(value)
    return sample.estimate()


def test_the_factor_is_students():
    for freedom in [*range(1, 40), 498, 499, 500, 501, 10**6]:
        assert student_factor(freedom) == pytest.approx(stats.t.ppf(0.975, freedom), rel=1e-9)


@pytest.mark.parametrize("size", [2, 3, 30, 2000])
def test_the_interval_is_that_of_a_t_test(size):
    lot = random.Random(size)
    values = [lot.gauss(5, 2) for _ in range(size)]
    low, high = stats.ttest_1samp(values, 0).confidence_interval()
    assert estimate_of([None, *values]) == pytest.approx(
        {"mean": sum(values) / size, "low": low, "high": high}
    )


def test_too_few_values_give_nulls():
    assert estimate_of([None]) == {"mean": None, "low": None, "high": None}
    assert estimate_of([3]) == {"mean": 3, "low": None, "high": None}


def difference_of(pairs, chance=False):
    difference = Difference(chance)
    for own, other in pairs:
        difference.add(own, other)
    return difference.estimate()


def table(gains, losses, same):
    return [(1, 0)] * gains + [(0, 1)] * losses + [(1, 1)] * same


@pytest.mark.parametrize(("hits", "size"), [(0, 10), (3, 10), (10, 10), (1, 2), (7, 900)])
def test_a_chance_has_wilsons_interval(hits, size):
    low, high = stats.binomtest(hits, size).proportion_ci(method="wilson")
    found = estimate_of([1] * hits + [0] * (size - hits), chance=True)
    assert found == pytest.approx({"mean": hits / size, "low": low, "high": high})
    assert 0 <= found["low"] <= found["mean"] <= found["high"] <= 1


def test_an_unknown_metric_is_a_chance_only_if_all_of_its_values_are_zero_or_one():
    assert estimate_of([0, 1, 0], None) == estimate_of([0, 1, 0], True) != estimate_of([0, 1, 0])
    assert estimate_of([0, 2, 0], None) == estimate_of([0, 2, 0])
    pairs = [(3, 2), (2, 2), (1, 1)]
    assert difference_of(pairs, None) == difference_of(pairs)
    assert difference_of(table(1, 0, 2), None) == difference_of(table(1, 0, 2), True)


@pytest.mark.parametrize("size", [2, 3, 30, 2000])
def test_a_difference_is_a_paired_t_test(size):
    lot = random.Random(size)
    pairs = [(lot.gauss(0.1, 1), lot.gauss(0, 1)) for _ in range(size)]
    test = stats.ttest_rel(*zip(*pairs, strict=True))
    found = difference_of([(None, 1), (1, None), *pairs])
    assert [found["low"], found["high"], found["p"]] == pytest.approx(
        [*test.confidence_interval(), test.pvalue]
    )


def test_differences_without_spread_have_a_p_value_all_the_same():
    assert [difference_of(pairs)["p"] for pairs in ([(1, 1)] * 3, [(3, 1)] * 3, [(3, 1)])] == [1, 0, None]


@pytest.mark.parametrize(("gains", "losses", "same"), [(12, 3, 35), (0, 0, 20), (0, 4, 6), (5, 5, 0)])
def test_the_ends_of_a_difference_of_chances_are_where_the_score_test_rejects(gains, losses, same):
    """The likeliest chances under each end are found numerically, and Pearson's test is SciPy's."""
    found, counts = difference_of(table(gains, losses, same), chance=True), np.array([gains, losses, same])

    def p_value(shift):
        def chances(loss):
            return np.array([loss + shift, loss, 1 - 2 * loss - shift])

        best = optimize.minimize_scalar(
            lambda loss: -special.xlogy(counts, chances(loss)).sum(),
            bounds=(max(0, -shift), (1 - shift) / 2),
            options={"xatol": 1e-12},
        )
        return stats.chisquare(counts, chances(best.x) * counts.sum(), ddof=1).pvalue

    assert found["low"] < found["mean"] == (gains - losses) / counts.sum() < found["high"]
    assert [p_value(found[end]) for end in ("low", "high")] == pytest.approx([0.05, 0.05], abs=1e-5)
    assert found["p"] == pytest.approx(p_value(0), abs=1e-3)


def test_a_difference_of_chances_stays_within_one():
    assert difference_of(table(6, 0, 0), True)["high"] == 1 == -difference_of(table(0, 6, 0), True)["low"]


def test_holm_steps_down_and_leaves_out_what_has_no_p_value():
    assert holm([0.04, None, 0.01, 0.03, 0.6]) == pytest.approx([0.09, None, 0.04, 0.09, 0.6])
    assert holm([0.7, 0.8]) == [1, 1]
