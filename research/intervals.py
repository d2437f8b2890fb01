"""Means with 95% confidence intervals, gathered one value at a time."""

import math
from functools import cache
from statistics import NormalDist

Estimate = dict[str, float | None]

_LEVEL = 0.95
_MANY = 500  # degrees of freedom from which the expansion is good to ten places


class Sample:
    """Welford's running mean and variance, so that no value has to be kept."""

    def __init__(self) -> None:
        self._count = 0
        self._mean = 0.0
        self._squares = 0.0

    def add(self, value: float | None) -> None:
        if value is not None:
            self._count += 1
            step = value - self._mean
            self._mean += step / self._count
            self._squares += step * (value - self._mean)

    def estimate(self) -> Estimate:
        """A mean needs one value, and an interval two."""
        if self._count < 2:
            return {"mean": self._mean if self._count else None, "low": None, "high": None}
        freedom = self._count - 1
        margin = student_factor(freedom) * math.sqrt(self._squares / freedom / self._count)
        return {"mean": self._mean, "low": self._mean - margin, "high": self._mean + margin}


@cache
def student_factor(freedom: int) -> float:
    """The 97.5% point of Student's t. SciPy has it, but is optional, and the numbers must not be."""
    if freedom >= _MANY:
        z = NormalDist().inv_cdf((1 + _LEVEL) / 2)
        terms = (z, (z**3 + z) / 4, (5 * z**5 + 16 * z**3 + 3 * z) / 96)
        last = (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384
        return sum(term / freedom**power for power, term in enumerate((*terms, last)))
    low, high = 0.0, math.pi / 2
    while low < (angle := (low + high) / 2) < high:
        low, high = (angle, high) if _coverage(angle, freedom) < _LEVEL else (low, angle)
    return math.sqrt(freedom) * math.tan(angle)


def _coverage(angle: float, freedom: int) -> float:
    """The chance that |t| is under sqrt(freedom) * tan(angle), which is a finite series."""
    odd = freedom % 2
    term, total = math.cos(angle) ** odd, 0.0
    for power in range(odd, freedom - 1, 2):
        total += term
        term *= math.cos(angle) ** 2 * (power + 1) / (power + 2)
    total *= math.sin(angle)
    return (angle + total) * 2 / math.pi if odd else total
