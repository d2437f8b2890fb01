"""The round as a CP-SAT model that anybody can read. It defines the answer that `search/` finds faster.

There is a Boolean for each pair of players, and each player is in exactly one chosen pair. In an odd
field the bye counts as one more player. Each hard constraint sets some of the Booleans to false. Then the
rule set's levels are minimized in turn, and each is fixed at its proven minimum before the next, so that
no gain on a later level pays for a loss on an earlier one. docs/solver.md follows a round through it.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from itertools import combinations
from typing import Self

from ortools.sat.python import cp_model

from swissopt.models.errors import LimitError, NoLegalPairingError
from swissopt.models.messages import Argument, msg
from swissopt.solver.bitsets import members
from swissopt.solver.cp_sat import is_feasible, new_solver
from swissopt.solver.field import Field
from swissopt.solver.graphs import Graph, Pair, Partners, pairs_among
from swissopt.solver.narrowing import Run, Search
from swissopt.solver.rules.constraints import Constraint, legal_games
from swissopt.solver.terms import Term

MOST_PLAYERS = 100  # The model grows with the square of the field, and has 4,950 Booleans at this size.


class RoundModel:
    """Players are numbered by rank from 0, and a pair has its higher-ranked player first."""

    def __init__(self, pairs: Iterable[Pair]) -> None:
        self.model = cp_model.CpModel()
        self.plays = {(a, b): self.model.new_bool_var(f"{a} plays {b}") for a, b in pairs}
        games_of = defaultdict(list)
        for pair, plays in self.plays.items():
            for player in pair:
                games_of[player].append(plays)
        for player, games in games_of.items():
            self.model.add_exactly_one(games).with_name(f"one game for {player}")

    def forbid(self, name: str, pairs: Iterable[Pair]) -> None:
        """Add a constraint under its name: none of these pairs plays."""
        self.model.add_bool_and([~self.plays[pair] for pair in pairs]).with_name(name)

    def require(self, name: str, pairs: Iterable[Pair]) -> None:
        """Add a constraint under its name: all of these pairs play."""
        self.model.add_bool_and([self.plays[pair] for pair in pairs]).with_name(name)

    def solve(self) -> list[Pair] | None:
        """Return the pairs of a best round, or None if CP-SAT proves that there is no round."""
        solver = new_solver()
        if not is_feasible(solver, self.model):
            return None
        return [pair for pair, plays in self.plays.items() if solver.boolean_value(plays)]

    def minimize_and_fix(self, costs: Mapping[Pair, int]) -> list[Pair]:
        """Return a round of the least total cost, and allow no dearer round from now on."""
        total = cp_model.LinearExpr.weighted_sum([self.plays[pair] for pair in costs], list(costs.values()))
        self.model.minimize(total)
        best = self.solve()
        assert best is not None, "the round that the last level chose still satisfies every constraint"
        self.model.add(total <= sum(costs.get(pair, 0) for pair in best)).with_name("fixed level")
        return best

    def clone(self) -> Self:
        """Return a model that can take more constraints without affecting this one."""
        other = copy(self)
        other.model = self.model.clone()
        variable = other.model.get_bool_var_from_proto_index
        other.plays = {pair: variable(plays.index) for pair, plays in self.plays.items()}
        return other


def legal_rounds(field: Field, constraints: Iterable[Constraint]) -> RoundModel:
    """Return the model whose solutions are the rounds that keep every hard constraint."""
    model = RoundModel(combinations(members(field.everyone | field.bye), 2))
    for constraint in constraints:
        barred = [(a, b) for a, others in constraint.bars(field) for b in members(others) if a < b]
        model.forbid(constraint.name, barred)
    return model


class PlainSearch(Search):
    """Answers every request of a criterion by one solve of a `RoundModel`, and takes no shortcut."""

    def __init__(
        self, graph: Graph, witness: Partners, classes: Iterable[int] = (), clubs: Sequence[int] = ()
    ) -> None:
        """Search the pairings of any graph, as the US Chess switches do with boards in place of players.

        Classes and clubs are hints for the fast search. Here every player stands alone.
        """
        super().__init__(graph, witness, [1 << player for player in graph])
        self.model = RoundModel((a, b) for a in graph for b in members(graph[a]) if a < b)

    @classmethod
    def of_round(cls, field: Field, constraints: Sequence[Constraint]) -> Self:
        """Search the legal rounds of a field, or raise NoLegalPairingError if it has none."""
        _refuse_large(field)
        model = legal_rounds(field, constraints)
        pairs = model.solve()
        if pairs is None:
            raise NoLegalPairingError(msg("Round {round} has no legal pairing.", round=field.position.round))
        search = cls(legal_games(field, constraints), _partners(pairs))
        search.model = model
        return search

    def _minimize(self, terms: Sequence[Term]) -> None:
        for term in terms:
            self._level({pair: cost for pair in self.model.plays if (cost := term.total([pair]))})

    def _choose(self, player: int, opponents: Sequence[Run]) -> None:
        """Each opponent costs their place in the player's list, and anyone who is not on it comes last."""
        listed = [other for run in opponents for other in sorted(members(run.players), reverse=run.upward)]
        games = self._games_of(player)
        self._level({games[other]: [*listed, other].index(other) for other in games})

    def prefer(self, player: int, wanted: int) -> bool:
        """An opponent who is not wanted costs 1, so the minimum is 0 if a wanted one is possible."""
        self.settle()
        liked = members(wanted)
        self._level({game: 1 for other, game in self._games_of(player).items() if other not in liked})
        return self.partner[player] in liked

    def forbid(self, some: int, others: int) -> None:
        super().forbid(some, others)
        ones, twos = members(some & self.open), members(others & self.open)
        pairs = {(min(a, b), max(a, b)) for a in ones for b in twos}
        self.model.forbid("ruled out by a level", sorted(pairs & self.model.plays.keys()))

    def fork(self) -> Self:
        other = super().fork()
        other.model = self.model.clone()
        return other

    def _level(self, costs: Mapping[Pair, int]) -> None:
        # A Dutch bracket is paired on a fork. Its games stay for the next bracket, but its levels do not.
        self.model.require("already paired", pairs_among(self.partner, sum(self.classes) & ~self.open))
        self.partner = _partners(self.model.minimize_and_fix(costs))

    def _games_of(self, player: int) -> dict[int, Pair]:
        """A player's games, by opponent."""
        return {b if a == player else a: (a, b) for a, b in self.model.plays if player in (a, b)}


def _partners(pairs: Sequence[Pair]) -> Partners:
    return dict(pairs) | {b: a for a, b in pairs}


def _refuse_large(field: Field) -> None:
    if len(field.players) > MOST_PLAYERS:
        raise LimitError(
            msg(
                "The plain model pairs at most {limit} players, and this round has {players}. "
                "Use {fast}, which gives the same round.",
                limit=MOST_PLAYERS,
                players=len(field.players),
                fast=Argument("solver", "fast"),
            )
        )
