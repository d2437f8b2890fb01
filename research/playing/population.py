"""Who plays in a simulated tournament: strengths, ratings, requested byes and withdrawals."""

from dataclasses import dataclass, replace
from random import Random
from statistics import NormalDist

from swissopt.models.players import Player
from swissopt.models.rounds import PlayerOutcome
from swissopt.research.playing.outcomes import STRONGEST

_NORMAL = NormalDist()
_EDGE = 1e-15  # the shares 0 and 1 have no quantile
_WIDEST_ERROR = 4  # standard deviations; a bound lets a scenario be checked before it runs


@dataclass(frozen=True)
class Dice:
    """One tournament's random numbers. Each purpose has its own stream, so none can disturb another."""

    seed: int
    index: int

    def uniform(self, purpose: str, count: int) -> list[float]:
        # Python promises the same numbers in every version for `random()` alone.
        stream = Random(f"{self.seed} {self.index} {purpose}")
        return [stream.random() for _ in range(count)]

    def normal(self, purpose: str, count: int) -> list[float]:
        return [_quantile(_NORMAL, share) for share in self.uniform(purpose, count)]

    def order(self, purpose: str, count: int) -> list[int]:
        """Return the numbers below `count`, shuffled."""
        return sorted(range(count), key=self.uniform(purpose, count).__getitem__)


@dataclass(frozen=True)
class Rates:
    """Each is one player's chance in one round."""

    forfeits: float = 0.0
    half_byes: float = 0.0
    absences: float = 0.0
    withdrawals: float = 0.0


@dataclass(frozen=True)
class Population:
    players: int = 32
    entries: tuple[Player, ...] = ()  # a real entry list, in place of generated players
    distribution: str = "uniform"
    lowest: int = 1400
    highest: int = 2200
    mean: int = 1800
    deviation: int = 200
    rating_noise: int | None = None  # a standard deviation; None is wider for weaker players
    unrated: int = 1200  # stands in for a missing rating in an entry list
    clubs: int = 0  # how many of one size the generated players are dealt into

    @property
    def size(self) -> int:
        return len(self.entries) or self.players

    @property
    def weakest(self) -> float:
        """The lowest strength that can be drawn."""
        return min((self._behind(player, -_WIDEST_ERROR) for player in self.entries), default=self.lowest)

    def draw(self, dice: Dice) -> tuple[tuple[Player, ...], list[float]]:
        """Return the players and their true strengths."""
        errors = [max(-_WIDEST_ERROR, min(z, _WIDEST_ERROR)) for z in dice.normal("ratings", self.size)]
        if self.entries:
            return self.entries, list(map(self._behind, self.entries, errors))
        strengths = list(map(self._strength, dice.uniform("strengths", self.size)))
        ratings = (max(1, round(s + e * self._noise(s))) for s, e in zip(strengths, errors, strict=True))
        # Strengths are drawn in no order, so an id, a name or a club says nothing of them.
        players = (
            Player(str(n), f"Player {n:04}", rating, club=f"Club {n % self.clubs + 1}" if self.clubs else "")
            for n, rating in enumerate(ratings, start=1)
        )
        return tuple(players), strengths

    def _strength(self, share: float) -> float:
        if self.distribution == "uniform":
            return self.lowest + share * (self.highest - self.lowest)
        bell = NormalDist(self.mean, self.deviation)
        below, above = bell.cdf(self.lowest), bell.cdf(self.highest)
        return _quantile(bell, below + share * (above - below))

    def _behind(self, player: Player, error: float) -> float:
        """The strength behind a real rating."""
        rating = min(player.rating or self.unrated, STRONGEST)
        return max(0, min(rating + error * self._noise(rating), STRONGEST))

    def _noise(self, strength: float) -> float:
        return (STRONGEST - strength) / 20 if self.rating_noise is None else self.rating_noise


def with_absences(players: tuple[Player, ...], rates: Rates, rounds: int, dice: Dice) -> tuple[Player, ...]:
    """Return the players with the byes that they request, and the round after which they leave."""
    if not (rates.half_byes or rates.absences or rates.withdrawals):
        return players
    changed = []
    for row, player in enumerate(players):
        leaving = dice.uniform(f"withdrawal {row}", rounds - 1) if rates.withdrawals else []
        last = next((number for number, share in enumerate(leaving, 1) if share < rates.withdrawals), None)
        byes = tuple(
            (number, PlayerOutcome.HALF_BYE if share < rates.half_byes else PlayerOutcome.ABSENT)
            for number, share in enumerate(dice.uniform(f"byes {row}", last or rounds), start=1)
            if share < rates.half_byes + rates.absences
        )
        is_same = (byes, last) == (player.byes, player.last_round)
        changed.append(player if is_same else replace(player, byes=byes, last_round=last))
    return tuple(changed)


def _quantile(bell: NormalDist, share: float) -> float:
    return bell.inv_cdf(_EDGE if share < _EDGE else 1 - _EDGE if share > 1 - _EDGE else share)
