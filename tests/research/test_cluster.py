"""Other processes give this one's results, the researcher's own code included, or else refuse."""

import os
import threading

import dask
import psutil
import pytest
from distributed import LocalCluster
from support.own_code import BY_NAME, HELPER, NOTEBOOK, notebook, on_path, played, write_modules
from support.wine import needs_dask

from swissopt.models.errors import InputError, LimitError, StorageError
from swissopt.research import workers
from swissopt.research.own import parcels

NAMED = BY_NAME["criterion"] | BY_NAME["metric"] | BY_NAME["model"]


def on_loopback(size):
    # Without its dashboard a scheduler still serves health checks, which stay on loopback too.
    quiet = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    return LocalCluster(
        n_workers=size, threads_per_worker=1, host="127.0.0.1", dashboard_address=None, scheduler_kwargs=quiet
    )


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    with on_path(tmp_path_factory.mktemp("modules")) as folder:
        yield folder


@pytest.fixture(autouse=True)
def unedited(folder):
    write_modules(folder, lab_helper=HELPER)


@pytest.fixture(scope="module")
def shared(folder):
    with on_loopback(1) as cluster:
        yield cluster


@pytest.fixture
def cluster(shared):
    shared.wait_for_workers(1)
    return shared


@pytest.fixture(scope="module")
def both_kinds(folder):
    """A notebook's objects beside a module's."""
    keys = notebook(NOTEBOOK)["scenario"]
    return keys | {
        "variants": keys["variants"] + NAMED["variants"],
        "metrics": keys["metrics"] | NAMED["metrics"],
    }


def test_two_jobs_agree_with_one_even_after_a_module_is_reloaded(folder, both_kinds):
    from joblib.externals.loky import reusable_executor

    try:
        first = played(both_kinds)
        assert played(both_kinds, jobs=2) == first
        write_modules(folder, lab_helper=HELPER.replace("100", "300"))
        assert played(both_kinds, jobs=2) == played(both_kinds) != first
    finally:
        reusable_executor._executor.shutdown(kill_workers=True)


def test_what_cannot_be_sent_is_refused():
    lock = threading.Lock()
    with pytest.raises(InputError, match=r"cannot be sent to a worker.*one job"):
        played({"metrics": {"m": lambda players, games: lock.locked()}}, jobs=2)


@needs_dask
def test_a_cluster_agrees_with_one_job_even_when_a_worker_is_killed(cluster, both_kinds):
    alone, victim = played(both_kinds, 12), psutil.Process(cluster.workers[0].pid)

    def kill(done):
        if done == 2:
            victim.kill()

    assert played(both_kinds, 12, scheduler=cluster.scheduler_address, after_each=kill) == alone
    assert not victim.is_running()


@needs_dask
@pytest.mark.parametrize("kind", BY_NAME)
def test_a_worker_with_another_version_of_the_code_is_refused(cluster, folder, kind):
    """The worker sees the edited file too, but goes on running what it has imported."""
    assert played(NAMED, scheduler=cluster.scheduler_address) == played(NAMED)
    write_modules(folder, lab_helper=HELPER.replace("100", "300"))
    with pytest.raises(InputError, match="another version of your module 'lab_study'"):
        played(BY_NAME[kind], scheduler=cluster.scheduler_address)


@needs_dask
def test_a_worker_with_another_version_of_a_package_is_refused(cluster, monkeypatch):
    versions = parcels.deciding_versions() | {"ortools": "1.0"}
    monkeypatch.setattr(parcels, "_own_versions", lambda: versions)
    with pytest.raises(InputError, match=r"'ortools': '1\.0'.*Install the same versions"):
        played({}, scheduler=cluster.scheduler_address)


@needs_dask
def test_a_worker_that_lacks_the_researchers_module_says_so(cluster, tmp_path, monkeypatch):
    write_modules(tmp_path, lab_here="def f(players, games): return 1\n")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(InputError, match=r"lacks a module.*lab_here"):
        played({"metrics": {"m": "lab_here:f"}}, scheduler=cluster.scheduler_address)


@needs_dask
def test_a_worker_that_lacks_swissopt_says_so(cluster, tmp_path, monkeypatch):
    """A module that only this process has stands in for swissopt."""
    write_modules(tmp_path, lab_absent="def play(*task): pass\n")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(workers, "_play_remotely", __import__("lab_absent").play)
    with pytest.raises(InputError, match=r"lacks a module.*lab_absent"):
        played({}, scheduler=cluster.scheduler_address)


@needs_dask
def test_a_failing_function_is_reported_from_a_worker(cluster):
    with pytest.raises(InputError, match="The metric 'm' failed with KeyError: 'scor'"):
        played({"metrics": {"m": lambda p, g: p["scor"]}}, scheduler=cluster.scheduler_address)


@needs_dask
def test_a_tournament_that_kills_every_worker_ends_the_run(cluster, monkeypatch):
    monkeypatch.setattr(cluster.scheduler, "allowed_failures", 0)
    with pytest.raises(LimitError, match="Workers keep dying"):
        played({"metrics": {"m": lambda p, g: os._exit(1)}}, 1, scheduler=cluster.scheduler_address)


@needs_dask
def test_a_scheduler_that_is_lost_while_it_has_no_workers_ends_the_run():
    with dask.config.set({"distributed.comm.timeouts.connect": "1s"}), on_loopback(0) as empty:
        closing, heard = threading.Timer(0.3, lambda: empty.sync(empty.scheduler.close)), []

        def warn(message):
            heard.append(str(message))
            closing.start()

        with pytest.raises(StorageError, match="connection to the scheduler was lost"):
            played({}, scheduler=empty.scheduler_address, warn=warn)
        closing.join()
    assert "no workers yet" in heard[0]
