"""Rule out, in one step, the links that no optimal round uses.

Add up the model's equations, each times some multiplier. The sum reads `sum(r[e] * games[e]) == total`.
If one game on link e would overshoot the total whatever the other links hold, no solution uses e.
A linear program suggests the multipliers, but the test is made in integers, so a rounding error can
only leave a link for CP-SAT to refuse later.
"""

from collections.abc import Sequence

from ortools.linear_solver import linear_solver_pb2, pywraplp

from swissopt.solver.graphs import Pair
from swissopt.solver.interruptible import run_interruptibly
from swissopt.solver.search.classes import Classes, Row
from swissopt.solver.terms import Term

_PRECISION = 2**24
# The LP is highly degenerate, and takes several times as long with the default primal simplex.
_SETTINGS = (
    "use_preprocessing:false use_scaling:false initial_basis:NONE "
    "use_dual_simplex:true perturb_costs_in_dual_simplex:true"
)


def useless_links(classes: Classes, held: Sequence[tuple[Term, int]]) -> list[Pair]:
    """Return links that have no game in any counts that keep the held terms at their values."""
    equations = classes.one_game_each() + [(classes.cost(term), value) for term, value in held]
    combined, total = [0] * len(classes.links), 0
    for (row, value), multiplier in zip(equations, _multipliers(len(combined), equations), strict=True):
        total += multiplier * value
        for link, coefficient in zip(*row, strict=True):
            combined[link] += multiplier * coefficient
    room = total - sum(r * most for r, most in zip(combined, classes.most, strict=True) if r < 0)
    return [link for link, r in zip(classes.links, combined, strict=True) if r > room]


def _multipliers(links: int, equations: Sequence[tuple[Row, int]]) -> list[int]:
    """Find multipliers that rule out as many links as possible.

    A linear program looks for a multiple of a fractional solution that uses the most links. Its dual
    values are the proof that it cannot use the others, and so they are the multipliers.
    """
    model = linear_solver_pb2.MPModelProto(maximize=True)
    # Each link has a first game, which scores, and further games; the last variable is the multiple.
    scoring = linear_solver_pb2.MPVariableProto(lower_bound=0, upper_bound=1, objective_coefficient=1)
    further = linear_solver_pb2.MPVariableProto(lower_bound=0)
    model.variable.extend([scoring] * links + [further] * (links + 1))
    for (numbers, coefficients), value in equations:
        model.constraint.add(
            var_index=[*numbers, *(links + number for number in numbers), 2 * links],
            coefficient=[*coefficients, *coefficients, -value],
            lower_bound=0,
            upper_bound=0,
        )
    lp = pywraplp.Solver.CreateSolver("GLOP")
    lp.LoadModelFromProto(model)
    lp.SetSolverSpecificParametersAsString(_SETTINGS)
    run_interruptibly(lp.Solve, lp.InterruptSolve)
    response = linear_solver_pb2.MPSolutionResponse()
    lp.FillSolutionResponseProto(response)
    return [round(dual * _PRECISION) for dual in response.dual_value] or [0] * len(equations)
