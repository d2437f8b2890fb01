"""A round that has no legal pairing: why, and what the director can do about it."""

from collections.abc import Sequence

from swissopt.models.errors import NoLegalPairingError
from swissopt.models.position import Position
from swissopt.models.sections import Section
from swissopt.models.settings import FixedBoard
from swissopt.solver.explain.causes import Causes
from swissopt.solver.explain.inquiry import Inquiry
from swissopt.solver.explain.words import listed
from swissopt.solver.rules.rule_sets import RuleSet
from swissopt.solver.ways_out import WayOut, ways_out

_MOST_NAMES = 12
_IN_WORDS = {
    "keep-apart": "lift a ban",
    "absolute-color": "break a color rule",
    "one-bye": "give a second bye",
    "no-rematch": "allow a rematch",
}


class DeadEndError(NoLegalPairingError):
    """One section's dead end, with a minimal conflict and the ways out, cheapest first."""

    def __init__(
        self, section: Section, position: Position, rules: RuleSet, fixed: Sequence[FixedBoard]
    ) -> None:
        inquiry = Inquiry(position, rules)
        causes, conflict = Causes(inquiry, section.tournament), inquiry.dead_end()
        self.round, self.section = position.round, section.name
        self.conflict = f"{causes.conflict(conflict, _MOST_NAMES)}."
        self.facts = causes.facts(conflict.facts)
        self.ways = ways_out(position, rules)
        self._names = {player.id: player.name for player in position.players}
        where = f"Section {section.name}: " if section.name else ""
        lines = [
            f"{where}Round {position.round} has no legal pairing.",
            self.conflict[0].upper() + self.conflict[1:],
        ]
        if fixed:
            lines.append("That is with the boards fixed in tournament.toml; cancelling one may be enough.")
        lines.append(
            "The ways out, cheapest first, each with the option of `swissopt solve-round` that takes it:"
        )
        lines += [
            f"  {n}. {self.describe(way)}: {option_for(way)}" for n, way in enumerate(self.ways, start=1)
        ]
        super().__init__("\n".join(lines))

    def __reduce__(self) -> tuple[type[NoLegalPairingError], tuple[str]]:
        return NoLegalPairingError, (str(self),)

    def describe(self, way: WayOut) -> str:
        deed = listed([_IN_WORDS.get(c.name, f"waive {c.name}") for c in way.constraints])
        games = [
            f"the bye for {self._names[white]}"
            if black is None
            else f"{self._names[white]} - {self._names[black]}"
            for white, black in way.boards
        ]
        return f"{deed.capitalize()}, with {listed(games)}"


def option_for(way: WayOut) -> str:
    return " ".join(f"--allow {constraint.name}" for constraint in way.constraints)
