"""Whether a round leaves the later ones pairable without a rematch, and the best round that does.

Later colors depend on results, so only rematches, second byes and strict bans are foreseen.
"""

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress

from swissopt.models.errors import UnprovenError
from swissopt.models.position import Pairing, Position
from swissopt.solver.bitsets import members, set_of
from swissopt.solver.field import Field
from swissopt.solver.graphs import Graph, Pair, Partners, pairs_among
from swissopt.solver.pairing import best_round, boards_of
from swissopt.solver.rules.constraints import KEEP_APART, NO_REMATCH, ONE_BYE, legal_games
from swissopt.solver.rules.rule_set import RuleSet
from swissopt.solver.schedules import longest_schedule, require_rounds
from swissopt.solver.search.counting import CountingSearch
from swissopt.solver.search.model import CountModel
from swissopt.solver.search.per_pair import PerPairSearch
from swissopt.solver.terms import Term

Meeting = frozenset[str | None]  # two ids, or an id and None for the bye

_FORESEEABLE = (NO_REMATCH.name, ONE_BYE.name, KEEP_APART.name)


def meetings_of(pairing: Pairing) -> set[Meeting]:
    meetings: set[Meeting] = {frozenset(board) for board in pairing.boards}
    return meetings | ({frozenset((pairing.bye, None))} if pairing.bye else set())


class Outlook:
    """The rounds after the one being paired, each given as today's position for its own field.

    A question raises UnprovenError if its budget of work does not settle it.
    """

    def __init__(
        self, today: Position, later: Iterable[Position], rules: RuleSet, fixed: Collection[Meeting]
    ) -> None:
        self._rules, self._field = rules, Field(today)
        # Today's players keep their numbers in the later rounds, and anybody else comes after them.
        self._number = {self._field.id_of(p): p for p in members(self._field.everyone | self._field.bye)}
        self._later: list[Graph] = []
        previous = None
        for position in later:
            if previous != (position.players, position.keep_apart):
                previous = position.players, position.keep_apart
                graph = self._foreseen(Field(position))
            self._later.append(graph)
        self._later = self._later_without(self._pairs(fixed))

    def rounds_after(self, pairing: Pairing) -> int:
        """How many of the later rounds can all be paired after this one."""
        return len(longest_schedule(self._later_without(self._pairs(meetings_of(pairing)))))

    def can_leave(self, rounds: int) -> bool:
        """Whether any legal round leaves this many of the later ones."""
        return len(longest_schedule([self._today(), *self._later[:rounds]])) > rounds

    def best_round(self) -> tuple[Pairing, int]:
        """The best of the rounds that leave the most later ones, and how many that is."""
        field, rules, graph = self._field, self._rules, self._today()
        witness, *others = longest_schedule([graph, *self._later])
        later = self._later[: len(others)]
        # Counting opponents only adds candidates, so the best of those stands if it does leave the rounds.
        partner = self._best_before([later], witness)
        if not self._is_known_to_leave(partner, len(later)):
            partner = self._best_before([[round_] for round_ in later], witness)
        if rules.procedure.afterward:
            switched = rules.procedure.improve(field, graph, partner, (), CountingSearch)
            partner = switched if self._leaves(switched, len(later)) else partner
        return boards_of(field, rules, partner), len(later)

    def _best_before(self, batches: Sequence[Sequence[Graph]], witness: Partners) -> Partners:
        field, graph = self._field, self._today()
        search = _FarsightedSearch(dict(graph), dict(witness), [field.everyone | field.bye])
        search.batches = batches
        return best_round(field, self._rules.baseline(), graph, lambda *_: search)

    def _leaves(self, partner: Partners, rounds: int) -> bool:
        return len(longest_schedule(self._later_without(partner.items())[:rounds])) == rounds

    def _is_known_to_leave(self, partner: Partners, rounds: int) -> bool:
        with suppress(UnprovenError):
            return self._leaves(partner, rounds)
        return False

    def _today(self) -> Graph:
        return legal_games(self._field, self._rules.constraints)

    def _foreseen(self, field: Field) -> Graph:
        graph = legal_games(field, [c for c in self._rules.constraints if c.name in _FORESEEABLE])
        number = {p: self._number.setdefault(field.id_of(p), len(self._number)) for p in graph}
        return {number[p]: set_of([number[other] for other in members(games)]) for p, games in graph.items()}

    def _pairs(self, meetings: Iterable[Meeting]) -> list[Pair]:
        number = self._number
        return [(number[a], number[b]) for a, b in meetings if a in number and b in number]

    def _later_without(self, played: Collection[Pair]) -> list[Graph]:
        return [_without(graph, played) for graph in self._later]


class _FarsightedSearch(PerPairSearch):
    """The per-pair model, among the rounds that leave some later ones."""

    batches: Sequence[Sequence[Graph]]  # see require_rounds

    def _solve(self, terms: Sequence[Term]) -> list[int]:
        """The witness is a solution, so it is the best one if it meets every bound."""
        values = [self.cost(term, self.open) for term in terms]
        is_best = all(value <= term.floor for term, value in zip(terms, values, strict=True))
        return values if is_best else super()._solve(terms)

    def _constrain(self, model: CountModel, games: Sequence[Pair]) -> None:
        named = pairs_among(self.partner, set_of(self.partner) & ~self.open)
        today = {pair: model.model.get_int_var_from_proto_index(n) for n, pair in enumerate(games)}
        later = [[_without(graph, named) for graph in graphs] for graphs in self.batches]
        require_rounds(model.model, later, today)


def _without(graph: Graph, played: Iterable[Pair]) -> Graph:
    graph = dict(graph)
    for a, b in played:
        if a in graph and b in graph:
            graph[a] &= ~(1 << b)
            graph[b] &= ~(1 << a)
    return graph
