"""What the fast search lends to the criteria, as `Shortcuts`. The plain model goes without."""

from collections.abc import Sequence

from swissopt.solver.bitsets import members, set_of
from swissopt.solver.candidates.dutch import first_candidates
from swissopt.solver.graphs import Graph, Partners
from swissopt.solver.rules.criteria import Criterion, Scope
from swissopt.solver.rules.dutch.brackets import pair_bracket
from swissopt.solver.search.blossom import pair_up

__all__ = ["first_candidates", "left_over", "pair_alone"]


def left_over(graph: Graph, groups: Sequence[int]) -> list[int]:
    """How many players stay unpaired at best among the first group, the first two, and so on."""
    partner: Partners = {}
    counts, scope, left = [], 0, 0
    for group in groups:
        scope |= group
        left, _ = pair_up(graph, partner, scope, left | group)
        counts.append(left.bit_count())
    return counts


def pair_alone(scope: Scope, criteria: Sequence[Criterion]) -> bool:
    """Pair the bracket as if anyone could float, and keep the result if the lower players can follow.

    Ignoring them only adds candidates. So if the earliest of the best has a completion, and lets the
    next bracket pair all that its size allows (C8), it is also the earliest of the best real ones.
    """
    whole, inside = scope.search, scope.inside
    if not scope.next_group or scope.holds_bye or whole.proven:
        return False
    witness: Partners = {}
    left, _ = pair_up(whole.graph, witness, inside, inside)
    if left.bit_count() > scope.next_group.bit_count():
        return False
    # One stand-in opponent for each downfloater, numbered after the players and the bye.
    stand_ins = ((1 << left.bit_count()) - 1) << len(scope.field.players) + 1
    graph = {player: whole.graph[player] & inside | stand_ins for player in members(inside)}
    for player, stand_in in zip(members(left), members(stand_ins), strict=True):
        graph[stand_in] = inside
        witness[player], witness[stand_in] = stand_in, player
    search = type(whole)(
        graph, witness, [*(players & inside for players in whole.classes), stand_ins], whole.clubs
    )
    search.memory = whole.memory
    alone = Scope(scope.field, search, inside, stand_ins, scope.moved_down)
    pair_bracket(alone, criteria)

    floaters = inside & alone.search.open
    completion = _complete(scope, floaters)
    if completion is None:
        return False
    completion.update((player, alone.search.partner[player]) for player in members(inside ^ floaters))
    whole.partner, whole.open = completion, whole.open ^ inside ^ floaters
    return True


def _complete(scope: Scope, floaters: int) -> Partners | None:
    """Look for real pairs for everyone below, in which only an odd resident leaves the next bracket."""
    search, residents = scope.search, scope.next_group
    bracket, lower = floaters | residents, scope.outside & ~residents
    graph = search.graph | {player: search.graph[player] & residents for player in members(floaters)}
    graph.update((player, graph[player] & ~floaters) for player in members(lower) if floaters)
    partner = dict(search.partner)
    deserted = lower & set_of([partner[player] for player in members(scope.inside | residents)])
    left, _ = pair_up(graph, partner, bracket, bracket)
    if left.bit_count() > 1 or pair_up(graph, partner, bracket | lower, left | deserted)[0]:
        return None
    leaving = lower & set_of([partner[player] for player in members(residents)])
    return partner if leaving.bit_count() <= 1 else None
