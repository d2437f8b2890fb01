"""A round as a whole: its score groups, its floats, its departures from the natural pairing, its costs."""

from swissopt.solver.bitsets import first, members
from swissopt.solver.explain.audit import level_costs
from swissopt.solver.explain.inquiry import Inquiry
from swissopt.solver.explain.opponent import Opponents
from swissopt.solver.explain.summary import Departure, LevelCost, Progress, ScoreGroup
from swissopt.solver.graphs import Partners


def score_groups(inquiry: Inquiry) -> list[ScoreGroup]:
    players = inquiry.field.players
    return [
        ScoreGroup(players[first(group)].score, [players[n].id for n in members(group)])
        for group in inquiry.field.score_groups
    ]


def floats(inquiry: Inquiry, partner: Partners) -> list[tuple[str, str]]:
    """The games between different scores, with the higher first."""
    players = inquiry.field.players
    games = (
        (player, players[partner[n]]) for n, player in enumerate(players) if n < partner[n] < len(players)
    )
    return [(higher.id, lower.id) for higher, lower in games if higher.score != lower.score]


def levels(inquiry: Inquiry, partner: Partners) -> list[LevelCost]:
    costs = level_costs(inquiry.field, inquiry.rules, partner)
    return [LevelCost(c.name, c.article, c.meaning, cost) for c, cost in costs.items()]


def departures(opponents: Opponents, most: int | None, progress: Progress = iter) -> list[Departure]:
    """Each natural game that was not played. Causes cost a solve each, so only the first `most` get one."""
    field, natural, partner = opponents.field, opponents.natural.opponent, opponents.partner
    games = {min(a, b) * len(field.players) + max(a, b): a for a, b in natural.items() if partner[a] != b}
    players = [a if natural.get(natural[a]) != a else min(a, natural[a]) for _, a in sorted(games.items())]
    causes = {player: opponents.departure(player) for player in progress(players[:most])}
    return [
        Departure(field.players[p].id, field.players[natural[p]].id, field.id_of(partner[p]), causes.get(p))
        for p in players
    ]
