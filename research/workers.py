"""Play tournaments here, on this machine's cores or on a Dask cluster, and yield the results in order."""

import signal
import threading
import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import BrokenExecutor, CancelledError
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from typing import Any

from swissopt.models.errors import InputError, LimitError, StorageError
from swissopt.models.messages import Warn, verbatim
from swissopt.research.journal import Values, deciding_versions
from swissopt.research.scenario import Cell
from swissopt.research.simulation import play

INSTALL = 'Install the research extra: run pip install ".[research]" in your clone of swissopt.'

_RESUME = "The finished tournaments are saved: run the same command to go on."
_MOST_DEATHS = 3  # in a row, with no tournament finished between them
_AHEAD = 16  # tasks handed out for each thread of a cluster
_CONNECT_SECONDS = 10

_own_versions = cache(deciding_versions)


@dataclass(frozen=True)
class Work:
    """A place is a row of the journal: the tournament's index times the number of cells, plus the cell's."""

    cells: Sequence[Cell]
    seed: int

    def task(self, place: int) -> tuple[Cell, int, int]:
        index, cell = divmod(place, len(self.cells))
        return self.cells[cell], self.seed, index


Player = Callable[[Work, range], Generator[Values, None, None]]


@contextmanager
def workers(jobs: int | None, scheduler: str | None, warn: Warn) -> Iterator[Player]:
    """Give what plays the work, having checked that it can. No `jobs` means every core."""
    if scheduler is not None:
        with _connect(scheduler) as client:
            yield lambda work, places: _on_cluster(work, places, client, warn)
    elif jobs == 1:
        yield _here
    elif find_spec("joblib"):
        yield lambda work, places: _on_cores(work, places, jobs, warn)
    elif jobs is None:
        warn(verbatim(f"Only one core is used, because joblib is missing. {INSTALL}").as_warning())
        yield _here
    else:
        raise InputError(f"--jobs {jobs} needs joblib. {INSTALL} Or use --jobs 1.")


def _here(work: Work, places: range) -> Generator[Values, None, None]:
    for place in places:
        yield play(*work.task(place))


def _leave_interrupts_to_parent() -> None:
    """Ctrl-C reaches every process of the terminal. Blocked, it stays away from CP-SAT's handler too."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(signal, "pthread_sigmask"):
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})


@contextmanager
def _starting_workers() -> Iterator[None]:
    """A process inherits an ignored signal, so Ctrl-C cannot raise in a worker that is still importing."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _on_cores(work: Work, places: range, jobs: int | None, warn: Warn) -> Generator[Values, None, None]:
    from joblib import Parallel, cpu_count, delayed, parallel_config  # type: ignore[import-untyped]

    deaths = 0
    while places:
        with parallel_config("loky", initializer=_leave_interrupts_to_parent):
            pool = Parallel(min(jobs or cpu_count(), len(places)), return_as="generator")
        try:
            with _starting_workers():
                results = pool(delayed(play)(*work.task(place)) for place in places)
            try:
                for values in results:
                    places, deaths = places[1:], 0
                    yield values
            finally:
                # joblib warns of the tasks that an interruption cancels.
                with warnings.catch_warnings(action="ignore"):
                    results.close()
        except BrokenExecutor:
            deaths += 1
            if deaths == _MOST_DEATHS:
                raise _dying() from None
            warn(
                verbatim("A worker died. It is replaced, and its tournaments are played again.").as_warning()
            )


def _dying() -> LimitError:
    return LimitError(f"Workers keep dying, perhaps for want of memory; try fewer of them. {_RESUME}")


def _connect(address: str) -> Any:
    if not find_spec("distributed"):
        raise InputError(f"--scheduler needs Dask. {INSTALL}")
    from distributed import Client
    from distributed.comm.addressing import get_address_host_port

    try:
        get_address_host_port(address)  # a client that is given a malformed address hangs on closing
        return Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise InputError(
            f"No Dask scheduler answers at {address!r}: {error}. "
            "Start one with `dask scheduler`, and give the address that it prints, as tcp://HOST:8786."
        ) from None


def _play_remotely(versions: dict[str, str], cell: Cell, seed: int, index: int) -> Values:
    """Every task checks, since a worker may join at any time."""
    if _own_versions() != versions:
        raise InputError(
            f"A worker has {_own_versions()}, but this machine has {versions}. "
            "Install the same versions on every machine."
        )
    return play(cell, seed, index)


def _on_cluster(work: Work, places: range, client: Any, warn: Warn) -> Generator[Values, None, None]:
    """Dask itself plays a lost worker's tasks again. Only a window of them is out, to keep memory flat."""
    from distributed import KilledWorker

    pending: deque[Any] = deque()
    try:
        if places and not client.nthreads():
            warn(
                verbatim(
                    "The scheduler has no workers yet. Waiting for one: start it with `dask worker ADDRESS`."
                ).as_warning()
            )
        for done in range(len(places)):
            if done % _AHEAD == 0:
                window = _AHEAD * (sum(client.nthreads().values()) + 1)
                for place in places[done + len(pending) : done + window]:
                    task = work.task(place)
                    pending.append(client.submit(_play_remotely, _own_versions(), *task, pure=False))
            yield pending.popleft().result()
    except KilledWorker:
        raise _dying() from None
    except ImportError as error:
        raise InputError(f"The cluster lacks a module: {error}. Install it on every machine.") from None
    except (OSError, CancelledError) as error:
        raise StorageError(f"The connection to the scheduler was lost. {_RESUME}") from error
