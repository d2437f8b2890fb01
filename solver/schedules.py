"""How many rounds in a row can be paired with no meeting twice, decided within a fixed budget of work.

Each round is the graph of its possible games, and a player has the same number in all of them. Rounds
that are found prove a yes, and counting proves most noes. The full model decides what is left.
"""

from collections import defaultdict
from collections.abc import Sequence
from random import Random

from swissopt.solver.bitsets import members, set_of
from swissopt.solver.graphs import Graph, Pair, Partners, union
from swissopt.solver.search.blossom import Shortage, complete, join, pair_up

# The budget counts work and not time, so that every machine gives the same answer.
_MOVES = 60_000
_EFFORT = 0.3  # in CP-SAT's deterministic seconds
# For each of its games, a draft gets this many moves before opponents are counted, and this many after.
_FIRST_TRY, _SECOND_TRY = 3, 60
_SETBACKS = 0.02  # the share of moves that may leave more players waiting


def longest_schedule(graphs: Sequence[Graph]) -> list[Partners]:
    """Pair as many of the first rounds as can be, or raise UnprovenError once the budget is spent."""
    draft, budget = _Draft(), _Budget()
    for graph in graphs:
        if not complete(graph, {}, set_of(graph), set_of(graph)):
            break
        before = [dict(partner) for partner in draft.rounds]
        odd_sets = [odd for shortage in draft.add(graph, {}) for odd in shortage.odd_sets]
        if any(_is_shut_in(odd, draft.graphs) for odd in odd_sets if odd.bit_count() > 1):
            return before
        if not draft.mend(_FIRST_TRY, budget):
            settled = _settled(draft, budget)
            if settled is None:
                return before
            draft = settled
    return draft.rounds


def _is_shut_in(players: int, graphs: Sequence[Graph]) -> bool:
    """Whether a set has too few games with outsiders: it needs one in each round where its size is odd."""
    odd = [graph for graph in graphs if (set_of(graph) & players).bit_count() % 2]
    anytime = union(odd)
    return sum((anytime[player] & ~players).bit_count() for player in members(players)) < len(odd)


class _Budget:
    def __init__(self) -> None:
        self.moves, self._effort = _MOVES, _EFFORT

    def solve(self, batches: Sequence[Sequence[Graph]]) -> list[list[Pair]] | None:
        """Return games for each batch, or None if there are none."""
        from swissopt.solver.search.later_rounds import solve_batches  # CP-SAT is slow to load.

        games, spent = solve_batches(batches, self._effort)
        self._effort -= spent
        return games


class _Draft:
    """Rounds that share no meeting, and in which some players may still wait for an opponent."""

    def __init__(self) -> None:
        self.graphs: list[Graph] = []
        self.rounds: list[Partners] = []
        self._met: Graph = defaultdict(int)
        self._waiting: dict[int, int] = {}  # The incomplete rounds, each with those who have no game.
        self._dice = Random(0)

    def add(self, graph: Graph, partner: Partners) -> list[Shortage]:
        """Add a round with these games and as many more as the others leave it, and say why any wait."""
        unmet = {player: games & ~self._met[player] for player, games in graph.items()}
        anyone = set_of(graph)
        left, shortages = pair_up(unmet, partner, anyone, anyone ^ set_of(partner))
        if left:
            self._waiting[len(self.rounds)] = left
        for player, opponent in partner.items():
            self._met[player] |= 1 << opponent
        self.graphs.append(graph)
        self.rounds.append(partner)
        return shortages

    def mend(self, moves_a_game: int, budget: _Budget) -> bool:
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
    if draft.mend(_SECOND_TRY, budget):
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
