"""Questions about one round, each answered by solving it again with the question forced."""

from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from swissopt.models.errors import NoLegalPairingError
from swissopt.models.position import Pairing, Position
from swissopt.solver.bitsets import first, members
from swissopt.solver.explain.audit import Difference, first_difference
from swissopt.solver.explain.conflicts import Conflict, against_game, against_round, any_games
from swissopt.solver.explain.reasons import Cause, Verdict
from swissopt.solver.explain.unfolding import Precedent, UnfoldingRound, unfolds
from swissopt.solver.field import Field
from swissopt.solver.graphs import Graph, Pair, Partners
from swissopt.solver.memory import Memory
from swissopt.solver.pairing import allocations, best_round, partners_of
from swissopt.solver.rules.allocation import Allocation
from swissopt.solver.rules.constraints import legal_games
from swissopt.solver.rules.rule_set import RuleSet


class Answer(NamedTuple):
    verdict: Verdict
    round: Mapping[int, int] | None = None  # the best round that grants what was asked
    difference: Difference | None = None
    conflict: Conflict | None = None
    cause: Cause | None = None  # one that is neither of those


class Inquiry:
    """Players are numbered as in `field`, where one more number stands for the bye."""

    def __init__(self, position: Position, rules: RuleSet) -> None:
        self.rules = rules
        self.field = Field(position, Memory())
        self.legal = legal_games(self.field, rules.constraints)
        # Set where only the sentences are shown, and not the players and facts that go with them.
        self.wording_only = False
        self.expected: Partners | None = None  # the published round, which is usually the best
        self._answers: dict[tuple[int, int], Answer] = {}
        self._splits: dict[tuple[int, int], Answer] = {}

    @cached_property
    def best(self) -> Partners:
        """The round that the rules give. Raises NoLegalPairingError if there is none."""
        return best_round(self.field, self.rules, self.legal, near=self.expected)

    def partners(self, pairing: Pairing) -> Partners:
        return partners_of(self.field, pairing)

    def why_not(self, player: int, opponent: int) -> Answer:
        """Judge the best round in which two players meet."""
        return self.what_if(min(player, opponent), 1 << max(player, opponent))

    def what_if(self, player: int, opponents: int) -> Answer:
        """Judge the best round in which a player meets one of a set."""
        if (player, opponents) not in self._answers:
            self._answers[player, opponents] = self._answer(player, opponents)
        return self._answers[player, opponents]

    def half_against_half(self, top: int, bottom: int) -> Answer:
        """Judge the best round in which every player of one set meets a player of the other."""
        if (top, bottom) not in self._splits:
            self._splits[top, bottom] = self._split(top, bottom)
        return self._splits[top, bottom]

    def _split(self, top: int, bottom: int) -> Answer:
        try:
            return self._best_of(_across(self.legal, top, bottom))
        except NoLegalPairingError:
            offered = _across(any_games(self.field), top, bottom)
            conflict = against_round(self.field, self.rules.constraints, offered, self.legal)
            return Answer(Verdict.ILLEGAL, conflict=conflict)

    def allocation(self, higher: int, lower: int) -> Allocation:
        """The colors that the rules give a game."""
        field, rules = self.field, self.rules
        if (higher, lower) in self._allocations:
            return self._allocations[higher, lower]
        return rules.allocation(field, higher, lower, field.position.first_color)

    @cached_property
    def _allocations(self) -> dict[Pair, Allocation]:
        try:
            return allocations(self.field, self.rules, self.best)
        except NoLegalPairingError:
            return {}

    def judge(self, other: Partners, asked: tuple[int, int] | None = None) -> Answer:
        """Compare a legal round with the rules' own. `asked` is the player and the set that gave it."""
        return self._verdict(other, first_difference(self.field, self.rules, self.best, other))

    def _best_of(self, graph: Graph, asked: tuple[int, int] | None = None) -> Answer:
        """Judge the best round of some of the legal games, or raise NoLegalPairingError."""
        if not unfolds(self.rules):
            return self.judge(best_round(self.field, self.rules, graph, near=self._known_best), asked)
        other = UnfoldingRound(self._precedent, graph, 1 << asked[0] if asked else 0)
        return self._verdict(other, other.difference(self.wording_only))

    @property
    def _known_best(self) -> Partners | None:
        """The best round, unless that would take a solve which nobody has asked for."""
        return self.best if "best" in vars(self) else self.expected

    @cached_property
    def _precedent(self) -> Precedent:
        return Precedent(self.field, self.rules, self.legal, self.best)

    def _verdict(self, other: Mapping[int, int], difference: Difference | None) -> Answer:
        if difference is None:
            return Answer(Verdict.PAIRED, other)
        verdict = Verdict.LATER if difference.criterion is self.rules.order else Verdict.WORSE
        return Answer(verdict, other, difference)

    def dead_end(self) -> Conflict:
        """The conflict of a position that has no legal round."""
        return against_round(self.field, self.rules.constraints, any_games(self.field), self.legal)

    def _answer(self, player: int, opponents: int) -> Answer:
        field, constraints, single = self.field, self.rules.constraints, opponents.bit_count() == 1
        if single and not self.legal[player] & opponents:
            return Answer(
                Verdict.ILLEGAL, conflict=against_game(field, constraints, (player, first(opponents)))
            )
        if "best" in vars(self) and opponents >> self.best[player] & 1:
            return Answer(Verdict.PAIRED, self.best)
        try:
            return self._best_of(_restricted(self.legal, player, opponents), (player, opponents))
        except NoLegalPairingError:
            offered = _restricted(any_games(field), player, opponents)
            if single:
                del offered[player], offered[first(opponents)]
            return Answer(Verdict.ILLEGAL, conflict=against_round(field, constraints, offered, self.legal))


def _across(graph: Graph, top: int, bottom: int) -> Graph:
    allowed = dict.fromkeys(members(top), bottom) | dict.fromkeys(members(bottom), top)
    return {player: games & allowed.get(player, ~(top | bottom)) for player, games in graph.items()}


def _restricted(graph: Graph, player: int, opponents: int) -> Graph:
    graph = dict(graph)
    bound = [(player, opponents)] + [(first(opponents), 1 << player)] * (opponents.bit_count() == 1)
    for one, allowed in bound:
        for other in members(graph[one] & ~allowed):
            graph[other] &= ~(1 << one)
        graph[one] &= allowed
    return graph
