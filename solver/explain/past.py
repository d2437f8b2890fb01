"""What each player did in each earlier round, for the sentences that cite it."""

from typing import NamedTuple

from swissopt.models.rounds import PlayerOutcome
from swissopt.models.tournament import Tournament


class PastRound(NamedTuple):
    round: int
    outcome: PlayerOutcome
    opponent: str | None = None


def past_rounds(tournament: Tournament) -> dict[str, list[PastRound]]:
    """Each player's rounds, oldest first. An absence that has no row is left out."""
    past: dict[str, list[PastRound]] = {player.id: [] for player in tournament.players}
    for round_ in tournament.rounds:
        for game in round_.games:
            white, black = game.result.outcomes
            past[game.white].append(PastRound(round_.number, white, game.black))
            past[game.black].append(PastRound(round_.number, black, game.white))
        for bye in round_.byes:
            past[bye.player].append(PastRound(round_.number, bye.kind))
    return past
