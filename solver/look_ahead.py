"""Whether a round leaves the later ones pairable without a rematch, and the best round that does.

Later colors depend on results, so only rematches, second byes and strict bans are foreseen.
"""

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress

from swissopt.models.errors import UnprovenError
from swissopt.models.position import Pairing, Position
from swissopt.solver.bitsets import members, set_of
from swissopt.solver.field import Field
from swissopt.solver.graphs import Graph, Pair, Partners, without
from swissopt.solver.pairing import best_round, boards_of
from swissopt.solver.rules.constraints import KEEP_APART, NO_REMATCH, ONE_BYE, legal_games
from swissopt.solver.rules.rule_set import RuleSet
from swissopt.solver.schedules import longest_schedule
from swissopt.solver.search.counting import CountingSearch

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
        from swissopt.solver.search.later_rounds import FarsightedSearch  # CP-SAT is slow to load.

        field, graph = self._field, self._today()
        search = FarsightedSearch(dict(graph), dict(witness), [field.everyone | field.bye])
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
        return [without(graph, played) for graph in self._later]
