"""The quality criteria of the Dubov system (2.3), which judge one bracket at a time."""

from dataclasses import replace

from swissopt.models.colors import Preference, Strength
from swissopt.models.messages import msg
from swissopt.models.position import Float, PlayerState
from swissopt.models.rounds import Color
from swissopt.solver.rules import club
from swissopt.solver.rules.criteria import Scope, Traits
from swissopt.solver.rules.upfloaters import UPFLOATER_SCORES, UPFLOATERS, Bracket, InBracket
from swissopt.solver.terms import Term


def sought(player: PlayerState | Traits) -> Preference:
    """A player's color preference, which is a mild one for Black before a first game (1.6.4)."""
    preference: Preference = player.preference
    return preference if preference.color else Preference(Color.BLACK, Strength.MILD)


class DeniedColors(InBracket):
    def terms(self, scope: Scope) -> list[Term]:
        assert isinstance(scope, Bracket)
        kinds = scope.kinds(self.reads)
        whites = sum(players for kind, players in kinds if sought(kind).color is Color.WHITE).bit_count()
        # Each upfloater gives a fitting opponent to one of the surplus at most.
        surplus = abs(2 * whites - scope.inside.bit_count()) - scope.upfloaters().bit_count()
        return [replace(term, floor=max(surplus // 2, 0)) for term in super().terms(scope)]


def _is_at_limit(player: Traits) -> bool:
    return bool(player.max_upfloater and not player.final_round)


# No FIDE rule: it costs nothing unless the director has such a wish.
PREFER_APART = InBracket(**vars(club.PREFER_APART))
COLOR_PREFERENCE = DeniedColors(
    "color-preference",
    "C7",
    msg("As many players as possible get the color that they are due."),
    reads=("preference",),
    pair_cost=lambda a, b: int(sought(a).color is sought(b).color),
    pair_fault=msg("{a} and {b} are both due {color}.", a=..., b=..., color=...),
)
MAX_UPFLOATERS = InBracket(
    "max-upfloaters",
    "C8",
    msg("Before the final round, a player who has reached the limit of upfloats is not pulled up again."),
    reads=("max_upfloater", "final_round"),
    upfloater_cost=lambda player: int(_is_at_limit(player)),
    pair_fault=msg("{b} would be pulled up, and has already reached the limit of upfloats.", b=...),
)
MAX_UPFLOATS = InBracket(
    "max-upfloats",
    "C9",
    msg("Before the final round, of the players at that limit, those with fewer upfloats are pulled up."),
    reads=("max_upfloater", "final_round", "upfloats"),
    upfloater_cost=lambda player: player.upfloats if _is_at_limit(player) else 0,
    pair_fault=msg("{b} would be pulled up, and others at the limit have had fewer upfloats.", b=...),
)
UPFLOAT_REPEAT = InBracket(
    "upfloat-repeat",
    "C10",
    msg("Before the final round, a player who was paired up in the last round is not pulled up again."),
    reads=("last_float", "final_round"),
    upfloater_cost=lambda player: int(player.last_float is Float.UP and not player.final_round),
    pair_fault=msg("{b} would face a higher score again, as in the last round.", b=...),
)
FEWEST_UPFLOATERS = replace(UPFLOATERS, article="C5")
OF_EACH_BRACKET = (
    FEWEST_UPFLOATERS,
    replace(UPFLOATER_SCORES, article="C6"),
    PREFER_APART,
    COLOR_PREFERENCE,
    MAX_UPFLOATERS,
    MAX_UPFLOATS,
    UPFLOAT_REPEAT,
)
