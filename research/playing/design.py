"""What an experiment arranges besides the rules: the seeding, a followed player, and forced results.

A scenario cannot name players, who are drawn afresh for each tournament. It gives their seeds, which are
their places by rating, so that one seed is the same player under every variant.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from swissopt.models.players import Player
from swissopt.models.rounds import Color
from swissopt.models.settings import KeepApart, Settings, VirtualPoints
from swissopt.models.tournament import Tournament
from swissopt.research.playing.population import Dice
from swissopt.systems.features import Feature
from swissopt.systems.registry import system_of


@dataclass(frozen=True)
class Chosen:
    """One player, by one of these two, or nobody."""

    seed: int | None = None
    true_rank: int | None = None

    def among(self, by_seed: Sequence[str], strongest_first: Sequence[str]) -> str | None:
        if self.seed:
            return by_seed[self.seed - 1]
        return strongest_first[self.true_rank - 1] if self.true_rank else None


@dataclass(frozen=True)
class Forced:
    round: int
    player: Chosen  # nobody stands for the followed player
    result: str | None = None  # "win", "draw" or "loss"
    color: Color | None = None  # against the opponent whom the rules give


@dataclass(frozen=True)
class Apart:
    seeds: tuple[int, ...] = ()
    column: str = ""
    strict: bool = True
    first_round: int = 1
    last_round: int | None = None


@dataclass(frozen=True)
class Boost:
    """Virtual points."""

    seeds: tuple[int, ...]
    points: Fraction
    last_round: int
    first_round: int = 1


@dataclass(frozen=True)
class Design:
    seeding: str | None = None  # "rating" or "random"; None is the system's custom
    first_color: Color | None = None  # None is drawn by lot
    knockout_draws: str = "replay"
    followed: Chosen = Chosen()
    followed_color: Color | None = None  # in round 1
    force: tuple[Forced, ...] = ()
    keep_apart: tuple[Apart, ...] = ()
    virtual_points: tuple[Boost, ...] = ()

    def opening(
        self, settings: Settings, players: Sequence[Player], by_seed: Sequence[str], dice: Dice
    ) -> Tournament:
        """Return the tournament before round 1, with its lots drawn and its seeds turned into ids."""

        def ids(seeds: Sequence[int]) -> tuple[str, ...]:
            return tuple(by_seed[seed - 1] for seed in seeds)

        lots, color = dice.uniform("lots", 2)
        settings = replace(
            settings,
            seed=int(lots * 2**53),
            first_color=self.first_color or (Color.WHITE if color < 0.5 else Color.BLACK),
            keep_apart=tuple(
                KeepApart(ids(a.seeds), a.column, a.strict, a.first_round, a.last_round)
                for a in self.keep_apart
            ),
            virtual_points=tuple(
                VirtualPoints(ids(b.seeds), b.points, b.first_round, b.last_round)
                for b in self.virtual_points
            ),
        )
        return Tournament(settings, tuple(self._seeded(settings, players, dice)))

    def _seeded(self, settings: Settings, players: Sequence[Player], dice: Dice) -> Sequence[Player]:
        # A Berger table gives its top half an extra White, so its numbers are drawn by lot, as is the custom.
        custom = "random" if Feature.SCHEDULE in system_of(settings).supports else "rating"
        if (self.seeding or custom) == "rating":
            return players
        drawn = dice.order("seeding", len(players))
        return [replace(player, seed=place + 1) for player, place in zip(players, drawn, strict=True)]
