"""A whole tournament as one immutable value."""

from dataclasses import dataclass
from functools import cached_property

from swissopt.models.players import Player, initial_order
from swissopt.models.rounds import Round
from swissopt.models.settings import Settings


@dataclass(frozen=True)
class Tournament:
    """Settings, entries and the rounds paired so far, numbered from 1.

    The readers in `formats` guarantee that ids are unique, that rounds name only known players, and
    that nobody appears twice in a round.
    """

    settings: Settings
    players: tuple[Player, ...]
    rounds: tuple[Round, ...] = ()

    @cached_property
    def by_id(self) -> dict[str, Player]:
        return {player.id: player for player in self.players}

    @cached_property
    def seeding(self) -> tuple[Player, ...]:
        """The players by pairing number."""
        return tuple(initial_order(self.players))

    def followed_by(self, round_: Round) -> "Tournament":
        """Return the tournament with one more round. What was worked out from the entries carries over."""
        longer = Tournament(self.settings, self.players, (*self.rounds, round_))
        vars(longer).update(by_id=self.by_id, seeding=self.seeding)
        return longer
