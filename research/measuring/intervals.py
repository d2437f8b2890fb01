"""Means and paired differences with 95% confidence intervals, gathered one value at a time.

SciPy has most of this, but is optional, and the numbers must not be.
"""

import math
from collections.abc import Callable, Sequence
from functools import cache
from statistics import NormalDist

Estimate = dict[str, float | None]

ALPHA = 0.05
_Z = NormalDist().inv_cdf(1 - ALPHA / 2)
_MANY = 500  # degrees of freedom from which the expansion is good to ten places


class Sample:
    """Welford's running mean and variance, so that no value has to be kept.

    A `chance` is the mean of zeros and ones. With None, it is one for as long as no other value comes.
    """

    def __init__(self, chance: bool | None = False) -> None:
        self.count = 0
        self.mean = 0.0
        self._squares = 0.0
        self._is_chance = chance is not False

    def add(self, value: float | None) -> None:
        if value is not None:
            self.count += 1
            step = value - self.mean
            self.mean += step / self.count
            self._squares += step * (value - self.mean)
            self._is_chance &= value in (0, 1)

    @property
    def standard_error(self) -> float:
        return math.sqrt(self._squares / (self.count - 1) / self.count)

    def estimate(self) -> Estimate:
        """Wilson's interval for a chance, or else Student's. A mean needs one value, and an interval two."""
        if self.count < 2:
            return {"mean": self.mean if self.count else None, "low": None, "high": None}
        if self._is_chance:
            return _wilson(round(self.mean * self.count), self.count)
        margin = student_factor(self.count - 1) * self.standard_error
        return {"mean": self.mean, "low": self.mean - margin, "high": self.mean + margin}


class Difference:
    """One variant's value less another's in the same tournament. `chance` is as in a `Sample`."""

    def __init__(self, chance: bool | None = False) -> None:
        self._sample = Sample()
        self._gains = self._losses = 0
        self._is_chance = chance is not False

    def add(self, own: float | None, other: float | None) -> None:
        if own is not None and other is not None:
            self._sample.add(own - other)
            self._gains += own > other
            self._losses += own < other
            self._is_chance &= own in (0, 1) and other in (0, 1)

    def estimate(self) -> Estimate:
        """The interval leaves out zero just where `p`, the two-sided p-value, is under `ALPHA`."""
        sample = self._sample
        if sample.count < 2:
            return sample.estimate() | {"p": None}
        if self._is_chance:
            return _tango(self._gains, self._losses, sample.count)
        if not sample.standard_error:
            return sample.estimate() | {"p": float(sample.mean == 0)}
        angle = math.atan(abs(sample.mean) / sample.standard_error / math.sqrt(sample.count - 1))
        return sample.estimate() | {"p": max(0.0, 1 - _coverage(angle, sample.count - 1))}


def holm(p_values: Sequence[float | None]) -> list[float | None]:
    """Adjust for many comparisons: of those left under `ALPHA`, the chance that any is false is under it."""
    ranked = sorted((p, place) for place, p in enumerate(p_values) if p is not None)
    adjusted: list[float | None] = [None] * len(p_values)
    highest = 0.0
    for rank, (p, place) in enumerate(ranked):
        adjusted[place] = highest = max(highest, min(1.0, p * (len(ranked) - rank)))
    return adjusted


def _wilson(successes: int, count: int) -> Estimate:
    def lower(hits: int) -> float:
        # This form of the bound is exactly zero without a hit.
        return hits**2 / count / (hits + _Z**2 / 2 + _Z * math.sqrt(hits * (1 - hits / count) + _Z**2 / 4))

    return {"mean": successes / count, "low": lower(successes), "high": 1 - lower(count - successes)}


def _tango(gains: int, losses: int, count: int) -> Estimate:
    """Tango's score interval for paired chances, with McNemar's test, which is its value at zero."""

    def upper(up: int, down: int) -> float:
        return _edge(lambda shift: _is_plausible(shift, up, down, count), (up - down) / count, 1.0)

    p = math.erfc(abs(gains - losses) / math.sqrt(2 * (gains + losses))) if gains + losses else 1.0
    mean = (gains - losses) / count
    return {"mean": mean, "low": -upper(losses, gains), "high": upper(gains, losses), "p": p}


def _is_plausible(shift: float, gains: int, losses: int, count: int) -> bool:
    """Whether the score test accepts `shift` as the true difference."""
    # The likeliest chance of a loss, given the shift, is the root of a quadratic.
    linear = (2 * count - gains + losses) * shift - gains - losses
    root = math.sqrt(max(0.0, linear**2 + 8 * count * losses * shift * (1 - shift)))
    loss = (root - linear) / (4 * count)
    return (gains - losses - count * shift) ** 2 <= _Z**2 * count * (2 * loss + shift * (1 - shift))


@cache
def student_factor(freedom: int) -> float:
    """The 97.5% point of Student's t."""
    if freedom >= _MANY:
        terms = (_Z, (_Z**3 + _Z) / 4, (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96)
        last = (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / 384
        return sum(term / freedom**power for power, term in enumerate((*terms, last)))
    angle = _edge(lambda angle: _coverage(angle, freedom) < 1 - ALPHA, 0.0, math.pi / 2)
    return math.sqrt(freedom) * math.tan(angle)


def _edge(holds: Callable[[float], bool], low: float, high: float) -> float:
    """Find by bisection where something that holds at `low` stops holding."""
    while low < (middle := (low + high) / 2) < high:
        low, high = (middle, high) if holds(middle) else (low, middle)
    return middle


def _coverage(angle: float, freedom: int) -> float:
    """The chance that |t| is under sqrt(freedom) * tan(angle), which is a finite series."""
    odd = freedom % 2
    term, total = math.cos(angle) ** odd, 0.0
    for power in range(odd, freedom - 1, 2):
        total += term
        term *= math.cos(angle) ** 2 * (power + 1) / (power + 2)
    total *= math.sin(angle)
    return (angle + total) * 2 / math.pi if odd else total
