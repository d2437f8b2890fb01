"""How many rounds in a row can be paired with no meeting twice, decided within a fixed budget of work.

Each round is the graph of its possible games, and a player has the same number in all of them. Rounds
that are found prove a yes, and counting proves most noes. The full model decides what is left.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from random import Random

from ortools.sat.python import cp_model

from swissopt.solver.bitsets import members, set_of
from swissopt.solver.cp_sat import is_feasible, new_solver
from swissopt.solver.graphs import Graph, Pair, Partners
from swissopt.solver.search.blossom import join, pair_up
from swissopt.solver.search.model import LeanModel

# The budget counts work and not time, so that every machine gives the same answer.
_MOVES = 60_000
_EFFORT = 0.3  # in CP-SAT's deterministic seconds
# A draft gets this many moves for each of its games before counting is tried, and then this many more.
_FIRST_TRY, _SECOND_TRY = 3, 60
_SETBACKS = 0.02  # the share of moves that may leave more players waiting


def longest_schedule(graphs: Sequence[Graph]) -> list[Partners]:
    """Pair as many of the first rounds as can be, or raise UnprovenError once the budget is spent."""
    draft, budget = _Draft(), _Budget()
    for graph in graphs:
        if pair_up(graph, {}, set_of(graph), set_of(graph))[0]:
            break
        before = [dict(partner) for partner in draft.rounds]
        draft.add(graph, {})
        if not draft.complete(_FIRST_TRY, budget):
            settled = _settled(draft, budget)
            if settled is None:
                return before
            draft = settled
    return draft.rounds


def require_rounds(
    model: cp_model.CpModel, batches: Sequence[Sequence[Graph]], taken: Mapping[Pair, cp_model.IntVar]
) -> list[dict[Pair, cp_model.IntVar]]:
    """Add rounds that repeat no meeting, nor one of `taken`, and return the games of each batch.

    A batch of several rounds only gives each player the right number of opponents. Real rounds do so too,
    so a model that has no solution with such batches has none without.
    """
    found = [_batch(model, graphs) for graphs in batches]
    chances = defaultdict(list)
    for games in (taken, *found):
        for pair, game in games.items():
            chances[pair].append(game)
    for rivals in chances.values():
        if len(rivals) > 1:
            model.add_at_most_one(rivals)
    return found


def _batch(model: cp_model.CpModel, graphs: Sequence[Graph]) -> dict[Pair, cp_model.IntVar]:
    anytime: Graph = defaultdict(int)
    for graph in graphs:
        for player, opponents in graph.items():
            anytime[player] |= opponents
    games = {(a, b): model.new_bool_var("") for a in anytime for b in members(anytime[a]) if a < b}
    for a, opponents in anytime.items():
        played = cp_model.LinearExpr.sum([games[min(a, b), max(a, b)] for b in members(opponents)])
        model.add(played == sum(a in graph for graph in graphs))
    return games


class _Budget:
    def __init__(self) -> None:
        self.moves, self._effort = _MOVES, _EFFORT

    def solve(self, batches: Sequence[Sequence[Graph]]) -> list[list[Pair]] | None:
        """Return games for each batch, or None if there are none."""
        model, solver = LeanModel(), new_solver()
        found = require_rounds(model, batches, {})
        solver.parameters.max_deterministic_time = max(self._effort, 0)
        feasible = is_feasible(solver, model)
        self._effort -= solver.response_proto.deterministic_time
        if not feasible:
            return None
        return [[pair for pair, game in games.items() if solver.value(game)] for games in found]


class _Draft:
    """Rounds that share no meeting, and in which some players may still wait for an opponent."""

    def __init__(self) -> None:
        self.graphs: list[Graph] = []
        self.rounds: list[Partners] = []
        self._met: Graph = defaultdict(int)
        self._waiting: dict[int, int] = {}  # The incomplete rounds, each with those who have no game.
        self._dice = Random(0)

    def add(self, graph: Graph, partner: Partners) -> None:
        """Add a round with these games, and with as many more as the other rounds leave it."""
        unmet = {player: games & ~self._met[player] for player, games in graph.items()}
        anyone = set_of(graph)
        if left := pair_up(unmet, partner, anyone, anyone ^ set_of(partner))[0]:
            self._waiting[len(self.rounds)] = left
        for player, opponent in partner.items():
            self._met[player] |= 1 << opponent
        self.graphs.append(graph)
        self.rounds.append(partner)

    def complete(self, moves_a_game: int, budget: _Budget) -> bool:
        """Move games about until nobody waits, and say whether that happened in time.

        This is the hill climbing of Dinitz and Stinson (1987), in which a move cancels one game at most.
        A rare move may cancel two, because large schools would otherwise trap the search.
        """
        for _ in range(min(moves_a_game * sum(map(len, self.rounds)) // 2, budget.moves)):
            if not self._waiting:
                break
            budget.moves -= 1
            self._move()
        return not self._waiting

    def _move(self) -> None:
        """Give a waiting player an opponent, and cancel the games that stand in the way."""
        number, waiting = self._dice.choice(list(self._waiting.items()))
        player = self._dice.choice(members(waiting))
        anyone, unmet = self.graphs[number][player], ~self._met[player]
        options = anyone & waiting & unmet or anyone & (waiting | unmet)
        if not options or self._dice.random() < _SETBACKS:
            options = anyone
        opponent = self._dice.choice(members(options))
        if not waiting >> opponent & 1:
            self._cancel(number, opponent)
        if not unmet >> opponent & 1:
            self._cancel(next(n for n, r in enumerate(self.rounds) if r.get(player) == opponent), player)
        join(self.rounds[number], [(player, opponent)])
        self._toggle(number, player, opponent)

    def _cancel(self, number: int, player: int) -> None:
        opponent = self.rounds[number].pop(player)
        del self.rounds[number][opponent]
        self._toggle(number, player, opponent)

    def _toggle(self, number: int, a: int, b: int) -> None:
        """Note that a game has been added to a round, or taken from it."""
        self._met[a] ^= 1 << b
        self._met[b] ^= 1 << a
        if waiting := self._waiting.pop(number, 0) ^ (1 << a | 1 << b):
            self._waiting[number] = waiting


def _settled(draft: _Draft, budget: _Budget) -> _Draft | None:
    """Return a complete draft of the same rounds, or None if there is none. The cheapest proofs go first."""
    graphs = draft.graphs
    if budget.solve([graphs]) is None:
        return None
    if draft.complete(_SECOND_TRY, budget):
        return draft
    rounds = budget.solve([[graph] for graph in graphs])
    if rounds is None:
        return None
    draft = _Draft()
    for graph, games in zip(graphs, rounds, strict=True):
        partner: Partners = {}
        join(partner, games)
        draft.add(graph, partner)
    return draft
