"""The running mean and its interval, against SciPy."""

import random

import pytest
from scipy import stats

from swissopt.research.intervals import Sample, student_factor


def estimate_of(values):
    sample = Sample()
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
