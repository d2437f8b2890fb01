"""The criteria of the `club` rules, which range over the whole round."""

from dataclasses import dataclass, replace

from swissopt.models.colors import Strength
from swissopt.models.messages import msg
from swissopt.solver.bitsets import first, members
from swissopt.solver.narrowing import Run
from swissopt.solver.rules.criteria import Criterion, Scope, Traits
from swissopt.solver.terms import games_between


class ByeScore(Criterion):
    def apply(self, scope: Scope) -> None:
        """Offer the bye to each score group from the bottom, until one can take it."""
        for group in reversed(scope.field.score_groups) if scope.field.bye else ():
            if scope.search.prefer(first(scope.field.bye), group):
                return


class ScoreGroups(Criterion):
    def apply(self, scope: Scope) -> None:
        """Going down the groups, send the fewest players down, then the fewest past each group in turn.

        With the games against higher groups fixed, that is the same as the most games inside the group,
        then the most against the next one, and so on.
        """
        groups = scope.field.score_groups
        scope.groups_fixed = True
        waiting = [(group & scope.search.open).bit_count() for group in groups]
        lower = scope.field.everyone | scope.field.bye
        for number, group in enumerate(groups):
            lower ^= group
            beyond = lower
            going = scope.search.least(games_between(group, beyond, floor=waiting[number] % 2, zone=group))
            for below in range(number + 1, len(groups)):
                if not going:
                    break
                beyond ^= groups[below]
                passing = scope.search.least(
                    games_between(group, beyond, floor=max(0, going - waiting[below]))
                )
                waiting[below] -= going - passing
                going = passing


class ByeChoice(Criterion):
    def apply(self, scope: Scope) -> None:
        if scope.field.bye:
            order = [Run(scope.field.having("protected", value), upward=True) for value in (False, True)]
            scope.search.name(first(scope.field.bye), order)


@dataclass(frozen=True)
class NaturalOrder(Criterion):
    folded: bool = False  # the top player meets the last of the bottom half, and not its first

    def apply(self, scope: Scope) -> None:
        halves, lower = scope.feature("half"), scope.field.everyone | scope.field.bye
        for number, group in enumerate(scope.field.score_groups):
            lower ^= group
            opponents = [
                Run(halves[number, False], self.folded),
                Run(halves[number, True], upward=True),
                Run(lower),
            ]
            for player in members(group):
                if scope.search.open >> player & 1:
                    scope.search.name(player, opponents)


def denied_strength(a: Traits, b: Traits) -> Strength:
    """The strength of the preference that a game denies: the weaker of two that want one color."""
    if a.preference.color != b.preference.color:
        return Strength.NONE
    return Strength(min(a.preference.strength, b.preference.strength))


BYE_SCORE = ByeScore(
    "bye-score",
    "1",
    msg("The bye goes to the lowest score that can take it."),
    unpaired_fault=msg(
        "Then the bye would go to {a}, although {instead} has fewer points and can take it.",
        a=...,
        instead=...,
    ),
)
SCORE_GROUPS = ScoreGroups(
    "score-groups",
    "2",
    msg("Players meet others on their own score, or else on the nearest score below."),
    unpaired_fault=msg(
        "Then {a} would have to move down to meet {b}, and the rules keep scores as close as they can.",
        a=...,
        b=...,
    ),
    keeps_groups=True,
)
BYE_CHOICE = ByeChoice(
    "bye-choice",
    "3",
    msg("The bye goes to the lowest-ranked player who is neither unrated nor a late entry."),
    unpaired_fault=msg(
        "Then the bye would go to {a}, although {instead} is first in line for it.", a=..., instead=...
    ),
)
PREFER_APART = Criterion(
    "prefer-apart",
    "3a",
    msg("Players whom the director would rather separate do not meet."),
    reads=("apart_groups",),
    pair_cost=lambda a, b: int(not a.apart_groups.isdisjoint(b.apart_groups)),
    incidental=True,
    pair_fault=msg("The director wishes to keep {a} and {b} apart.", a=..., b=...),
)
HALF_SPLIT = Criterion(
    "half-split",
    "4",
    msg("The top half of a score group meets its bottom half."),
    reads=("half",),
    pair_cost=lambda a, b: int(a.half == b.half),
    pair_fault=msg("{a} and {b} are in the same half of the score group.", a=..., b=...),
)
COLOR_EQUALIZATION = Criterion(
    "color-equalization",
    "5",
    msg("A player who has had one color more often, or twice running, gets the other."),
    reads=("preference",),
    pair_cost=lambda a, b: int(denied_strength(a, b) >= Strength.STRONG),
    pair_fault=msg("{a} and {b} both need {color} to even out their colors.", a=..., b=..., color=...),
)
COLOR_ALTERNATION = Criterion(
    "color-alternation",
    "6",
    msg("A player whose colors are level gets the opposite of their last one."),
    reads=("preference",),
    pair_cost=lambda a, b: int(denied_strength(a, b) is Strength.MILD),
    pair_fault=msg("{a} and {b} are both due {color}.", a=..., b=..., color=...),
)
NATURAL_ORDER = NaturalOrder(
    "natural-order", "7", msg("Going down the ranking, each player has the earliest possible opponent.")
)
FOLDED_ORDER = replace(NATURAL_ORDER, name="folded-order", folded=True)
