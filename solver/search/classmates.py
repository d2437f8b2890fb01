"""Whether a player can have a wanted opponent, answered for the player's whole class.

When a large club fills a score group, hundreds of its players move down, and the rules ask about each in
turn. Members of a class cost the same on every held term, so most of the answers follow from a few solves.
"""

from operator import add

from swissopt.solver.bitsets import members, set_of, split
from swissopt.solver.narrowing import Search
from swissopt.solver.search.blossom import complete, join
from swissopt.solver.search.leaving import free_games, take_if_as_good
from swissopt.solver.terms import tabulate


def trade(search: Search, player: int, wanted: int) -> bool:
    """Give a player a wanted opponent in the witness, by trading with a classmate. No held cost changes."""
    graph, partner = search.graph, search.partner
    own = partner[player]
    if wanted >> own & 1:
        return True
    for mate in members(_class_of(search, player) & graph[own]):
        if (graph[player] & wanted) >> partner[mate] & 1:
            join(partner, [(player, partner[mate]), (mate, own)])
            return True
    return False


def stand_in(search: Search, player: int, mate: int, wanted: int) -> None:
    """Try to give a player a wanted opponent in the witness, in place of a mate who has one.

    Where a rematch spoils a plain trade, the others make room by games that cost nothing. The new round is
    taken only if every held cost is the same, so a failure proves nothing and changes nothing.
    """
    scope, partner, both = search.open, dict(search.partner), 1 << player | 1 << mate
    graph = {other: games & ~both for other, games in free_games(search, search.proven).items()}
    for one, opponents in ((player, wanted), (mate, ~wanted)):
        graph[one] = search.graph[one] & opponents & scope & ~both
        for other in members(graph[one]):
            graph[other] |= 1 << one
    if complete(graph, partner, scope, both | 1 << partner[player] | 1 << partner[mate]):
        take_if_as_good(search, partner)


def freedoms(search: Search, wanted: int) -> tuple[int, int]:
    """The players who may still have a wanted opponent, and those who may still have another."""
    everyone, graph = members(search.open), search.graph
    may, need_not = (
        set_of([player for player in everyone if graph[player] & others])
        for others in (search.open & wanted, search.open & ~wanted)
    )
    return may, need_not


def refuse_class(search: Search, player: int, wanted: int) -> bool:
    """Forbid the wanted opponents to a player's whole class if none of it can have one, and say so.

    Otherwise the witness gives them to as many of the class as it can, so that trades succeed.
    Classmates who must have a wanted opponent, or may have none, have nothing to trade and are left out.
    """
    may, need_not = freedoms(search, wanted)
    unwanted = search.open & ~wanted
    alike = _class_of(search, player) & may & need_not & unwanted
    if alike.bit_count() < 2:
        return False
    trial = search.fork()
    trial.classes = split(split(trial.classes, may), need_not)
    # A game costs one for each of these classmates in it, so the sum is those without a wanted opponent.
    if trial.least(tabulate([(1, alike), (0, unwanted ^ alike)], add)) == alike.bit_count():
        search.forbid(alike, wanted)
        return True
    search.partner.update(trial.partner)
    trade(search, player, wanted)
    return False


def _class_of(search: Search, player: int) -> int:
    return next(players for players in search.classes if players >> player & 1) & search.open
