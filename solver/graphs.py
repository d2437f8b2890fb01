"""Who may meet whom, and who does, by the players' places in rank order."""

from swissopt.solver.bitsets import members

Pair = tuple[int, int]
Graph = dict[int, int]  # each player, with the set of those whom they may meet
Partners = dict[int, int]


def pairs_among(partner: Partners, players: int) -> list[Pair]:
    """The pairs whose higher-ranked player is one of `players`."""
    return [(a, partner[a]) for a in members(players) if a < partner[a]]
