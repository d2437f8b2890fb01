"""Choose the switches to make, on the same engine that pairs players (29E6).

Here the things to be paired are boards, and a pair of boards is a switch. Only the few switches that
improve colors within the limits are offered, which keeps the model small although ratings make every
player different. A board that stays is paired with a stand-in.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from heapq import merge

from swissopt.models.rounds import Color
from swissopt.models.settings import UsChess
from swissopt.solver.bitsets import first, members, set_of
from swissopt.solver.field import Field
from swissopt.solver.graphs import Graph, Pair, Partners, pairs_among
from swissopt.solver.narrowing import Run, Search
from swissopt.solver.rules.criteria import Criterion
from swissopt.solver.rules.procedure import Engine, WholeRound
from swissopt.solver.rules.us_chess.colors import HARMS, Harm
from swissopt.solver.rules.us_chess.switches import Switch, Switchboard
from swissopt.solver.search.blossom import connected_to
from swissopt.solver.terms import Term, game_costs

OFFERS = 12  # switches for each board in one pass, from the nearest boards

Offers = dict[Pair, Switch]  # by the two boards' numbers


@dataclass(frozen=True)
class BaselineThenSwitches(WholeRound):
    """The whole round is paired without regard to colors, and then boards are switched to mend them."""

    options: UsChess

    @property
    def afterward(self) -> tuple[Criterion, ...]:
        return HARMS

    def lot(self, field: Field, board: int) -> Color:
        """The lot's color alternates down the boards, and not down the seeding (29E2)."""
        drawn = field.position.first_color
        return drawn.opposite if board % 2 else drawn

    def passed_over(self, field: Field) -> int:
        """An unrated player is not the odd player (29D1)."""
        return field.having("rating", None)

    def improve(
        self, field: Field, graph: Graph, baseline: Partners, held: Sequence[Term], engine: Engine
    ) -> Partners:
        partner = dict(baseline)
        for switch in self.switches(Switchboard(field, graph, self.options, held), baseline, engine):
            switch.make(partner)
        return partner

    def switches(self, judge: Switchboard, baseline: Partners, engine: Engine) -> list[Switch]:
        """Return the switches in the order made. Each pass leaves less harm, and the last finds none."""
        partner = dict(baseline)
        made: list[Switch] = []
        while True:
            boards = [board for board in pairs_among(partner, judge.field.everyone) if judge.may_move(board)]
            offers = _offers(judge, boards)
            if not offers:
                return made
            chosen: Offers = {}
            for linked in _linked(offers):
                chosen |= _choose(judge, boards, linked, engine)
            for _, switch in sorted(chosen.items()):
                switch.make(partner)
                made.append(switch)
            if "29E6b" in self.options.variations:
                return made  # working from the top down never goes back to a board


def _offers(judge: Switchboard, boards: Sequence[Pair]) -> Offers:
    touching = defaultdict(list)
    for number, board in enumerate(boards):
        for group in {judge.group_of[player] for player in board}:
            touching[group].append(number)
    offers: Offers = {}
    for number, board in enumerate(boards):
        if not judge.harm(board):
            continue
        found = 0
        for other in _nearest_first(number, [touching[g] for g in {judge.group_of[p] for p in board}]):
            key = (number, other) if number < other else (other, number)
            if switch := offers.get(key) or judge.improving(boards[key[0]], boards[key[1]]):
                offers[key] = switch
                found += 1
                if found == OFFERS:
                    break
    return offers


def _nearest_first(number: int, groups: Sequence[list[int]]) -> Iterator[int]:
    """Yield the other boards of these groups, each once."""
    seen = {number}
    for _, other in merge(*(_outward(boards, boards.index(number)) for boards in groups)):
        if other not in seen:
            seen.add(other)
            yield other


def _outward(boards: list[int], place: int) -> Iterator[tuple[int, int]]:
    """Yield distances and boards in order.

    A group's first and last boards are neighbors as well, by an interchange across the middle.
    """
    for distance in range(1, len(boards) // 2 + 1):
        one, other = boards[place - distance], boards[(place + distance) % len(boards)]
        yield distance, one if one < other else other
        yield distance, other if one < other else one


def _linked(offers: Offers) -> Iterator[Offers]:
    """Part the offers into sets with no board in common, whose best choices therefore add up."""
    graph = _graph_of(offers)
    waiting = set_of(graph)
    while waiting:
        boards = connected_to(graph, waiting, first(waiting))
        waiting ^= boards
        yield {key: switch for key, switch in offers.items() if boards >> key[0] & 1}


def _graph_of(offers: Offers) -> Graph:
    graph: Graph = {}
    for a, b in offers:
        graph[a] = graph.get(a, 0) | 1 << b
        graph[b] = graph.get(b, 0) | 1 << a
    return graph


def _choose(judge: Switchboard, boards: Sequence[Pair], offers: Offers, engine: Engine) -> Offers:
    search = _search_of(offers, len(boards), engine)
    stand_ins = search.open >> len(boards) << len(boards)
    involved = members(search.open ^ stand_ins)
    top_down = "29E6b" in judge.options.variations
    if not top_down:
        one = first(stand_ins)  # It is priced for them all.
        terms = _look_ahead(judge, {(n, one): [boards[n]] for n in involved}, offers)
        search.minimize(
            replace(term, parts=tuple(stand_ins if part == 1 << one else part for part in term.parts))
            for term in terms
        )
    for number in involved:
        if search.open >> number & 1:
            # Any stand-in is as good as another, so the witness's comes first.
            stay = [Run(stand_ins & 1 << search.settle()[number]), Run(stand_ins)]
            move = [Run(search.open & ~stand_ins)]
            search.name(number, move + stay if top_down and judge.harm(boards[number]) else stay + move)
    return {(a, b): switch for (a, b), switch in offers.items() if search.partner[a] == b}


def _search_of(offers: Offers, boards: int, engine: Engine) -> Search:
    """There is a stand-in for every board. Those that are not used pair among themselves."""
    graph = _graph_of(offers)
    involved = set_of(graph)
    stand_ins = involved << boards
    witness: Partners = {}
    for number in members(involved):
        graph[number] |= stand_ins
        graph[number + boards] = involved | stand_ins ^ 1 << number + boards
        witness[number], witness[number + boards] = number + boards, number
    return engine(graph, witness, [*(1 << number for number in members(involved)), stand_ins], ())


def _look_ahead(judge: Switchboard, staying: dict[Pair, list[Pair]], offers: Offers) -> list[Term]:
    """The least harm of each kind, what remains as low down as possible, and then the cheapest switches."""
    outcomes: dict[Pair, Sequence[Pair]] = {
        **staying,
        **{key: switch.after for key, switch in offers.items()},
    }
    by_harm: dict[Harm, dict[Pair, int]] = defaultdict(lambda: defaultdict(int))
    by_group: dict[int, dict[Pair, int]] = defaultdict(lambda: defaultdict(int))
    for key, boards in outcomes.items():
        for board in boards:
            if harm := judge.harm(board):
                by_harm[harm][key] += 1
                by_group[judge.group_of[board[0]]][key] += 1
    prices = {key: judge.price(switch) for key, switch in offers.items()}
    levels = [
        *(by_harm[harm] for harm in sorted(by_harm, reverse=True)),
        *(by_group[group] for group in sorted(by_group)),
        *({key: int(price[part]) for key, price in prices.items()} for part in range(2)),
    ]
    return [game_costs(level) for level in levels]
