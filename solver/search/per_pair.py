"""The counting model with every player in a class alone, so that each variable is one game.

Look-ahead needs that, to tie this round's games to those of later rounds, and so does the export of a
small round's models. No solve is skipped.
"""

from collections.abc import Iterable, Sequence

from swissopt.solver.bitsets import members
from swissopt.solver.graphs import Graph, Pair, Partners
from swissopt.solver.narrowing import Run, Search
from swissopt.solver.search.blossom import join
from swissopt.solver.search.classes import Classes
from swissopt.solver.search.model import CountModel
from swissopt.solver.terms import Term, partner_cost


class PerPairSearch(Search):
    def __init__(
        self, graph: Graph, witness: Partners, classes: Iterable[int], clubs: Sequence[int] = ()
    ) -> None:
        super().__init__(graph, witness, [1 << player for player in members(sum(classes))])

    def _minimize(self, terms: Sequence[Term]) -> None:
        for term, value in zip(terms, self._solve(terms), strict=True):
            self._fix(term, value, self.open)

    def _choose(self, player: int, opponents: Sequence[Run]) -> None:
        options = self.graph[player] & self.open
        order = [o for run in opponents for o in members(run.players & options)[:: -1 if run.upward else 1]]
        self._solve([partner_cost(player, {1 << other: place for place, other in enumerate(order)})])

    def _constrain(self, model: CountModel, games: Sequence[Pair]) -> None:
        """Let a subclass add conditions that are not sums over pairs. Variable i is `games[i]`."""

    def _solve(self, terms: Sequence[Term]) -> list[int]:
        players, held = members(self.open), self._held(self.open)
        singles = Classes([1 << player for player in players], self.graph)
        model = CountModel(singles)
        for term, value in held:
            model.hold(term, value)
        self._constrain(model, [(players[i], players[j]) for i, j in singles.links])
        solution = model.minimize(terms)
        assert solution is not None, "the witness is a solution"
        chosen, values = solution
        pairs = zip(singles.links, chosen, strict=True)
        join(self.partner, [(players[i], players[j]) for (i, j), plays in pairs if plays])
        return values
