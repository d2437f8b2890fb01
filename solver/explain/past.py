"""What each player did in each earlier round, for the sentences that cite it."""

from typing import NamedTuple

from swissopt.models.rounds import Outcome
from swissopt.models.tournament import Tournament


class Step(NamedTuple):
    round: int
    outcome: Outcome
    opponent: str | None = None


def steps_of(tournament: Tournament) -> dict[str, list[Step]]:
    """Each player's rounds, oldest first. An absence that has no row is left out."""
    steps: dict[str, list[Step]] = {player.id: [] for player in tournament.players}
    for round_ in tournament.rounds:
        for game in round_.games:
            white, black = game.result.outcomes
            steps[game.white].append(Step(round_.number, white, game.black))
            steps[game.black].append(Step(round_.number, black, game.white))
        for bye in round_.byes:
            steps[bye.player].append(Step(round_.number, bye.kind))
    return steps
