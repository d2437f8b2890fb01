"""The top and bottom halves of each score group."""

from swissopt.solver.bitsets import members, set_of
from swissopt.solver.field import Field, Partition
from swissopt.solver.graphs import Partners

# Both return each (group's number, is the top half), with its players.


def halves_as_paired(field: Field, partner: Partners, playing: int) -> Partition:
    """The halves that follow from a round whose games between the groups are fixed."""
    # A game against a higher group, or inside this one, has one player of this group as its lower.
    tops = [sum(partner[p] < p for p in members(group & playing)) for group in field.score_groups]
    return _halves(field, tops, playing)


def unconstrained_halves(field: Field, playing: int) -> Partition:
    """The halves that the same field would have with no hard constraints."""
    sizes = [group.bit_count() for group in field.score_groups]
    if field.bye:
        sizes[-1] -= 1
    tops, arrivals = [], 0
    for size in sizes:
        tops.append(arrivals + (size - arrivals) // 2)
        arrivals = (size - arrivals) % 2
    return _halves(field, tops, playing)


def _halves(field: Field, tops: list[int], playing: int) -> Partition:
    halves: Partition = {}
    for number, (group, top) in enumerate(zip(field.score_groups, tops, strict=True)):
        players = members(group & playing)
        halves[number, True], halves[number, False] = set_of(players[:top]), set_of(players[top:])
    return halves
