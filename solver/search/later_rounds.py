"""The look-ahead's CP-SAT models, in which no meeting happens in two rounds."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from ortools.sat.python import cp_model

from swissopt.solver.bitsets import members, set_of
from swissopt.solver.cp_sat import is_feasible
from swissopt.solver.graphs import Graph, Pair, pairs_among, union, without
from swissopt.solver.search.model import CountModel, LeanModel
from swissopt.solver.search.per_pair import PerPairSearch
from swissopt.solver.terms import Term


def solve_batches(batches: Sequence[Sequence[Graph]], effort: float) -> tuple[list[list[Pair]] | None, float]:
    """Return games for each batch of rounds, or None if there are none, and the effort that it took."""
    model, solver = LeanModel(), _solver(effort)
    found = _require_rounds(model, batches, {})
    if not is_feasible(solver, model):
        return None, solver.response_proto.deterministic_time
    chosen = [[pair for pair, game in games.items() if solver.value(game)] for games in found]
    return chosen, solver.response_proto.deterministic_time


class FarsightedSearch(PerPairSearch):
    """The per-pair model, among the rounds that leave some later ones."""

    batches: Sequence[Sequence[Graph]]  # see _require_rounds

    def _solve(self, terms: Sequence[Term]) -> list[int]:
        """The witness is a solution, so it is the best one if it meets every bound."""
        values = [self.cost(term, self.open) for term in terms]
        is_best = all(value <= term.floor for term, value in zip(terms, values, strict=True))
        return values if is_best else super()._solve(terms)

    def _constrain(self, model: CountModel, games: Sequence[Pair]) -> None:
        named = pairs_among(self.partner, set_of(self.partner) & ~self.open)
        today = {pair: model.model.get_int_var_from_proto_index(n) for n, pair in enumerate(games)}
        later = [[without(graph, named) for graph in graphs] for graphs in self.batches]
        _require_rounds(model.model, later, today)


def _require_rounds(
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
    anytime = union(graphs)
    games = {(a, b): model.new_bool_var("") for a in anytime for b in members(anytime[a]) if a < b}
    for a, opponents in anytime.items():
        played = cp_model.LinearExpr.sum([games[min(a, b), max(a, b)] for b in members(opponents)])
        model.add(played == sum(a in graph for graph in graphs))
    return games


def _solver(effort: float) -> cp_model.CpSolver:
    """The usual solver's long work on cuts would overrun the budget many times."""
    solver = cp_model.CpSolver()
    parameters = solver.parameters
    parameters.num_workers = 1
    parameters.catch_sigint_signal = parameters.cp_model_presolve = False
    parameters.cp_model_probing_level = parameters.symmetry_level = 0
    parameters.linearization_level = 2
    parameters.max_deterministic_time = max(effort, 0)
    return solver
