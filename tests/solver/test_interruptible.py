"""Ctrl-C ends a solve that would not end by itself, and solving on a thread changes no answer."""

import _thread
import threading
from random import Random

import pytest
from ortools.linear_solver import pywraplp
from ortools.sat.python import cp_model
from support.endless import heeding_ctrl_c, market_split  # noqa: F401

from swissopt.solver import interruptible
from swissopt.solver.cp_sat import is_feasible, new_solver
from swissopt.solver.interruptible import run_interruptibly

pytestmark = pytest.mark.usefixtures("heeding_ctrl_c")


@pytest.mark.parametrize("spare", [0, 1000], ids=["small", "large"])
@pytest.mark.parametrize("cue", ["Starting CP-SAT", "Starting search"])
def test_ctrl_c_ends_an_endless_solve_and_leaves_nothing_running(spare, cue):
    solver, solving = new_solver(), []

    def press_ctrl_c(line):
        if cue in line and threading.current_thread() is not threading.main_thread():
            solving.append(threading.current_thread())
            _thread.interrupt_main()  # As on Windows, this wakes no wait.

    solver.parameters.log_search_progress, solver.parameters.log_to_stdout = True, False
    solver.log_callback = press_ctrl_c
    with pytest.raises(KeyboardInterrupt):
        is_feasible(solver, market_split(9, spare))
    assert solver.response_proto.status == cp_model.UNKNOWN
    solving[0].join()


def test_ctrl_c_ends_a_linear_program_before_its_optimum():
    lp, dice, statuses = pywraplp.Solver.CreateSolver("GLOP"), Random(0), []
    amounts = [lp.NumVar(0, 10, "") for _ in range(2000)]
    for amount in amounts:
        lp.Objective().SetCoefficient(amount, -dice.random())
        row = lp.Constraint(0, 5)
        for other in dice.sample(amounts, 30):
            row.SetCoefficient(other, dice.random())

    def solve():
        _thread.interrupt_main()
        statuses.append(lp.Solve())

    with pytest.raises(KeyboardInterrupt):
        run_interruptibly(solve, lp.InterruptSolve)
    assert len(statuses) == 1
    assert statuses[0] != pywraplp.Solver.OPTIMAL


def test_a_small_model_that_runs_out_of_time_in_place_gets_the_same_answer(monkeypatch):
    model, dice = cp_model.CpModel(), Random(2)
    taken = [model.new_bool_var("") for _ in range(30)]
    model.add(sum(dice.randint(5, 9) * item for item in taken) <= 70)
    model.maximize(sum(dice.randint(1, 3) * item for item in taken))
    direct, hurried = new_solver(), new_solver()
    assert direct.solve(model) == cp_model.OPTIMAL
    monkeypatch.setattr(interruptible, "_IN_PLACE", 0.0)
    assert is_feasible(hurried, model)
    assert list(hurried.response_proto.solution) == list(direct.response_proto.solution)


def test_a_quick_solve_starts_no_thread(monkeypatch):
    monkeypatch.setattr(interruptible, "Thread", None)
    model = cp_model.CpModel()
    model.minimize(model.new_int_var(1, 3, ""))
    assert is_feasible(new_solver(), model)


def test_an_error_on_the_thread_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        run_interruptibly(lambda: 1 / 0, stop=pytest.fail)
