"""How CP-SAT is run, and which of its answers count as proof."""

from ortools.sat.python import cp_model

from swissopt.models.errors import UnprovenError
from swissopt.models.messages import msg
from swissopt.solver.interruptible import PROVEN, solve


def new_solver() -> cp_model.CpSolver:
    """A solver tuned for many small models that their linear relaxation nearly solves."""
    solver = cp_model.CpSolver()
    parameters = solver.parameters
    parameters.num_workers = 1
    parameters.catch_sigint_signal = False  # Otherwise Ctrl-C would never reach Python again.
    parameters.cp_model_presolve = False
    parameters.cp_model_probing_level = 0
    parameters.symmetry_level = 0
    parameters.use_sat_inprocessing = False
    parameters.linearization_level = 2
    parameters.add_lp_constraints_lazily = False
    # The relaxation can pair an odd number of players among themselves, by half games. The zero-half and
    # Gomory cuts rule that out, and they must get to finish at the root, since branching takes far longer.
    parameters.root_lp_iterations = 1_000_000
    parameters.max_cut_rounds_at_level_zero = 50
    parameters.add_mir_cuts = parameters.add_clique_cuts = parameters.add_rlt_cuts = False
    return solver


def is_feasible(solver: cp_model.CpSolver, model: cp_model.CpModel) -> bool:
    """Solve to a proof, of the optimum or of infeasibility. Anything less proves nothing about the rules."""
    status = solve(solver, model)
    if status not in PROVEN:
        raise UnprovenError(
            msg(
                "The solver stopped before it had proved the best round (CP-SAT: {status}). "
                "Nothing was saved. Try again.",
                status=solver.status_name(status),
            )
        )
    return bool(status == cp_model.OPTIMAL)
