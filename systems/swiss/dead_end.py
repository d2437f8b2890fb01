"""A round that has no legal pairing: why, and what the director can do about it."""

from collections.abc import Callable, Sequence

from swissopt.models.errors import NoLegalPairingError
from swissopt.models.messages import Message, action, itemized, lines, msg
from swissopt.models.position import Position
from swissopt.models.sections import Section
from swissopt.models.settings import FixedBoard
from swissopt.solver.explain.facts import Facts
from swissopt.solver.explain.inquiry import Inquiry
from swissopt.solver.explain.words import listed
from swissopt.solver.rules.rule_set import RuleSet
from swissopt.solver.ways_out import WayOut, ways_out

_MOST_NAMES = 12


class DeadEndError(NoLegalPairingError):
    """One section's dead end, with a minimal conflict and the ways out, cheapest first."""

    def __init__(
        self, section: Section, position: Position, rules: RuleSet, fixed: Sequence[FixedBoard]
    ) -> None:
        inquiry = Inquiry(position, rules)
        facts, conflict = Facts(inquiry, section.tournament), inquiry.dead_end()
        self.round, self.section = position.round, section.name
        self.conflict = facts.conflict(conflict, _MOST_NAMES)
        self.facts = facts.facts(conflict.facts)
        self.ways = ways_out(position, rules)
        self._names = {player.id: player.name for player in position.players}
        with_fixed = msg("That is with the boards fixed in tournament.toml; cancelling one may be enough.")
        self.reasons = lines(
            section.about(msg("Round {round} has no legal pairing.", round=position.round)),
            self.conflict,
            with_fixed if fixed else None,
        )
        super().__init__(
            lines(
                self.reasons,
                itemized(
                    msg("The ways out, cheapest first, each with the step that takes it:"),
                    (self._offer(number, way) for number, way in enumerate(self.ways, start=1)),
                ),
            )
        )

    def __reduce__(self) -> tuple[type[NoLegalPairingError], tuple[Message]]:
        return NoLegalPairingError, (self.message,)

    def reword(self, said: Callable[[Message], Message]) -> None:
        """Put each part in other words, for a section whose entrants are no players."""
        self.conflict, self.reasons, self.message = map(said, (self.conflict, self.reasons, self.message))
        self.facts, self.args = list(map(said, self.facts)), (str(self.message),)

    def describe(self, way: WayOut) -> Message:
        deeds = [_waiver(rule.name)[number > 0] for number, rule in enumerate(way.constraints)]
        games = [
            msg("the bye for {name}", name=self._names[white])
            if black is None
            else f"{self._names[white]} - {self._names[black]}"
            for white, black in way.boards
        ]
        return msg("{waivers}, with {games}", waivers=listed(deeds), games=listed(games))

    def _offer(self, number: int, way: WayOut) -> Message:
        remedy = action("pair", allow=[constraint.name for constraint in way.constraints])
        return msg("{number}. {way}: {remedy}", number=number, way=self.describe(way), remedy=remedy)


def _waiver(rule: str) -> tuple[Message, Message]:
    """Return the words for giving up a rule, as they open a sentence and as they continue one."""
    return {
        "keep-apart": (msg("Lift a ban"), msg("lift a ban")),
        "absolute-color": (msg("Break a color rule"), msg("break a color rule")),
        "one-bye": (msg("Give a second bye"), msg("give a second bye")),
        "no-rematch": (msg("Allow a rematch"), msg("allow a rematch")),
    }.get(rule, (msg("Waive {rule}", rule=rule), msg("waive {rule}", rule=rule)))
