"""Which team has White on board 1 (4.3)."""

from dataclasses import dataclass

from swissopt.models.colors import Preference, color_difference
from swissopt.models.position import PlayerState
from swissopt.models.rounds import Color
from swissopt.models.teams.colors import team_preference
from swissopt.models.teams.settings import ColorType
from swissopt.solver.rules.allocation import Allocation, Ground, alternated


@dataclass(frozen=True)
class TeamColors:
    """The color rule of one event. It gives the color of the first-team (4.2)."""

    color_type: ColorType = ColorType.A
    rounds: int | None = None

    def due(self, team: PlayerState) -> Preference:
        return team_preference(team.colors, self.color_type, len(team.round_colors) + 1 == self.rounds)

    def __call__(self, first: PlayerState, other: PlayerState, first_color: Color) -> Allocation:
        if not first.colors and not other.colors:
            color = first_color if first.pairing_number % 2 else first_color.opposite
            return Allocation(color, "4.3.1", Ground.LOT)
        return self._by_preferences(first, other) or self._by_history(first, other)

    def _by_preferences(self, first: PlayerState, other: PlayerState) -> Allocation | None:
        (wanted, strength), (other_wanted, other_strength) = self.due(first), self.due(other)
        if wanted is None:
            return Allocation(other_wanted.opposite, "4.3.2", Ground.ONLY_CLAIM) if other_wanted else None
        if wanted is not other_wanted:
            return Allocation(wanted, "4.3.3" if other_wanted else "4.3.2", Ground.ONLY_CLAIM)
        if lead := strength - other_strength:
            return Allocation(wanted if lead > 0 else wanted.opposite, "4.3.4", Ground.STRONGER_CLAIM)
        return None

    def _by_history(self, first: PlayerState, other: PlayerState) -> Allocation:
        if lead := color_difference(first.colors) - color_difference(other.colors):
            return Allocation(Color.WHITE if lead < 0 else Color.BLACK, "4.3.5", Ground.LOWER_DIFFERENCE)
        if color := alternated(first, other):
            return Allocation(color, "4.3.6", Ground.LAST_DIFFERENCE)
        if wanted := self.due(first).color:
            return Allocation(wanted, "4.3.7", Ground.HIGHER_RANK)
        if first.colors:
            return Allocation(_last_color(first).opposite, "4.3.8", Ground.ALTERNATION)
        return Allocation(_last_color(other), "4.3.9", Ground.ALTERNATION)


def _last_color(team: PlayerState) -> Color:
    return Color.WHITE if team.colors.endswith("W") else Color.BLACK
