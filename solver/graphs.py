"""Who may meet whom, and who does, by the players' places in rank order."""

from swissopt.solver.bitsets import members

Pair = tuple[int, int]
Graph = dict[int, int]  # Each player has the set of those whom they may meet.
Partners = dict[int, int]  # Each player has their opponent, so every game is listed from both sides.


def pairs_among(partner: Partners, players: int) -> list[Pair]:
    """The pairs whose higher-ranked player is one of `players`."""
    return [(a, partner[a]) for a in members(players) if a < partner[a]]
