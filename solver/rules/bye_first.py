"""The bye that is chosen before any game, and the hard constraints of the FIDE systems that choose it so.

The articles are those of the Dubov and Burstein systems (C.04.4.1 and C.04.4.2, 2.1 and 3.1). The bye
is only ever offered within a complete legal round, which is what 3.1.1 and 3.1.2 ask.
"""

from dataclasses import replace

from swissopt.models.messages import Message, msg
from swissopt.solver.bitsets import first, members
from swissopt.solver.field import Field
from swissopt.solver.narrowing import Run
from swissopt.solver.rules import club
from swissopt.solver.rules.constraints import ABSOLUTE_COLOR_FOR_ALL, KEEP_APART, NO_REMATCH
from swissopt.solver.rules.criteria import Criterion, Scope
from swissopt.solver.rules.dutch.criteria import BYE_UNPLAYED, ONE_PAB

CONSTRAINTS = (NO_REMATCH, ONE_PAB, ABSOLUTE_COLOR_FOR_ALL, KEEP_APART)


class MostGames(Criterion):
    def apply(self, scope: Scope) -> None:
        """Offer the bye to those who have missed no game, then to those who have missed one, and so on."""
        field = scope.field
        for _, players in sorted(field.by("unplayed").items()) if field.bye else ():
            if scope.search.prefer(first(field.bye), players):
                return


class LastRanked(Criterion):
    """Names the bye's receiver: the one with the largest value of the feature that it reads."""

    def apply(self, scope: Scope) -> None:
        field = scope.field
        if field.bye:
            scope.search.name(first(field.bye), [Run(1 << player) for player in self.line(field)])

    def line(self, field: Field) -> list[int]:
        """Everybody, in the order in which this level and the two before it offer them the bye."""
        (feature,), players = self.reads, field.players
        rank: list[int] = field.column(feature)  # type: ignore[assignment]
        return [
            player
            for group in reversed(field.score_groups)
            for player in sorted(members(group), key=lambda one: (players[one].unplayed, -rank[one]))
        ]


BYE_SCORE = replace(club.BYE_SCORE, article="3.1.3")
BYE_GAMES = MostGames(
    BYE_UNPLAYED.name, "3.1.4", BYE_UNPLAYED.sentence, unpaired_fault=BYE_UNPLAYED.unpaired_fault
)
_LAST_SEED = msg("Of players with equal points and games, the lowest seed has the bye.")


def bye_first(feature: str = "pairing_number", sentence: Message = _LAST_SEED) -> tuple[Criterion, ...]:
    """Return the levels that give the bye away. `feature` numbers the players from the highest-ranked."""
    fault = msg(
        "Then the bye would go to {a}, although {instead} ranks lower on the same points and games.",
        a=...,
        instead=...,
    )
    return BYE_SCORE, BYE_GAMES, LastRanked("bye-rank", "3.1.5", sentence, (feature,), unpaired_fault=fault)
