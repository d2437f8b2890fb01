"""The two sides of a Dubov bracket (3.2.3 to 3.2.5), and the orders in which their players are taken."""

from typing import NamedTuple

from swissopt.models.rounds import Color
from swissopt.solver.bitsets import members, set_of
from swissopt.solver.field import Field
from swissopt.solver.graphs import Partners
from swissopt.solver.rules.criteria import unsearched
from swissopt.solver.rules.upfloaters import Bracket, brackets
from swissopt.systems.dubov.criteria import sought


def by_aro(field: Field, players: int) -> list[int]:
    aro = field.column("aro")
    return sorted(members(players), key=lambda player: (aro[player], field.players[player].pairing_number))


def _from_the_middle(players: list[int]) -> list[int]:
    """Of two players equally near the middle, the earlier comes first (4.3.3)."""
    places = sorted(range(len(players)), key=lambda place: abs(2 * place + 1 - len(players)))
    return [players[place] for place in places]


class Sides(NamedTuple):
    """G1 and G2 before anybody is shifted."""

    g1: int
    g2: int
    are_halves: bool  # Nobody has played a game, so the seeding parts them and not the colors.

    def shifters(self, field: Field) -> list[list[int]]:
        """Each side in the order in which its players are shifted (4.3), with the smaller side first."""
        pools = by_aro(field, self.g1), field.by_seeding(self.g2)
        return [_from_the_middle(pool) for pool in sorted(pools, key=len)]


def sides_of(field: Field, players: int) -> Sides:
    everyone = field.by_seeding(players)
    are_halves = not any(field.players[player].colors for player in everyone)
    if are_halves:
        g1 = set_of(everyone[: len(everyone) // 2])
    else:
        g1 = set_of([player for player in everyone if sought(field.players[player]).color is Color.WHITE])
    return Sides(g1, players ^ g1, are_halves)


class Layout(NamedTuple):
    """The earliest steps by which a bracket can have got the games that it has."""

    residents: int
    below: int  # everybody who could have been pulled up
    upfloaters: int
    sides: Sides
    pools: list[list[int]]  # see `Sides.shifters`
    shifted: int
    s1: list[int]
    g2: list[int]  # after the shifts, and before any transposition


def layout_of(bracket: Bracket) -> Layout:
    field, upfloaters, partner = bracket.field, bracket.upfloaters(), bracket.search.partner
    sides = sides_of(field, bracket.inside | upfloaters)
    pools, shifted = sides.shifters(field), 0
    for pool in pools:
        side = set_of(pool)
        for player in pool:
            if (side & ~shifted) >> partner[player] & 1:
                shifted |= 1 << player
    s1, g2 = by_aro(field, sides.g1 ^ shifted), field.by_seeding(sides.g2 ^ shifted)
    return Layout(bracket.inside, bracket.outside, upfloaters, sides, pools, shifted, s1, g2)


def layouts_of(field: Field, partner: Partners) -> list[Layout]:
    """The brackets of a given round, from the top."""
    search = unsearched(field).search
    search.partner = partner
    return list(map(layout_of, brackets(field, search)))
