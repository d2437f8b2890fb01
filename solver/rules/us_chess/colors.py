"""Due colors (29E3) and who gets theirs (29E4, 29E5f)."""

from dataclasses import dataclass
from enum import IntEnum

from swissopt.models.colors import Claim, Preference, Strength, claim_after
from swissopt.models.messages import Message, msg
from swissopt.models.position import PlayerState
from swissopt.models.rounds import Color
from swissopt.solver.rules.allocation import Allocation, Ground
from swissopt.solver.rules.criteria import Criterion

_LETTER = {Color.WHITE: "W", Color.BLACK: "B"}


class Harm(IntEnum):
    """What a board does to the player who misses their due color."""

    NONE = 0
    ALTERNATION = 1
    EQUALIZATION = 2  # an imbalance of two or more
    THIRD_IN_A_ROW = 3


def due_color(player: PlayerState) -> Preference:
    _, imbalance, color = claim_after(player.colors)
    return Preference(color, Strength.STRONG if imbalance else Strength.MILD if color else Strength.NONE)


def harm_of(one: Claim, other: Claim) -> Harm:
    if one.color is None or one.color is not other.color:
        return Harm.NONE
    denied = min(one, other)
    if denied.ends_a_run:
        return Harm.THIRD_IN_A_ROW
    return Harm.EQUALIZATION if denied.imbalance else Harm.ALTERNATION


def _criterion(harm: Harm, name: str, article: str, sentence: Message, fault: Message) -> Criterion:
    return Criterion(
        name,
        article,
        sentence,
        ("claim",),
        lambda a, b: int(harm_of(a.claim, b.claim) is harm),
        pair_fault=fault,
    )


# What switches minimize, the gravest first.
HARMS = (
    _criterion(
        Harm.THIRD_IN_A_ROW,
        "three-in-a-row",
        "29E5f",
        msg("Nobody has one color three times running."),
        msg("One of {a} and {b} would have the same color three times running.", a=..., b=...),
    ),
    _criterion(
        Harm.EQUALIZATION,
        "color-equalization",
        "27A4",
        msg("A player who has had one color more often gets the other."),
        msg("{a} and {b} both need {color} to even out their colors.", a=..., b=..., color=...),
    ),
    _criterion(
        Harm.ALTERNATION,
        "color-alternation",
        "27A5",
        msg("A player whose colors are level gets the opposite of their last one."),
        msg("{a} and {b} are both due {color}.", a=..., b=..., color=...),
    ),
)


@dataclass(frozen=True)
class Ladder:
    """The steps of 29E4, with its variations. `lot` is the color that this board's higher player drew."""

    lower_in_minus_groups: bool = False  # 29E4a
    last_two_only: bool = False  # 29E4d

    def __call__(self, higher: PlayerState, lower: PlayerState, lot: Color) -> Allocation:
        own, other = claim_after(higher.colors), claim_after(lower.colors)
        if own.color is None:
            return (
                Allocation(other.color.opposite, "29E3", Ground.ONLY_CLAIM)
                if other.color
                else Allocation(lot, "29E2", Ground.LOT)
            )
        if own.color is not other.color:
            return Allocation(own.color, "29E3", Ground.ONLY_CLAIM)
        due = own.color

        def granted(to_higher: bool, article: str, ground: Ground) -> Allocation:
            return Allocation(due if to_higher else due.opposite, article, ground)

        if own.ends_a_run != other.ends_a_run:
            return granted(own.ends_a_run, "29E5f", Ground.THIRD_IN_A_ROW)
        if own.imbalance != other.imbalance:
            return granted(own > other, "29E4", Ground.IMBALANCE)
        # Round by round, gaps included. Having had the due color counts against a player, and having had
        # the other counts for them.
        standing = {_LETTER[due]: -1, "x": 0, _LETTER[due.opposite]: 1}
        rounds = list(zip(reversed(higher.round_colors), reversed(lower.round_colors), strict=False))
        for mine, theirs in rounds[:2] if self.last_two_only else rounds:
            if mine != theirs:
                return granted(standing[mine] > standing[theirs], "29E4", Ground.LATEST_ROUND)
        if self.lower_in_minus_groups and higher.wins_ahead < 0:
            return granted(False, "29E4a", Ground.LOWER_RANK)
        return granted(True, "29E4", Ground.HIGHER_RANK)
