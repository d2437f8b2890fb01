"""A team's color preference (C.04.6, 1.7), which never forbids a match."""

from functools import lru_cache

from swissopt.models.colors import Preference, Strength, color_difference
from swissopt.models.rounds import Color
from swissopt.models.teams.settings import ColorType

_NO_PREFERENCE = Preference(None, Strength.NONE)


@lru_cache(maxsize=4096)
def team_preference(colors: str, color_type: ColorType, final_round: bool) -> Preference:
    """Return what follows from the colors of the played matches. Type A has type B's strong ones only."""
    if color_type is ColorType.NONE or not colors:
        return _NO_PREFERENCE
    difference = color_difference(colors)
    if difference <= -2 or (difference <= 0 and colors.endswith("BB")):
        return Preference(Color.WHITE, Strength.STRONG)
    if difference >= 2 or (difference >= 0 and colors.endswith("WW")):
        return Preference(Color.BLACK, Strength.STRONG)
    if color_type is ColorType.A or (final_round and not difference):
        return _NO_PREFERENCE
    had_white = difference > 0 if difference else colors.endswith("W")
    return Preference(Color.BLACK if had_white else Color.WHITE, Strength.MILD)
