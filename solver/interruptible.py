"""Solves that Ctrl-C can stop.

Python heeds a signal only on its main thread, and only between steps of Python code. So a solve that may be
long runs on another thread, while the main thread waits, ready to stop it.
"""

from collections.abc import Callable
from concurrent.futures import Future, wait
from math import inf
from threading import Thread
from typing import TypeVar

from ortools.sat.python import cp_model

T = TypeVar("T")

PROVEN = (cp_model.OPTIMAL, cp_model.INFEASIBLE)

_SMALL = 500  # variables; starting a thread would add noticeably to the solve of a smaller model
_IN_PLACE = 0.4  # seconds for which a small model may keep Ctrl-C waiting
_PAUSE = 0.05  # seconds; on Windows a signal does not end a wait, so each wait is short


def solve(solver: cp_model.CpSolver, model: cp_model.CpModel) -> cp_model.CpSolverStatus:
    """Do as `solver.solve(model)` does, for a solver that has no time limit of its own.

    A small model is first tried in place. The rare one that needs longer starts afresh on a thread, so the
    clock has no say in the answer.
    """
    if len(model.proto.variables) < _SMALL:
        solver.parameters.max_time_in_seconds = _IN_PLACE
        status = solver.solve(model)
        solver.parameters.max_time_in_seconds = inf
        if status in PROVEN:
            return status
    return run_interruptibly(lambda: solver.solve(model), solver.stop_search)


def run_interruptibly(work: Callable[[], T], stop: Callable[[], object]) -> T:
    """Return the result of `work`, which must release the GIL. On Ctrl-C, `stop` ends it first."""
    answer: Future[T] = Future()
    try:
        Thread(target=_settle, args=(answer, work), daemon=True).start()
        while not answer.done():
            wait([answer], _PAUSE)
    finally:
        # A solver forgets a stop that comes just before it starts, so the stop is repeated.
        while not (answer.cancel() or answer.done()):
            stop()
            wait([answer], _PAUSE)
    return answer.result()


def _settle(answer: Future[T], work: Callable[[], T]) -> None:
    if answer.set_running_or_notify_cancel():
        try:
            answer.set_result(work())
        except BaseException as error:
            answer.set_exception(error)
