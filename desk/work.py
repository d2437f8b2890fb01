"""Long work, such as a solve. It runs in other processes, so that it freezes no screen and can be stopped."""

import pickle
import subprocess
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from threading import BoundedSemaphore, Lock
from typing import Any, TypeVar, cast

from swissopt.api.background import start_module
from swissopt.models.errors import UnprovenError
from swissopt.models.messages import msg

T = TypeVar("T")

_MOST_AT_ONCE = 3
_MOST_IDLE = 2


class Worker:
    """One process of `desk.worker`, which ends by itself when this program does."""

    def __init__(self) -> None:
        self._process = start_module("swissopt.desk.worker", streams=subprocess.PIPE)

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def ask(self, question: bytes) -> bytes | None:
        """Return the pickled answer, or None if the process was ended first."""
        assert self._process.stdin
        assert self._process.stdout
        with suppress(OSError, EOFError, ValueError, pickle.UnpicklingError):
            pickle.dump(question, self._process.stdin)
            self._process.stdin.flush()
            return cast(bytes, pickle.load(self._process.stdout))
        return None

    def kill(self) -> None:
        self._process.kill()

    def close(self) -> None:
        with suppress(OSError), self._process:
            self.kill()


class Job:
    """The long work of one request. Another thread may cancel it."""

    def __init__(self) -> None:
        self.is_canceled = False
        self.worker: Worker | None = None

    def cancel(self) -> None:
        with _lock:
            self.is_canceled = True
            if self.worker:
                self.worker.kill()


current_job: ContextVar[Job | None] = ContextVar("current_job", default=None)

_lock = Lock()
_turns = BoundedSemaphore(_MOST_AT_ONCE)
_idle: list[Worker] = []
_jobs: set[Job] = set()


def compute(function: Callable[..., T], *arguments: Any) -> T:
    """Return or raise what the function does. It and its arguments must be picklable."""
    job = current_job.get() or Job()
    answer = _answer(job, pickle.dumps((function, arguments)))
    if answer is None or job.is_canceled:
        raise UnprovenError(msg("The work was stopped before it had an answer. Nothing was changed."))
    value, failure = pickle.loads(answer)
    if failure:
        kind, error_arguments, attributes = failure
        error = kind.__new__(kind, *error_arguments)
        vars(error).update(attributes)
        raise error
    return cast(T, value)


def warm_up() -> None:
    """Have a worker load the solver before anybody waits for it."""
    with _lock:
        if not _idle:
            _idle.append(Worker())


def stop() -> None:
    """Cancel all work, and end the workers that have none."""
    with _lock:
        jobs, workers = list(_jobs), list(_idle)
        _idle.clear()
    for job in jobs:
        job.cancel()
    for worker in workers:
        worker.close()


def _answer(job: Job, question: bytes) -> bytes | None:
    with _lock:
        _jobs.add(job)
    answer = None
    try:
        with _turns:
            if worker := _assign(job):
                answer = worker.ask(question)
        return answer
    finally:
        _release(job, is_sound=answer is not None)


def _assign(job: Job) -> Worker | None:
    with _lock:
        while _idle and not _idle[-1].is_alive:
            _idle.pop().close()
        if not job.is_canceled:
            job.worker = _idle.pop() if _idle else Worker()
        return job.worker


def _release(job: Job, is_sound: bool) -> None:
    with _lock:
        _jobs.discard(job)
        worker, job.worker = job.worker, None
        if worker and is_sound and not job.is_canceled and len(_idle) < _MOST_IDLE:
            _idle.append(worker)
        elif worker:
            worker.close()
