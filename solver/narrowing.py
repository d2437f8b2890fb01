"""What a criterion may ask of a search: to minimize terms in order, or to give a player an opponent."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from typing import NamedTuple, Self

from swissopt.solver.bitsets import first, members
from swissopt.solver.graphs import Graph, Pair, Partners
from swissopt.solver.memory import Memory
from swissopt.solver.terms import Term, games_between

# Puts games in order. For any one player, a lower-ranked opponent never comes first.
GameOrder = Callable[[int, int], tuple[int, ...]]


class Run(NamedTuple):
    """Part of a player's list of opponents: a set of players, who are tried from the highest-ranked down."""

    players: int
    upward: bool = False  # They are tried from the lowest-ranked up instead.


def runs_of(players: Iterable[int]) -> list[Run]:
    """Cut a list of opponents where it departs from the rank order, as it does around an upfloater."""
    runs = [0]
    for player in players:
        if runs[-1] >> player:
            runs.append(0)
        runs[-1] |= 1 << player
    return list(map(Run, runs))


class Search(ABC):
    """The set of rounds still in the running, which each request narrows.

    A search always holds one of these rounds, `partner`. It is called the witness, because it proves
    that the set is not empty and shows the least cost of every term that has been minimized. The set is
    every complete pairing of `graph` that costs the same as the witness on those terms.

    `PlainSearch` defines the answers, and `CountingSearch` finds the same ones faster.
    """

    takes_shortcuts = False  # Whether a criterion may use an argument of its own to spare a solve.
    memory: Memory | None = None  # The fast searches that share one solve no model twice.

    def __init__(
        self, graph: Graph, witness: Partners, classes: Iterable[int], clubs: Sequence[int] = ()
    ) -> None:
        self.graph = graph
        self.partner = witness
        # Every player is in one class. The fast search treats the members of a class as interchangeable.
        self.classes = [players for players in classes if players]
        # Large groups of players who are kept apart are the first thing to split a class by.
        self.clubs = clubs
        self.open = sum(self.classes)  # These players' opponents are not final yet.
        self.proven: list[Term] = []  # The fast search holds these terms at their least cost.
        self._waiting: list[Term] = []

    def minimize(self, terms: Iterable[Term]) -> None:
        """Keep the rounds that cost least on these terms in turn.

        The work waits until an answer is needed, so that consecutive levels share a solve.
        """
        self._waiting += [term for term in terms if term.players & self.open]

    def settle(self) -> Partners:
        """Finish the waiting work, and return a round that is still in the running."""
        if self._waiting:
            waiting, self._waiting = self._waiting, []
            self._minimize(waiting)
        return self.partner

    def least(self, term: Term) -> int:
        """Minimize one more term, and return its value over the players who are still open."""
        self.minimize([term])
        self.settle()
        return self.cost(term, self.open)

    def reach(self, term: Term, goal: int) -> None:
        """Keep the rounds that cost `goal` if there are any, and otherwise all. None may cost less."""
        self.settle()
        if self.cost(term, self.open) > goal:
            trial = self.fork()
            if trial.least(term) > goal:
                return
            self.partner = trial.partner
        self.minimize([term])

    def cost(self, term: Term, scope: int) -> int:
        """What the witness's games among `scope` cost. No game may have only one player in `scope`."""
        return term.cost_of(self.partner, scope)

    def prefer(self, player: int, wanted: int) -> bool:
        """Keep the rounds that pair a player within `wanted`, if there are any, and say whether there are."""
        unwanted = games_between(1 << player, self.open & ~wanted & ~(1 << player))
        if not wanted >> self.settle()[player] & 1 and self.least(unwanted):
            self.proven.remove(unwanted)
            self.forbid(1 << player, wanted)
            return False
        self.forbid(1 << player, self.open & ~wanted)
        return True

    def name(self, player: int, opponents: Sequence[Run]) -> int:
        """Make a player's game final, against the earliest listed opponent that any remaining round has."""
        self.settle()
        self._choose(player, opponents)
        opponent = self.partner[player]
        self.open &= ~(1 << player | 1 << opponent)
        return opponent

    def name_game(self, players: int, opponents: int, order: GameOrder) -> bool:
        """Make the first game between two sets final that any remaining round has, and say if there is one.

        No round may have two such games.
        """
        opponents &= self.open
        top = first(opponents)
        best: Pair | None = None
        for player in sorted(members(players), key=lambda player: order(player, top)):
            if best and order(*best) < order(player, top):
                break
            trial = self.fork()
            if trial.prefer(player, opponents):
                game = player, trial.name(player, [Run(opponents)])
                if best is None or order(*game) < order(*best):
                    best = game
        if best:
            self.prefer(best[0], opponents)
            self.name(best[0], [Run(opponents)])
        return best is not None

    def forbid(self, some: int, others: int) -> None:
        """Drop the rounds that pair these two sets. The witness must not be one of them."""
        if some & self.open and not some & some - 1:  # Few of the others may meet one player at all.
            others &= self.graph[first(some)]
        self._cut(some, others)
        self._cut(others, some)

    def fork(self) -> Self:
        """Return a search that can go on from here without affecting this one."""
        self.settle()
        other = copy(self)
        other.graph, other.partner = dict(self.graph), dict(self.partner)
        other.classes, other.proven, other._waiting = list(self.classes), list(self.proven), []
        return other

    def _cut(self, some: int, others: int) -> None:
        """Remove `others` from the possible opponents of `some`, in that direction only."""
        graph = self.graph
        for player in members(some & self.open):
            graph[player] ^= graph[player] & others

    def _fix(self, term: Term, value: int, scope: int) -> None:
        """Hold a term at its proven value. At zero that is the same as forbidding its pairs."""
        if not value:
            for part, costly in term.costly:
                self._cut(part & scope, costly)
        elif term not in self.proven:
            self.proven.append(term)

    def _held(self, scope: int) -> list[tuple[Term, int]]:
        """The proven terms that cost something among these players. The games of the others are cut."""
        held = []
        for term in self.proven:
            if value := self.cost(term, scope):
                held.append((term, value))
            else:
                self._fix(term, 0, scope)
        return held

    @abstractmethod
    def _minimize(self, terms: Sequence[Term]) -> None:
        """Make the witness optimal for the terms in turn, and fix each."""

    @abstractmethod
    def _choose(self, player: int, opponents: Sequence[Run]) -> None:
        """Make the witness give the player their earliest possible opponent."""
