"""Pair one position by one rule set."""

from typing import Literal

from swissopt.models.position import Pairing, Position
from swissopt.models.rounds import Color
from swissopt.solver import shortcuts
from swissopt.solver.bitsets import first, split
from swissopt.solver.candidates.club import pair_in_order, priced_from
from swissopt.solver.field import Field
from swissopt.solver.graphs import Graph, Pair, Partners, pairs_among
from swissopt.solver.narrowing import Search
from swissopt.solver.rules.allocation import Allocation, in_board_order
from swissopt.solver.rules.constraints import legal_games
from swissopt.solver.rules.criteria import Precomputed, Scope
from swissopt.solver.rules.procedure import WHOLE_ROUND, Engine
from swissopt.solver.rules.rule_set import RuleSet
from swissopt.solver.search.blossom import join
from swissopt.solver.search.counting import SMALL, CountingSearch
from swissopt.solver.search.witness import first_round

Solver = Literal["fast", "plain"]


def pair_position(
    position: Position, rules: RuleSet, solver: Solver | Engine = "fast", expected: Pairing | None = None
) -> Pairing:
    """Return the one round that the rules give, proven optimal, or raise NoLegalPairingError.

    Every solver gives the same round. A test may pass any other kind of search. The fast search
    starts from the `expected` round, which spares it work if that is right.
    """
    field = Field(position)
    graph = legal_games(field, rules.constraints)
    if solver == "plain":
        from swissopt.solver.plain import PlainSearch

        partner = _narrowed(field, rules, graph, PlainSearch.of_round(field, rules.constraints), PlainSearch)
    else:
        near = partners_of(field, expected) if expected else None
        partner = best_round(field, rules, graph, CountingSearch if solver == "fast" else solver, near)
    return boards_of(field, rules, partner)


def partners_of(field: Field, pairing: Pairing) -> Partners:
    """Return those games of a pairing, and its bye, that lie within the field."""
    number, partner = field.number, dict[int, int]()
    join(partner, [(number[a], number[b]) for a, b in pairing.boards if a in number and b in number])
    if field.bye and pairing.bye is not None and pairing.bye in number:
        join(partner, [(number[pairing.bye], first(field.bye))])
    return partner


def best_round(
    field: Field, rules: RuleSet, graph: Graph, engine: Engine = CountingSearch, near: Partners | None = None
) -> Partners:
    """Return the best round by the rules' levels, of those that use only the games of `graph`."""
    return _narrowed(field, rules, graph, _search_of(field, graph, engine, near), engine)


def before_brackets(field: Field, rules: RuleSet, graph: Graph, near: Partners) -> Scope:
    """Return the fast search of a round that is paired by brackets, just before the first of them."""
    whole = Scope(field, _search_of(field, graph, CountingSearch, near), field.everyone, field.bye)
    whole.shortcuts = shortcuts
    for criterion in rules.levels:
        criterion.apply(whole)
    whole.search.settle()
    return whole


def _search_of(field: Field, graph: Graph, engine: Engine, near: Partners | None = None) -> Search:
    # Players who must have one color cannot meet, which is too many bans for the classes to ignore.
    classes = [*field.by("absolute_color").values(), field.bye]
    # So is having one possible opponent, as the players of a forced game do.
    for player in [player for player, games in graph.items() if not games & games - 1]:
        classes = split(classes, 1 << player)
    apart = (*field.position.keep_apart, *field.position.prefer_apart)
    clubs = [field.set_of(ids) for ids in apart if len(ids) > SMALL]
    search = engine(dict(graph), first_round(field, graph, near), classes, clubs)
    search.memory = field.memory
    return search


def _narrowed(field: Field, rules: RuleSet, graph: Graph, search: Search, engine: Engine) -> Partners:
    """Apply the levels to a search of all the legal rounds, and then the rules' procedure."""
    whole = Scope(field, search, field.everyone, field.bye)
    whole.shortcuts = shortcuts if search.takes_shortcuts else None
    may_walk = search.takes_shortcuts and rules.procedure == WHOLE_ROUND
    start = priced_from(rules.levels) if may_walk else None
    for place, criterion in enumerate(rules.levels):
        if place == start and pair_in_order(whole, rules.levels[place:], rules.order):
            return search.partner
        criterion.apply(whole)
    held = [level.term for level in rules.levels if isinstance(level, Precomputed)]
    return rules.procedure.improve(field, graph, rules.procedure.best(whole, rules.order), held, engine)


def allocations(field: Field, rules: RuleSet, partner: Partners) -> dict[Pair, Allocation]:
    """Each game's colors, in board order."""
    players, lot = field.players, rules.procedure.lot
    games = [(a, b) for a, b in pairs_among(partner, field.everyone) if b < len(players)]
    return {
        (a, b): rules.allocation(field, a, b, lot(field, place))
        for place, (a, b) in enumerate(in_board_order(field, games))
    }


def boards_of(field: Field, rules: RuleSet, partner: Partners) -> Pairing:
    """Give a round its colors and its board order."""
    players = field.players
    boards = tuple(
        (players[a].id, players[b].id) if allocation.color is Color.WHITE else (players[b].id, players[a].id)
        for (a, b), allocation in allocations(field, rules, partner).items()
    )
    return Pairing(boards, players[partner[len(players)]].id if field.bye else None)


def merged(position: Position, pairing: Pairing, by_hand: Pairing) -> Pairing:
    """Put the boards that were fixed by hand in their places among the others."""
    field = Field(position)
    boards = {}
    for white, black in (*pairing.boards, *by_hand.boards):
        one, other = field.number[white], field.number[black]
        boards[min(one, other), max(one, other)] = white, black
    return Pairing(tuple(boards[pair] for pair in in_board_order(field, boards)), pairing.bye or by_hand.bye)
