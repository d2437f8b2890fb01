"""Pair a round bracket by bracket, from the highest score down (C.04.3, 1.3 and 2.2).

A bracket's model holds every lower player too, so whatever it decides leaves a complete round of real
players (C4). That is the definition. Most brackets get the same answer sooner when paired alone.
"""

from collections.abc import Iterator, Sequence

from swissopt.solver.bitsets import first, members, set_of
from swissopt.solver.field import Field
from swissopt.solver.graphs import Partners
from swissopt.solver.narrowing import Search
from swissopt.solver.rules.criteria import Criterion, Scene
from swissopt.solver.search.blossom import pair_up


def pair_brackets(field: Field, search: Search, criteria: Sequence[Criterion]) -> Partners:
    """Narrow a search of the whole round, whose bye has its score fixed, to one round."""
    search.settle()  # a level of the whole round that stays proven ties the brackets together
    for scene in brackets_of(field, search):
        if not (search.takes_shortcuts and _pair_alone(scene, criteria)):
            scene.search = search.fork()
            _apply(scene, criteria)
            search.partner, search.open = scene.search.partner, scene.search.open
    return search.partner


def brackets_of(field: Field, search: Search) -> Iterator[Scene]:
    """Yield the brackets from the top. Whoever the caller leaves open in one moves down to the next."""
    receiver = search.settle()[first(field.bye)] if field.bye else len(field.players)
    groups = field.score_groups
    moved_down = 0
    for residents, next_group in zip(groups, [*groups[1:], 0], strict=False):
        search.forbid(moved_down, moved_down)
        inside = moved_down | residents
        scene = Scene(field, search, inside, search.open & ~inside, moved_down, next_group)
        scene.holds_bye = residents >> receiver != 0
        yield scene
        moved_down = inside & search.open


def _apply(scene: Scene, criteria: Sequence[Criterion]) -> None:
    for criterion in criteria:
        criterion.apply(scene)
    scene.search.settle()


def _pair_alone(scene: Scene, criteria: Sequence[Criterion]) -> bool:
    """Pair the bracket as if anyone could float, and keep the result if the lower players can follow.

    Ignoring them only adds candidates. So if the earliest of the best has a completion, and lets the
    next bracket pair all that its size allows (C8), it is also the earliest of the best real ones.
    """
    whole, inside = scene.search, scene.inside
    if not scene.next_group or scene.holds_bye or whole.proven:
        return False
    witness: Partners = {}
    left, _ = pair_up(whole.graph, witness, inside, inside)
    if left.bit_count() > scene.next_group.bit_count():
        return False
    # One stand-in opponent for each downfloater, numbered after the players and the bye.
    stand_ins = ((1 << left.bit_count()) - 1) << len(scene.field.players) + 1
    graph = {player: whole.graph[player] & inside | stand_ins for player in members(inside)}
    for player, stand_in in zip(members(left), members(stand_ins), strict=True):
        graph[stand_in] = inside
        witness[player], witness[stand_in] = stand_in, player
    search = type(whole)(
        graph, witness, [*(players & inside for players in whole.classes), stand_ins], whole.clubs
    )
    alone = Scene(scene.field, search, inside, stand_ins, scene.moved_down)
    _apply(alone, criteria)

    floaters = inside & alone.search.open
    completion = _complete(scene, floaters)
    if completion is None:
        return False
    completion.update((player, alone.search.partner[player]) for player in members(inside ^ floaters))
    whole.partner, whole.open = completion, whole.open ^ inside ^ floaters
    return True


def _complete(scene: Scene, floaters: int) -> Partners | None:
    """Look for real pairs for everyone below, in which only an odd resident leaves the next bracket."""
    search, residents = scene.search, scene.next_group
    bracket, lower = floaters | residents, scene.outside & ~residents
    graph = search.graph | {player: search.graph[player] & residents for player in members(floaters)}
    graph.update((player, graph[player] & ~floaters) for player in members(lower) if floaters)
    partner = dict(search.partner)
    deserted = lower & set_of([partner[player] for player in members(scene.inside | residents)])
    left, _ = pair_up(graph, partner, bracket, bracket)
    if left.bit_count() > 1 or pair_up(graph, partner, bracket | lower, left | deserted)[0]:
        return None
    leaving = lower & set_of([partner[player] for player in members(residents)])
    return partner if leaving.bit_count() <= 1 else None
