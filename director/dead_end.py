"""Tell a director what can be done about a round that has no legal pairing."""

from collections.abc import Sequence

from swissopt.models.errors import NoLegalPairingError
from swissopt.models.position import Position
from swissopt.models.settings import FixedBoard
from swissopt.solver.rules import RuleSet
from swissopt.solver.ways_out import ways_out

_MOST_BOARDS = 6


def with_ways_out(
    error: NoLegalPairingError, position: Position, rules: RuleSet, fixed: Sequence[FixedBoard]
) -> str:
    lines = [str(error)]
    if fixed:
        lines.append("That is with the boards fixed in tournament.toml; cancelling one may be enough.")
    name = {player.id: player.name for player in position.players}
    for way in ways_out(position, rules)[:1]:
        lines.append(f"The cheapest rule to give up is {' with '.join(c.name for c in way.constraints)}:")
        for white, black in way.boards[:_MOST_BOARDS]:
            if black is None:
                lines.append(f"  the bye for {name[white]}: swissopt bye {white} --kind allocated --force")
            else:
                lines.append(f"  {name[white]} - {name[black]}: swissopt fix {white} {black} --force")
    return "\n".join(lines)
