"""The chances of a game's result, given the true strengths of White and Black."""

from dataclasses import dataclass
from statistics import NormalDist
from typing import NamedTuple

MODELS = ("milvang", "logistic", "normal")
STRONGEST = 3000  # Milvang's curves lose their shape not far above this

_NORMAL = NormalDist()


class Chances(NamedTuple):
    white: float
    draw: float
    black: float


@dataclass(frozen=True)
class OutcomeModel:
    model: str = "milvang"
    draws: float = 0.3  # between equal players, in the normal model
    clamp: bool = False  # the scenario accepts that weak players never draw in the logistic model

    def chances(self, white: float, black: float) -> Chances:
        wins, losses = self._decisive(white, black)
        total = max(wins + losses, 1.0)
        return Chances(wins / total, 1 - (wins + losses) / total, losses / total)

    def needs_clamp(self, weakest: float) -> bool:
        """Whether some game would have a draw probability below zero. Only the mean strength decides."""
        return sum(self._decisive(weakest, weakest)) > 1

    def _decisive(self, white: float, black: float) -> tuple[float, float]:
        lead, mean = white - black, (white + black) / 2
        if self.model == "milvang":
            return _milvang(lead, mean)
        return _logistic(lead, mean) if self.model == "logistic" else _normal(lead, self.draws)


def _milvang(lead: float, mean: float) -> tuple[float, float]:
    class_ = max(0.0, (mean - 1200) / 1200) ** 2
    return (
        _rising(lead, -1492 + 0.391 * mean, 40, 1691 - 0.428 * mean, 0.45 - 0.10 * class_),
        1 - _rising(lead, -1753 + 0.416 * mean, -80, 1428 - 0.388 * mean, 1 - (0.46 - 0.13 * class_)),
    )


def _rising(lead: float, lower: float, center: float, upper: float, at_center: float) -> float:
    """Two parabolas that climb from 0 at `lower` to 1 at `upper`, and meet at the center."""
    if lead <= center:
        return at_center * (max(lead - lower, 0) / (center - lower)) ** 2
    return 1 - (1 - at_center) * (max(upper - lead, 0) / (upper - center)) ** 2


def _logistic(lead: float, mean: float) -> tuple[float, float]:
    return (
        1 / (1 + 10 ** ((-lead + 96 + 0.0986 * (mean - 2000)) / 370)),
        1 / (1 + 10 ** ((lead + 150 + 0.157 * (mean - 2000)) / 370)),
    )


def _normal(lead: float, draws: float) -> tuple[float, float]:
    expected = _NORMAL.cdf(7 * lead / 2000)
    half_draws = min(draws / 2, expected, 1 - expected)
    return expected - half_draws, 1 - expected - half_draws
