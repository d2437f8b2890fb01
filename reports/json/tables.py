"""A round as JSON. Scripts depend on these keys, so keys are only ever added."""

from collections.abc import Sequence

from swissopt.models.rounds import PlayerOutcome, Round
from swissopt.models.sections import sections_of
from swissopt.models.tournament import Tournament
from swissopt.systems.registry import rules_name


def round_json(tournament: Tournament, paired: Sequence[Round] = ()) -> dict[str, object]:
    """These rows, or else the latest round. `byes` has the allocated byes only."""
    paired = paired or tournament.rounds[-1:]
    sections = sections_of(tournament)
    names = {player: s.name for s in sections for player in s.ids} if len(sections) > 1 else {}
    shown = [s for s in sections if any(s.part_of(round_).games for round_ in paired)]
    return {
        "round": paired[-1].number,
        "rules": rules_name(shown[0].settings if len(shown) == 1 else tournament.settings),
        "boards": [
            {"board": game.board, "white": game.white, "black": game.black}
            | ({"section": names[game.white], "round": round_.number} if names else {})
            for round_ in paired
            for game in round_.games
        ],
        "byes": [bye.player for round_ in paired for bye in round_.byes if bye.kind is PlayerOutcome.BYE],
    }
