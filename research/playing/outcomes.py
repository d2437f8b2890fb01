"""The chances of a game's result, given the true strengths of White and Black."""

from dataclasses import dataclass
from numbers import Real
from statistics import NormalDist
from typing import NamedTuple

from swissopt.models.errors import InputError
from swissopt.research.own.functions import OwnFunction, described, name_of

MODELS = ("milvang", "logistic", "normal", "coin")
STRONGEST = 3000  # Milvang's curves lose their shape not far above this

_NORMAL = NormalDist()
_USUAL_DRAWS = 0.3  # in the models that have no draw rate of their own
_ROUNDING = 1e-6  # by how much the chances of a researcher's model may miss their bounds


class Chances(NamedTuple):
    white: float
    draw: float
    black: float


@dataclass(frozen=True)
class OutcomeModel:
    model: str | OwnFunction = "milvang"
    draws: float | None = None  # the share of draws, in place of the model's own
    white_advantage: int | None = None  # in rating points, in place of the model's own
    clamp: bool = False  # the scenario accepts that weak players never draw in the logistic model

    def chances(self, white: float, black: float) -> Chances:
        if self.white_advantage is None:
            wins, losses = self._clamped(white, black)
        else:
            # The mean over both ways of giving the colors takes the model's own advantage out.
            white, black = white + self.white_advantage / 2, black - self.white_advantage / 2
            straight, swapped = self._clamped(white, black), self._clamped(black, white)
            wins, losses = (straight[0] + swapped[1]) / 2, (straight[1] + swapped[0]) / 2
        if self.draws is not None:
            wins, losses = _with_draws((1 + wins - losses) / 2, self.draws)
        return Chances(wins, max(1 - (wins + losses), 0.0), losses)

    def needs_clamp(self, weakest: float) -> bool:
        """Whether some game would have a draw probability below zero. Only the mean strength decides."""
        return sum(self._decisive(weakest, weakest)) > 1

    def _clamped(self, white: float, black: float) -> tuple[float, float]:
        wins, losses = self._decisive(white, black)
        total = max(wins + losses, 1.0)
        return wins / total, losses / total

    def _decisive(self, white: float, black: float) -> tuple[float, float]:
        if isinstance(self.model, OwnFunction):
            return _own(self.model, white, black)
        lead, mean = white - black, (white + black) / 2
        if self.model == "milvang":
            return _milvang(lead, mean)
        if self.model == "logistic":
            return _logistic(lead, mean)
        return _with_draws(0.5 if self.model == "coin" else _NORMAL.cdf(7 * lead / 2000), _USUAL_DRAWS)


def _own(model: OwnFunction, white: float, black: float) -> tuple[float, float]:
    title = f"The outcome model {name_of(model.function)!r}, at strengths {white:.0f} and {black:.0f},"
    given = model.call(title, white, black)
    match given.tolist() if hasattr(given, "tolist") else given:
        case [Real(), Real(), Real()] as chances:
            wins, draws, losses = map(float, chances)
            if min(wins, draws, losses) >= -_ROUNDING and abs(wins + draws + losses - 1) <= _ROUNDING:
                return max(wins, 0.0), max(losses, 0.0)
    raise InputError(
        f"{title} returned {described(given)}. "
        "Return three chances that sum to 1: that White wins, of a draw, and that Black wins."
    )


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


def _with_draws(expected: float, draws: float) -> tuple[float, float]:
    """The chances of each side's win that give White this expected score, with as many draws as fit."""
    half_draws = min(draws / 2, expected, 1 - expected)
    return expected - half_draws, 1 - expected - half_draws
