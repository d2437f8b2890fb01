"""Play tournaments here, on this machine's cores or on a Dask cluster, and yield the results in order."""

import pickle
import signal
import threading
import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import BrokenExecutor, CancelledError
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from importlib.util import find_spec
from typing import Any

from swissopt.models.errors import InputError, LimitError, StorageError
from swissopt.models.messages import Warn, verbatim
from swissopt.research.own.parcels import Parcel
from swissopt.research.playing.cell import Cell
from swissopt.research.playing.simulation import Played, play

INSTALL = 'Install the research extra: run pip install ".[research]" in your clone of swissopt.'

_RESUME = "If there is a folder of results, it keeps the finished tournaments: run the same again to go on."
_MOST_DEATHS = 3  # in a row, with no tournament finished between them
_AHEAD = 16  # tasks handed out for each thread of a cluster
_CONNECT_SECONDS = 10


@dataclass(frozen=True)
class Work:
    """A place is a tournament's index times the number of groups, plus a group's."""

    groups: Sequence[Sequence[Cell]]  # the cells of each share their games
    seed: int
    keep: frozenset[str] = frozenset()

    @cached_property
    def parcels(self) -> list[Parcel]:
        return list(map(Parcel.of, self.groups))

    def task(self, place: int) -> tuple[Parcel, int, int, frozenset[str]]:
        index, group = divmod(place, len(self.groups))
        return self.parcels[group], self.seed, index, self.keep


Results = Generator[list[Played], None, None]
Player = Callable[[Work, range], Results]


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


def _here(work: Work, places: range) -> Results:
    for place in places:
        index, group = divmod(place, len(work.groups))
        yield play(work.groups[group], work.seed, index, work.keep)


def _play_remotely(parcel: Parcel, seed: int, index: int, keep: frozenset[str]) -> list[Played]:
    """Every task is checked, since a worker may join at any time."""
    return play(parcel.open(), seed, index, keep)


def _leave_interrupts_to_parent(*_: object) -> None:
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


def _on_cores(work: Work, places: range, jobs: int | None, warn: Warn) -> Results:
    from joblib import Parallel, cpu_count, delayed, parallel_config  # type: ignore[import-untyped]

    # joblib keeps its processes from run to run, with the modules that they have imported, until these
    # arguments change. So a notebook that has reloaded a module gets new ones.
    code = tuple(sorted({each.digest for parcel in work.parcels for each in parcel.imports}))
    deaths = 0
    while places:
        with parallel_config("loky", initializer=_leave_interrupts_to_parent, initargs=code):
            pool = Parallel(min(jobs or cpu_count(), len(places)), return_as="generator")
        try:
            with _starting_workers():
                results = pool(delayed(_play_remotely)(*work.task(place)) for place in places)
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


@dataclass(frozen=True)
class _PlayedOnLoading:
    """A task whose unpickling plays it, so that Dask itself has nothing of ours to import.

    A worker that lacks swissopt then answers with an ImportError. It would never answer a task that it
    could not read.
    """

    arguments: tuple[object, ...]

    def __reduce__(self) -> tuple[object, tuple[object, ...]]:
        return _play_remotely, self.arguments


def _on_cluster(work: Work, places: range, client: Any, warn: Warn) -> Results:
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
                    task = pickle.dumps(_PlayedOnLoading(work.task(place)))
                    pending.append(client.submit(pickle.loads, task, pure=False))
            yield pending.popleft().result()
    except KilledWorker:
        raise _dying() from None
    except ImportError as error:
        raise InputError(f"The cluster lacks a module: {error}. Install it on every machine.") from None
    except (OSError, CancelledError) as error:
        raise StorageError(f"The connection to the scheduler was lost. {_RESUME}") from error
